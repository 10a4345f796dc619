/* The search that a log describes, rebuilt one expansion at a time. Private to this folder.
 *
 * All five algorithms take the waiting cell of lowest rank, and differ only in what the rank is:
 * moves for BFS, g for Dijkstra, g + h for A*, h for greedy, and how lately the cell was pushed
 * for DFS. Cells of equal rank may come in any order. */
#ifndef COMMON_CHECK_RETRACE_H
#define COMMON_CHECK_RETRACE_H

#include "common/base/heap.h"
#include "common/check/judge.h"

typedef struct {
    double g;             /* the best so far; in moves for BFS */
    double passed_g;      /* what its neighbours were last given */
    double rank;          /* infinite where h is unknown */
    cell parent;          /* that gave it `g` */
    uint32_t reached_by;  /* the step that first reached it */
    uint32_t expanded_by; /* the step that first expanded it */
    bool reached, expanded, repeated;
    bool reached_twice, queued;
} retraced_cell;

typedef struct {
    const trial *given;
    const rules *by;
    retraced_cell *nodes; /* per cell */
    uint32_t *h_steps; /* per cell, one more than the step that logs its h; NULL for the formula */
    heap waiting;
    bool could_reopen;
} retrace;

/* The start is waiting. With `own_h_before` > 0, h is what the steps before that one logged. */
retrace retrace_new(const trial *given, const rules *by, uint32_t own_h_before);
void retrace_free(retrace *retraced);

void retrace_expand(retrace *retraced, cell at, uint32_t step);

/* Of the waiting cells of the lowest rank, the one that has waited longest; or NO_CELL. */
cell retrace_first(retrace *retraced);

/* Whether a waiting cell is one of those, give or take rounding. */
bool retrace_may_take(retrace *retraced, cell at);

/* The moves from a cell, and the cost of one, under the rules. */
unsigned retrace_exits(const retrace *retraced, cell at);
double retrace_move_cost(const retrace *retraced, cell entered, direction way);

#endif
