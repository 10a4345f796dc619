#include "common/solvers/walker.h"

/* On squares: the way in which the first goal lies furthest. */
static direction compass_to_goal(const maze *grid) {
    int32_t dx = (int32_t)(maze_x(grid, grid->goals[0]) - maze_x(grid, grid->start));
    int32_t dy = (int32_t)(maze_y(grid, grid->goals[0]) - maze_y(grid, grid->start));
    direction across = dx > 0 ? EAST : WEST, along = dy > 0 ? SOUTH : NORTH;
    return __builtin_abs(dx) > __builtin_abs(dy) ? across : along;
}

/* Other shapes have no straight on, so there it means: nearer to the first goal. If no neighbour is
 * nearer, the outer wall is in the way. */
static direction side_to_goal(const maze *grid, cell at) {
    point here = maze_point(grid, at), goal = maze_point(grid, grid->goals[0]);
    unsigned inner = maze_inner_sides(grid, at), outer = grid->shape->sides_of(here) & ~inner;
    while (inner) {
        direction side = take_direction(&inner);
        if (grid->shape->distance(grid->shape->beyond(here, side), goal) <
            grid->shape->distance(here, goal))
            return side;
    }
    return outer ? take_direction(&outer) : NORTH;
}

walker walker_new(search *run) {
    const maze *grid = run->grid;
    walker me = {.at = grid->start};
    me.facing = maze_is_square(grid) ? compass_to_goal(grid) : side_to_goal(grid, me.at);
    for (unsigned sides = grid->sides; sides;) {
        direction side = take_direction(&sides);
        me.away[side] =
            (uint8_t)side_after(grid->shape, side, grid->sides, run->options.hand == HAND_LEFT);
    }
    search_expand(run, grid->start, NO_COST, NO_COST);
    return me;
}

static bool must_stop(search *run, const walker *me) {
    return is_goal(run, me->at) || search_over_budget(run);
}

void walker_go_straight(search *run, walker *me) {
    while (!must_stop(run, me) && walker_can_advance(run, me)) {
        me->at = search_walk(run, me->at, me->facing);
        if (!maze_is_square(run->grid)) me->facing = side_to_goal(run->grid, me->at);
    }
}

static void turn_away(walker *me) {
    me->facing = me->away[me->facing];
    me->turns--;
}

/* Towards the hand. Only on squares is that two sides, and only there do the turns matter. */
static void turn_about(walker *me) {
    me->facing = opposite(me->facing);
    me->turns += 2;
}

static void turn_away_from_walls(const search *run, walker *me) {
    while (!walker_can_advance(run, me))
        turn_away(me);
}

bool walker_follow_wall(search *run, walker *me, wall_hold hold) {
    turn_away_from_walls(run, me);
    const walker first = *me;
    while (!must_stop(run, me)) {
        me->at = search_walk(run, me->at, me->facing);
        /* Try the sides in turn from the one just crossed: the hand's first, and back last. */
        turn_about(me);
        turn_away(me);
        turn_away_from_walls(run, me);
        if (hold == UNTIL_UNWOUND && me->turns == 0) break;
        /* Each move follows from the one before, so from here on it would only repeat itself. */
        if (me->at == first.at && me->facing == first.facing) return true;
    }
    return false;
}
