/* The goals of a maze, arranged so that the nearest is found quickly however many there are.
 * Private to this folder. */
#ifndef COMMON_CHECK_GOALS_H
#define COMMON_CHECK_GOALS_H

#include "common/check/check.h"

typedef struct {
    const maze *grid;
    struct goal_node *nodes;
    uint32_t count;
} goal_tree;

goal_tree goal_tree_of(const maze *grid);
void goal_tree_free(goal_tree *goals);

/* The heuristic's value for the nearest goal. Octile counts a diagonal move as `diagonal`. */
double goal_estimate(const goal_tree *goals, cell from, heuristic formula, double diagonal);

bool goal_tree_has(const goal_tree *goals, cell at);

/* Whether goal_estimate knows it on this maze. */
static inline bool is_formula(const maze *grid, heuristic formula) {
    (void)grid;
    return formula <= HEURISTIC_ZERO;
}

static inline heuristic settled_heuristic(heuristic named, const maze *grid) {
    if (named != HEURISTIC_FOR_MOVES) return named;
    return grid->moves == 8 ? HEURISTIC_OCTILE : HEURISTIC_MANHATTAN;
}

#endif
