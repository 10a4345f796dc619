#include "common/solvers/walker.h"

walker walker_new(search *run) {
    const maze *grid = run->grid;
    int32_t dx = (int32_t)(maze_x(grid, grid->goals[0]) - maze_x(grid, grid->start));
    int32_t dy = (int32_t)(maze_y(grid, grid->goals[0]) - maze_y(grid, grid->start));
    direction across = dx > 0 ? EAST : WEST, along = dy > 0 ? SOUTH : NORTH;
    search_expand(run, grid->start, NO_COST, NO_COST);
    return (walker){grid->start, __builtin_abs(dx) > __builtin_abs(dy) ? across : along, 0};
}

static bool must_stop(const search *run, const walker *me) {
    return is_goal(run, me->at) || search_over_budget(run);
}

void walker_go_straight(search *run, walker *me) {
    while (!must_stop(run, me) && walker_can_advance(run, me))
        me->at = search_walk(run, me->at, me->facing);
}

static void turn(const search *run, walker *me, int towards_hand) {
    int clockwise = run->options.hand == HAND_RIGHT ? towards_hand : -towards_hand;
    me->facing = (direction)(((int)me->facing + 4 + clockwise) % 4);
    me->turns += towards_hand;
}

static void turn_away_from_walls(const search *run, walker *me) {
    while (!walker_can_advance(run, me))
        turn(run, me, -1);
}

bool walker_follow_wall(search *run, walker *me, wall_hold hold) {
    turn_away_from_walls(run, me);
    const walker first = *me;
    while (!must_stop(run, me)) {
        me->at = search_walk(run, me->at, me->facing);
        /* Try the hand's side first, then straight on, then the other side, then back. */
        turn(run, me, 1);
        turn_away_from_walls(run, me);
        if (hold == UNTIL_UNWOUND && me->turns == 0) break;
        /* Each move follows from the one before, so from here on it would only repeat itself. */
        if (me->at == first.at && me->facing == first.facing) return true;
    }
    return false;
}
