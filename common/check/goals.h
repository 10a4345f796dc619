/* The goals of a maze, arranged so that the nearest is found quickly however many there are.
 * Private to this folder. */
#ifndef COMMON_CHECK_GOALS_H
#define COMMON_CHECK_GOALS_H

#include "common/check/check.h"
#include "common/solvers/heuristic.h"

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
    if (maze_is_square(grid)) return formula <= HEURISTIC_ZERO;
    return formula <= HEURISTIC_SHAPE && !is_for_squares(formula);
}

/* A formula that does not suit the maze stands for the usual one. */
static inline heuristic settled_heuristic(heuristic named, const maze *grid) {
    return is_formula(grid, named) ? named : usual_heuristic(grid, grid->moves);
}

#endif
