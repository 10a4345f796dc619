/* The Pledge algorithm: walk in one chosen direction. At a wall, follow it and add up the turns,
 * those towards the hand as +1 and those away as -1. Let go when the sum is 0 again.
 *
 * Facing the chosen way is not enough: inside a spiral that also happens at a sum of -4, and
 * letting go there leads back to the same wall for ever. Going round an island unwinds the turns
 * within one lap, so a full circle can only be the outer wall. See walker.c for the walking. */
#include "common/solvers/walker.h"

static solve_status solve(search *run) {
    walker me = walker_new(run);
    if (!search_exits(run, me.at) && !is_goal(run, me.at)) return SOLVE_UNREACHABLE;
    for (bool circled = false; !is_goal(run, me.at);) {
        if (search_over_budget(run)) return search_out_of_budget(run);
        if (circled)
            return search_give_up(run, "it came full circle along the outer wall without passing "
                                       "a goal; a path may still exist");
        if (walker_can_advance(run, &me))
            walker_go_straight(run, &me);
        else
            circled = walker_follow_wall(run, &me, UNTIL_UNWOUND);
    }
    return search_found(run, me.at);
}

const solver pledge_solver = {
    .name = "pledge",
    .title = "Pledge",
    .summary = "Walks in one fixed direction, and follows any wall in the way while counting its "
               "turns. It lets go when they add up to zero, so no island can trap it. It is sure "
               "to reach the outer wall, but can miss a goal in the middle.",
    .pseudocode =
        "choose a direction; the sum of the turns is 0 @expand first\n"
        "walk that way, or along any wall in the way until the turns add up to 0 @expand !first\n"
        "at a goal, the path is the walk without its detours @path\n"
        "after a full circle on one wall, give up @done gave_up",
    .solve = solve,
    .takes = TAKES_HAND,
    .promise = PROMISES_NOTHING,
    .squares_only =
        "Pledge keeps one compass direction and counts quarter turns, which needs squares",
};
