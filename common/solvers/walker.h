/* Someone inside the maze with a hand on the wall. On the search's thread. */
#ifndef COMMON_SOLVERS_WALKER_H
#define COMMON_SOLVERS_WALKER_H

#include "common/solvers/search.h"

typedef struct {
    cell at;
    direction facing;
    int64_t turns;   /* from side to side: those towards the hand, less those away from it */
    uint8_t away[8]; /* from each side, the next one away from the hand */
} walker;

/* Stands on the start, facing the first goal. */
walker walker_new(search *run);

static inline bool walker_can_advance(const search *run, const walker *me) {
    return search_exits(run, me->at) >> me->facing & 1;
}

typedef enum { FOR_GOOD, UNTIL_UNWOUND } wall_hold;

/* Follows the wall in front until it is at a goal, has used up the budget, or has come full circle.
 * With UNTIL_UNWOUND it also lets go once `turns` is back at 0. The cell must have an exit.
 * Returns whether it came full circle. */
bool walker_follow_wall(search *run, walker *me, wall_hold hold);

/* Walks straight on until there is a wall in front, it is at a goal, or the budget is used up. */
void walker_go_straight(search *run, walker *me);

#endif
