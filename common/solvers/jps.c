/* Jump point search (Harabor and Grastien), for moves that may not cut corners. Open ground has
 * many equally short paths, and A* queues the cells of them all. This looks only for those that
 * take their diagonal moves first. Such a path leaves a straight line only just past a corner:
 *
 *     .  .  #  F  f
 *     >  >  >  J  >     Going east. The diagonal from the cell before J to F is blocked, so the
 *     .  .  .  .  .     best way to F and f is through J: they are its forced neighbours.
 *
 * Below the line nothing is forced, since a diagonal from further back gets there sooner. A cell
 * with a forced neighbour is a jump point. The search is A* over those and the goals alone: it
 * scans along each line without queuing anything, until it meets one or a wall. */
#include "common/maze/bit_grid.h"
#include "common/solvers/heuristic.h"
#include "common/solvers/search.h"

/* A scan is a few instructions, and a call would double them. */
#define INLINED static inline __attribute__((always_inline))

/* Where a scan ended, and what it costs to get there that way. */
typedef struct {
    cell at;
    direction way;
    cost g;
} successor;

typedef struct {
    search *run;
    const maze *grid;
    const bit_grid *bits;
    estimator guide;
    open_list *open;
    cost *g;
    cell *parent;
    place_range goal_lines[4]; /* by direction, the rows or columns that may hold a goal */
    successor *found;          /* from the cell that is being expanded */
} jumper;

/* The rule in the diagram: a side is forced if it is open, and the diagonal back on that side is
 * not. The bit grid keeps its answers, and with them finds the end of a scan 64 cells at a time. */
static unsigned forced_sides(unsigned exits, direction travel) {
    unsigned forced = 0;
    direction sides[] = {(travel + 1) % 4, (travel + 3) % 4};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        direction back_on_that_side = diagonal_between(sides[i], opposite(travel));
        if (exits >> sides[i] & 1 && !(exits >> back_on_that_side & 1)) forced |= 1U << sides[i];
    }
    return forced;
}

static inline cell move_along(const maze *grid, cell at, direction way, uint32_t moves) {
    return at + (uint32_t)grid->offset[way] * moves;
}

/* Moves to the first goal within `length`, or 0. */
static uint32_t moves_to_goal(const jumper *jump, cell at, direction way, uint32_t length) {
    jump->run->result.work += length / 8; /* slower than a scan by words */
    for (uint32_t moves = 1; moves <= length; moves++)
        if (is_goal(jump->run, move_along(jump->grid, at, way, moves))) return moves;
    return 0;
}

INLINED void offer(jumper *jump, cell parent, successor next) {
    cell at = next.at;
    if (is_explored(jump->run, at) || (is_reached(jump->run, at) && jump->g[at] <= next.g)) return;
    cost h = estimate(&jump->guide, at), f = next.g + h;
    jump->g[at] = next.g;
    jump->parent[at] = parent;
    search_reach(jump->run, at, parent, next.way, next.g, h);
    open_list_push(jump->open, rank(&jump->guide, at, f, h));
}

/* Empties the list of what was found, which ends at `end`. Returns its new end. */
static successor *offer_found(jumper *jump, cell parent, const successor *end) {
    for (const successor *next = jump->found; next < end; next++)
        offer(jump, parent, *next);
    return jump->found;
}

/* Scans from `at`, which `parent` reaches at a cost of `g` by diagonal moves alone. The first move
 * must be legal. Whether a line ends at a jump point or at a wall is hard to predict, so its end is
 * always written to the list, and counted only in the first case. Returns the list's end. */
INLINED successor *scan_straight(jumper *jump, cell parent, cell at, point here, direction way,
                                 cost g, successor *end) {
    uint32_t place = bit_grid_place(jump->bits, here, way);
    run_end stop = bit_grid_run(jump->bits, place);
    if (__builtin_expect(place_range_has(jump->goal_lines[way], place), 0)) {
        uint32_t to_goal = moves_to_goal(jump, at, way, stop.moves);
        if (to_goal) stop = (run_end){to_goal, true};
    }
    cell last = move_along(jump->grid, at, way, stop.moves);
    search_report(jump->run, OP_SCAN, at, last, NO_COST, NO_COST);
    *end = (successor){last, way, g + stop.moves * COST_STRAIGHT};
    end += stop.is_at_corner;
    /* A viewer sees each jump point right after its scan. */
    return jump->run->out ? offer_found(jump, parent, end) : end;
}

/* The bend between the diagonal and a straight line is not queued: only the line's end is. */
INLINED successor *scan_diagonally(jumper *jump, cell parent, point here, direction across,
                                   direction along, successor *end) {
    const maze *grid = jump->grid;
    direction way = diagonal_between(across, along);
    cost g = jump->g[parent];
    cell at = parent;
    for (unsigned exits = grid->exits[at]; exits >> way & 1;) {
        at = move_along(grid, at, way, 1);
        here.x += (uint32_t)direction_dx[way];
        here.y += (uint32_t)direction_dy[way];
        g += COST_DIAGONAL;
        if (is_goal(jump->run, at)) {
            *end = (successor){at, way, g};
            end = offer_found(jump, parent, end + 1);
            break;
        }
        exits = grid->exits[at];
        if (exits >> across & 1) end = scan_straight(jump, parent, at, here, across, g, end);
        if (exits >> along & 1) end = scan_straight(jump, parent, at, here, along, g, end);
    }
    search_report(jump->run, OP_SCAN, parent, at, NO_COST, NO_COST);
    return end;
}

