/* Trémaux's algorithm is depth-first search for someone with a piece of chalk. Mark a passage each
 * time you walk it, and never walk it a third time:
 *
 *     no mark      not tried yet: take it
 *     one mark     the way back to the start: take it when no other is left
 *     two marks    leads nowhere new
 *
 * A new passage that ends in a known cell closes a loop, so turn round at once. The way back is
 * each cell's parent, so one bit, marked or not, is enough for the others. */
#include "common/solvers/search.h"

#include <string.h>

static solve_status solve(search *run) {
    const maze *grid = run->grid;
    uint8_t *marked = memset(search_table(run, 1), 0, grid->cell_count);
    cell at = grid->start;
    search_expand(run, at, NO_COST, NO_COST);
    while (!is_goal(run, at)) {
        if (search_over_budget(run)) return search_out_of_budget(run);
        unsigned unmarked = search_exits(run, at) & ~marked[at];
        if (!unmarked) {
            if (at == grid->start) return SOLVE_UNREACHABLE;
            cell finished = at;
            at = search_walk(run, at, opposite(came_by(run, at)));
            search_rule_out(run, finished);
            continue;
        }
        direction way = dice_bit_of(&run->random, unmarked);
        cell next = maze_neighbour(grid, at, way);
        bool closes_loop = is_explored(run, next);
        marked[at] |= 1 << way;
        marked[next] |= 1 << opposite(way);
        at = search_walk(run, at, way);
        if (closes_loop) at = search_walk(run, at, opposite(way));
    }
    return search_found(run, at);
}

const solver tremaux_solver = {
    .name = "tremaux",
    .title = "Trémaux",
    .summary = "Walks the maze with a piece of chalk, marking each passage as it goes and never "
               "using one more than twice. It works in any maze, and the passages marked once lead "
               "back to the start.",
    .pseudocode = "stand at the start @expand first\n"
                  "take a random unmarked passage, and mark it @expand !first !drop !rebound\n"
                  "if it leads somewhere visited, go back, marking it again @expand rebound\n"
                  "with no unmarked passage, leave the way you first came @drop\n"
                  "at a goal, the passages marked once are the path @path",
    .solve = solve,
    .takes = TAKES_SEED,
    .promise = PROMISES_NOTHING,
};
