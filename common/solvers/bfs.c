/* Breadth-first search: expand cells in the order in which they were reached. The queue then holds
 * the rest of one ring followed by the start of the next, so a cell is first reached by the fewest
 * moves. Its g counts moves, not cost.
 *
 *           2
 *        2  1  2
 *     2  1  S  1  2
 */
#include "common/solvers/search.h"

solve_status breadth_first_search(search *run) {
    const maze *grid = run->grid;
    cell *queue = search_table(run, sizeof *queue);
    uint32_t front = 0, back = 0, ring_end = 1;
    cost depth = 0;

    queue[back++] = grid->start;
    search_reach_start(run, grid->start, NO_COST);
    while (front < back) {
        if (search_over_budget(run)) return search_out_of_budget(run);
        if (front == ring_end) {
            depth += COST_STRAIGHT;
            ring_end = back;
        }
        cell at = queue[front++];
        search_expand(run, at, depth, NO_COST);
        if (is_goal(run, at)) return search_found(run, at);

        for (unsigned ways = search_exits(run, at); ways;) {
            direction way = take_direction(&ways);
            cell next = maze_neighbour(grid, at, way);
            if (is_reached(run, next)) continue;
            search_reach(run, next, at, way, depth + COST_STRAIGHT, NO_COST);
            queue[back++] = next;
        }
    }
    return SOLVE_UNREACHABLE;
}

const solver bfs_solver = {
    .name = "bfs",
    .title = "Breadth-first search",
    .summary = "Explores in rings: every cell one move away, then two, and so on. It finds the "
               "path with the fewest moves, which is the best one only when all moves cost the "
               "same.",
    .pseudocode = "put the start in a queue @reach first\n"
                  "take the cell that has waited longest @expand\n"
                  "if it is a goal, trace its parents back @path\n"
                  "for each neighbour not yet reached: @reach !first\n"
                  "  set its parent; add it to the queue @reach !first",
    .solve = breadth_first_search,
    .takes = TAKES_MOVES,
    .promise = PROMISES_FEWEST_MOVES,
};
