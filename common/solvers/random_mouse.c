/* The random mouse: at each cell take any way but the one back, and turn round only at a dead end.
 * It is the measure of what knowing nothing costs. With no memory it cannot tell a hard maze from
 * one with no path, so it needs a limit to its patience. */
#include "common/solvers/search.h"

/* So that a small maze with no path does not take the whole budget. */
enum { PATIENCE_IN_MOVES_PER_CELL = 2000 };

static solve_status solve(search *run) {
    uint64_t patience = (uint64_t)PATIENCE_IN_MOVES_PER_CELL * run->grid->open_count;
    cell at = run->grid->start;
    search_expand(run, at, NO_COST, NO_COST);
    for (unsigned back = 0; !is_goal(run, at);) {
        if (search_over_budget(run)) return search_out_of_budget(run);
        if (!patience--)
            return search_give_up(run, "it made 2,000 moves for each open cell without meeting a "
                                       "goal; a path may still exist");
        unsigned ways = search_exits(run, at);
        if (!ways) return SOLVE_UNREACHABLE;
        bool is_dead_end = ways == back;
        direction way = dice_bit_of(&run->random, is_dead_end ? back : ways & ~back);
        at = search_walk(run, at, way);
        back = 1U << opposite(way);
    }
    return search_found(run, at);
}

const solver random_mouse_solver = {
    .name = "random-mouse",
    .title = "Random mouse",
    .summary = "Runs along each passage and picks a way at random at every junction, turning round "
               "only at dead ends. It remembers nothing, so it gets there in the end but can never "
               "know that there is no path.",
    .pseudocode = "stand at the start @expand first\n"
                  "pick a random way, but not back unless at a dead end @expand !first\n"
                  "move that way @expand !first\n"
                  "at a goal, the path is the walk without its detours @path",
    .solve = solve,
    .takes = TAKES_SEED,
    .promise = PROMISES_NOTHING,
};