static void jump_from(jumper *jump, cell at, unsigned ways) {
    point here = maze_point(jump->grid, at);
    successor *end = jump->found;
    for (unsigned sides = ways & ALL_SIDES; sides;)
        end = scan_straight(jump, at, at, here, take_direction(&sides), jump->g[at], end);
    if (ways >> NORTH_EAST & 1) end = scan_diagonally(jump, at, here, EAST, NORTH, end);
    if (ways >> SOUTH_EAST & 1) end = scan_diagonally(jump, at, here, EAST, SOUTH, end);
    if (ways >> SOUTH_WEST & 1) end = scan_diagonally(jump, at, here, WEST, SOUTH, end);
    if (ways >> NORTH_WEST & 1) end = scan_diagonally(jump, at, here, WEST, NORTH, end);
    offer_found(jump, at, end);
}

/* Straight on, and to the forced neighbours: F and f in the diagram. */
static unsigned ways_worth_trying(const jumper *jump, cell at) {
    unsigned exits = jump->grid->exits[at];
    if (at == jump->grid->start) return exits;
    direction way = came_by(jump->run, at);
    unsigned sides = 1U << way | jump->bits->forced_sides[way][exits];
    return (sides | diagonals_between(sides)) & exits;
}

/* Fills in the cells between jump points: straight back until the parent is on a diagonal. */
static solve_status fill_in_path(const jumper *jump, cell goal) {
    const maze *grid = jump->grid;
    cell_list *path = &jump->run->memory->path;
    for (cell at = goal; at != grid->start;) {
        cell parent = jump->parent[at];
        int32_t dx = (int32_t)(maze_x(grid, parent) - maze_x(grid, at));
        int32_t dy = (int32_t)(maze_y(grid, parent) - maze_y(grid, at));
        direction across = dx > 0 ? EAST : WEST, along = dy > 0 ? SOUTH : NORTH;
        int32_t excess = __builtin_abs(dx) - __builtin_abs(dy);
        for (int32_t left = __builtin_abs(excess); left; left--) {
            cell_list_add(path, at);
            at = move_along(grid, at, excess > 0 ? across : along, 1);
        }
        for (; at != parent; at = move_along(grid, at, diagonal_between(across, along), 1))
            cell_list_add(path, at);
    }
    cell_list_add(path, grid->start);
    cell_list_reverse(path, 0);
    jump->run->result.cost = jump->g[goal];
    return SOLVE_FOUND;
}

static const char *obstacle_to_jumping(const search *run) {
    if (run->grid->has_thin_walls)
        return "jump point search needs a map of blocked cells, and this maze has thin walls";
    if (run->grid->has_costs) return "jump point search needs every cell to cost 1";
    return run->options.moves == 8 ? NULL : "jump point search needs diagonals: set moves to 8";
}

static solve_status solve(search *run) {
    const maze *grid = run->grid;
    const char *obstacle = obstacle_to_jumping(run);
    if (obstacle) return search_unsupported(run, obstacle);
    jumper jump = {.run = run, .grid = grid, .bits = maze_bit_grid(grid, forced_sides)};
    jump.guide = estimator_for(run, TO_GOALS);
    jump.open = search_open_list(run, 0);
    jump.open->widened = 2; /* a jump raises f by more than a move does */
    jump.g = search_table(run, sizeof *jump.g);
    jump.parent = search_table(run, sizeof *jump.parent);
    /* A cell scans its four sides, and two lines from each cell of its two diagonals. */
    jump.found = search_array(run, 4 * LESSER(grid->width, grid->height) + 5, sizeof *jump.found);
    point top_left = {(uint32_t)jump.guide.left, (uint32_t)jump.guide.top};
    point bottom_right = {(uint32_t)jump.guide.right, (uint32_t)jump.guide.bottom};
    for (direction way = NORTH; way <= WEST; way++)
        jump.goal_lines[way] = bit_grid_lines(jump.bits, grid, top_left, bottom_right, way);

    offer(&jump, NO_CELL, (successor){grid->start, NORTH, 0});
    while (!open_list_is_empty(jump.open)) {
        ranked best = open_list_pop(jump.open);
        cell at = ranked_cell(best);
        if (is_explored(run, at)) continue;
        if (search_over_budget(run)) return search_out_of_budget(run);
        search_expand(run, at, jump.g[at], best.key - jump.g[at]);
        if (is_goal(run, at)) return fill_in_path(&jump, at);

        jump_from(&jump, at, ways_worth_trying(&jump, at));
    }
    return SOLVE_UNREACHABLE;
}

const solver jps_solver = {
    .name = "jps",
    .title = "Jump point search",
    .summary = "A* for open maps with diagonals and one cost. It runs along straight and diagonal "
               "lines, and puts a cell on the frontier only where a corner opens a new way. It "
               "finds the best path with very few expansions.",
    .pseudocode = "put the start on the frontier @reach first\n"
                  "take the jump point with the least f = g + h @expand\n"
                  "if it is a goal, fill in the lines back to the start @path\n"
                  "scan along each line that could begin a best path @scan\n"
                  "where one passes a corner or meets a goal, add a jump point @reach !first",
    .solve = solve,
    .takes = TAKES_HEURISTIC | TAKES_WEIGHT | TAKES_TIES | TAKES_MOVES,
    .promise = PROMISES_LEAST_COST,
    .squares_only = "jump point search runs along the rows, columns and diagonals of squares",
};
