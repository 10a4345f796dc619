/* The micromouse flood fill. The mouse knows the walls of the cells that it has stood in, and takes
 * every other passage to be open. It numbers each cell with its distance to the goal on that
 * hopeful map, and drives downhill. When a wall that it finds leaves no way down, it floods the map
 * again:
 *
 *     3   2   1         3   2   1
 *     2   1   0    >    4 | 1   0      The mouse stands at the bottom left.
 *
 * Each flood knows more walls than the last, so the mouse arrives, or learns that it cannot. See
 * flood_map.c for the flooding. */
#include "common/solvers/flood_map.h"

static solve_status solve(search *run) {
    flood_map map = flood_map_blank(run);
    cell at = run->grid->start;
    direction facing = NORTH;
    search_expand(run, at, NO_COST, NO_COST);
    flood_map_flood(&map);
    while (!is_goal(run, at)) {
        if (search_over_budget(run)) return search_out_of_budget(run);
        flood_map_look_around(&map, at);
        unsigned choices = flood_map_downhill(&map, at);
        if (!choices) {
            flood_map_flood(&map);
            /* Even with every unseen passage open there is no way. */
            if (map.distance[at] == NO_ROUTE) return SOLVE_UNREACHABLE;
            continue;
        }
        bool can_go_straight = choices >> facing & 1;
        if (!can_go_straight) facing = take_direction(&choices);
        at = search_walk(run, at, facing);
    }
    return search_found(run, at);
}

const solver flood_fill_solver = {
    .name = "flood-fill",
    .title = "Flood fill (micromouse)",
    .summary =
        "A robot that starts out knowing no walls. It numbers every cell with its distance to the "
        "goal as if unseen walls were not there, drives downhill, and numbers them again whenever "
        "a wall that it finds leaves no way down. This is its first, exploring run.",
    .pseudocode =
        "number each cell with its distance to the goal, by the walls seen @estimate number\n"
        "look at the walls of this cell @expand !goal\n"
        "if no open neighbour has a lower number, number them again @estimate renumber\n"
        "drive to a lower neighbour, straight on if possible @expand !first\n"
        "at a goal, the path is the drive without its detours @path",
    .solve = solve,
    .promise = PROMISES_NOTHING,
    .learns_walls = true,
};
