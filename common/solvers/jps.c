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

/* Each scan is compiled for its own direction, which leaves it a few instructions. */
#define FOR_EACH_WAY static inline __attribute__((always_inline))

typedef struct {
    search *run;
    const maze *grid;
    const bit_grid *bits;
    estimator guide;
    open_list *open;
    cost *g;
    cell *parent;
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
FOR_EACH_WAY uint32_t goal_on_line(const jumper *jump, uint32_t x, uint32_t y, direction way,
                                   uint32_t length) {
    const estimator *box = &jump->guide;
    bool may_cross = direction_dx[way] ? (int32_t)y >= box->top && (int32_t)y <= box->bottom
                                       : (int32_t)x >= box->left && (int32_t)x <= box->right;
    if (!may_cross) return 0;
    jump->run->result.work += length / 8; /* slower than a scan by words */
    for (uint32_t moves = 1; moves <= length; moves++)
        if (is_goal(jump->run, move_along(jump->grid, maze_cell(jump->grid, x, y), way, moves)))
            return moves;
    return 0;
}

/* Moves to the next jump point in a straight line, or 0 if it ends at a wall. The first move must
 * be legal. */
FOR_EACH_WAY uint32_t scan_straight(jumper *jump, cell at, uint32_t x, uint32_t y, direction way) {
    const maze *grid = jump->grid;
    uint32_t length = bit_grid_run(jump->bits, grid, x, y, way);
    uint32_t to_goal = goal_on_line(jump, x, y, way, length);
    cell end = move_along(grid, at, way, to_goal ? to_goal : length);
    search_report(jump->run, OP_SCAN, at, end, NO_COST, NO_COST);
    if (to_goal) return to_goal;
    bool is_jump_point = jump->bits->forced_sides[way][grid->exits[end]];
    return is_jump_point ? length : 0;
}

static void enqueue(jumper *jump, cell parent, cell at, direction way, cost g) {
    cost h = estimate(&jump->guide, at), f = g + h;
    jump->g[at] = g;
    jump->parent[at] = parent;
    search_reach(jump->run, at, parent, way, g, h);
    open_list_push(jump->open, rank(&jump->guide, at, f, h));
}

static inline void offer(jumper *jump, cell parent, cell at, direction way, cost g) {
    if (is_explored(jump->run, at) || (is_reached(jump->run, at) && jump->g[at] <= g)) return;
    enqueue(jump, parent, at, way, g);
}

/* Scans from `at`, which `parent` reaches at a cost of `g` by diagonal moves alone. */
FOR_EACH_WAY void jump_straight(jumper *jump, cell parent, cell at, uint32_t x, uint32_t y,
                                direction way, cost g) {
    uint32_t moves = scan_straight(jump, at, x, y, way);
    if (moves)
        offer(jump, parent, move_along(jump->grid, at, way, moves), way, g + moves * COST_STRAIGHT);
}

/* The bend between the diagonal and a straight line is not queued: only the line's end is. */
FOR_EACH_WAY void jump_diagonally(jumper *jump, cell parent, uint32_t x, uint32_t y,
                                  direction across, direction along) {
    const maze *grid = jump->grid;
    direction way = diagonal_between(across, along);
    cost g = jump->g[parent];
    cell at = parent;
    while (grid->exits[at] >> way & 1) {
        at = move_along(grid, at, way, 1);
        x += (uint32_t)direction_dx[way];
        y += (uint32_t)direction_dy[way];
        g += COST_DIAGONAL;
        if (is_goal(jump->run, at)) {
            offer(jump, parent, at, way, g);
            break;
        }
        if (grid->exits[at] >> across & 1) jump_straight(jump, parent, at, x, y, across, g);
        if (grid->exits[at] >> along & 1) jump_straight(jump, parent, at, x, y, along, g);
    }
    search_report(jump->run, OP_SCAN, parent, at, NO_COST, NO_COST);
}

static void jump_from(jumper *jump, cell at, unsigned ways) {
    uint32_t x = maze_x(jump->grid, at), y = maze_y(jump->grid, at);
    cost g = jump->g[at];
    if (ways >> NORTH & 1) jump_straight(jump, at, at, x, y, NORTH, g);
    if (ways >> EAST & 1) jump_straight(jump, at, at, x, y, EAST, g);
    if (ways >> SOUTH & 1) jump_straight(jump, at, at, x, y, SOUTH, g);
    if (ways >> WEST & 1) jump_straight(jump, at, at, x, y, WEST, g);
    if (ways >> NORTH_EAST & 1) jump_diagonally(jump, at, x, y, EAST, NORTH);
    if (ways >> SOUTH_EAST & 1) jump_diagonally(jump, at, x, y, EAST, SOUTH);
    if (ways >> SOUTH_WEST & 1) jump_diagonally(jump, at, x, y, WEST, SOUTH);
    if (ways >> NORTH_WEST & 1) jump_diagonally(jump, at, x, y, WEST, NORTH);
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
    for (cell at = goal; at != grid->start;) {
        for (cell parent = jump->parent[at]; at != parent;) {
            int32_t dx = (int32_t)(maze_x(grid, at) - maze_x(grid, parent));
            int32_t dy = (int32_t)(maze_y(grid, at) - maze_y(grid, parent));
            direction across = dx > 0 ? EAST : WEST, along = dy > 0 ? SOUTH : NORTH;
            int32_t excess = __builtin_abs(dx) - __builtin_abs(dy);
            direction way = !excess ? diagonal_between(across, along) : excess > 0 ? across : along;
            set_came_by(jump->run, at, way);
            at = maze_neighbour(grid, at, opposite(way));
        }
    }
    return search_found(jump->run, goal);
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

    offer(&jump, NO_CELL, grid->start, NORTH, 0);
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
