/* Breadth-first search from both ends, until the two touch. On open ground two discs of half the
 * radius cover half as many cells as one.
 *
 *     S  1  2  3  3  2  1  G
 *
 * The halves take turns by whole rings: that is what makes their first contact a shortest path.
 * Taking turns cell by cell would not. */
#include "common/solvers/two_ended.h"

typedef struct {
    uint8_t *notes;
    cell *queue;
    uint32_t front, back;
    cost depth;
} half;

static half half_new(search *run, const cell *sources, uint32_t count, bool backward) {
    half side = {.notes = half_notes_new(run), .queue = search_table(run, sizeof(cell))};
    run->backward = backward;
    for (uint32_t i = 0; i < count; i++) {
        side.queue[side.back++] = sources[i];
        side.notes[sources[i]] = WAITING;
        search_reach_start(run, sources[i], NO_COST);
    }
    return side;
}

/* Returns the cell where it touches the other half, or NO_CELL. */
static cell expand_ring(search *run, half *side, const half *other) {
    for (uint32_t ring_end = side->back; side->front < ring_end && !search_over_budget(run);) {
        cell at = side->queue[side->front++];
        search_expand(run, at, side->depth, NO_COST);
        if (other->notes[at]) return at;
        for (unsigned ways = search_exits(run, at); ways;) {
            direction way = take_direction(&ways);
            cell next = maze_neighbour(run->grid, at, way);
            if (side->notes[next]) continue;
            side->notes[next] = WAITING | way;
            if (other->notes[next]) return next;
            side->queue[side->back++] = next;
            search_reach(run, next, at, way, side->depth + COST_STRAIGHT, NO_COST);
        }
    }
    side->depth += COST_STRAIGHT;
    return NO_CELL;
}

static solve_status solve(search *run) {
    const maze *grid = run->grid;
    half halves[2];
    halves[0] = half_new(run, &grid->start, 1, false);
    halves[1] = half_new(run, grid->goals, grid->goal_count, true);
    for (int turn = 0; halves[turn].front < halves[turn].back; turn = !turn) {
        run->backward = turn;
        cell meeting = expand_ring(run, &halves[turn], &halves[!turn]);
        if (meeting != NO_CELL) return halves_meet(run, halves[0].notes, halves[1].notes, meeting);
        if (search_over_budget(run)) return search_out_of_budget(run);
    }
    return SOLVE_UNREACHABLE;
}

const solver bidirectional_bfs_solver = {
    .name = "bidirectional-bfs",
    .title = "Bidirectional BFS",
    .summary = "Two breadth-first searches, from the start and from the goal, take turns to add a "
               "whole ring until they touch. Two small circles cover less than one large one. Like "
               "BFS it finds the fewest moves, whatever they cost.",
    .pseudocode = "put the start in one queue and the goals in another @reach first\n"
                  "in turn, for every cell of one queue's oldest ring: @expand\n"
                  "  add its new neighbours to that queue @reach !first\n"
                  "  if the other search has reached one, join the halves @path",
    .solve = solve,
    .takes = TAKES_MOVES,
    .promise = PROMISES_FEWEST_MOVES,
};
