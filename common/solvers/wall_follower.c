/* The wall follower: keep one hand on the wall and walk. In a maze without loops all the walls are
 * one piece, so the hand passes every cell. With loops, the goal may stand by another piece, and
 * the walker comes back to where it began. See walker.c for the walking. */
#include "common/solvers/walker.h"

static solve_status solve(search *run) {
    walker me = walker_new(run);
    if (!search_exits(run, me.at) && !is_goal(run, me.at)) return SOLVE_UNREACHABLE;
    walker_go_straight(run, &me);
    bool circled = !is_goal(run, me.at) && walker_follow_wall(run, &me, FOR_GOOD);
    if (is_goal(run, me.at)) return search_found(run, me.at);
    if (!circled) return search_out_of_budget(run);
    return search_give_up(run, "it came full circle along its wall without passing a goal; a path "
                               "may still exist");
}

const solver wall_follower_solver = {
    .name = "wall-follower",
    .title = "Wall follower",
    .summary = "Keeps one hand on the wall and walks. It needs no map and no memory, and it solves "
               "any maze without loops. Where there are loops it can circle an island for ever; "
               "here it notices and gives up.",
    .pseudocode = "stand at the start, facing the goal @expand first\n"
                  "walk to a wall; then turn towards the hand if you can, else go on, else turn "
                  "away @expand !first\n"
                  "at a goal, the path is the walk without its detours @path\n"
                  "back at the first move, give up @done gave_up",
    .solve = solve,
    .takes = TAKES_HAND,
    .promise = PROMISES_NOTHING,
};
