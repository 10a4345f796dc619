/* Runs a solver: settles its options, and makes a solution of what it leaves. */
#include "common/solvers/clock.h"
#include "common/solvers/heuristic.h"
#include "common/solvers/search.h"

#include <stdlib.h>

enum { PATH_STEPS = 100, EVENTS_PER_LANDMARK_CELL = 3 };

static solver_options settle_options(const solver *algorithm, solver_options options,
                                     const maze *grid) {
    if (!options.moves) options.moves = grid->moves;
    if (!(algorithm->takes & TAKES_MOVES)) options.moves = 4;
    if (options.heuristic == HEURISTIC_FOR_MOVES || options.heuristic == HEURISTIC_SHAPE)
        options.heuristic = usual_heuristic(grid, options.moves);
    if (!(algorithm->takes & TAKES_HEURISTIC))
        options.heuristic =
            algorithm->objective == OBJECTIVE_ANY_ANGLE ? HEURISTIC_EUCLIDEAN : HEURISTIC_ZERO;
    if (!(algorithm->takes & TAKES_WEIGHT)) options.weight = 1;
    return options;
}

/* The most that a heuristic can say for a unit of true distance. */
static double worst_estimate(const solver_options *options) {
    if (options->heuristic == HEURISTIC_ZERO) return 0;
    bool misses_diagonals = options->heuristic == HEURISTIC_MANHATTAN && options->moves == 8;
    return options->weight * (misses_diagonals ? 1.4142135624 : 1);
}

static bool guarantees_best(const solver *algorithm, const solver_options *options,
                            const maze *grid) {
    if (options->moves < grid->moves) return false;
    if (algorithm->promise == PROMISES_FEWEST_MOVES) return options->moves == 4 && !grid->has_costs;
    return algorithm->promise == PROMISES_LEAST_COST && worst_estimate(options) <= 1;
}

static objective objective_of(const solver *algorithm, const solver_options *options) {
    bool visits_goals = algorithm->takes & TAKES_VISIT && options->visit == VISIT_GOALS;
    return visits_goals ? OBJECTIVE_GOALS : algorithm->objective;
}

static const char *obstacle_to(const solver *algorithm, const solver_options *options,
                               const maze *grid) {
    if (options->heuristic == HEURISTIC_LANDMARKS && !landmark_count(grid))
        return "landmarks need a table of 8 bytes a cell each, and the limit is 64 MiB: this maze "
               "is too large for one";
    if (maze_is_square(grid)) return NULL;
    if (algorithm->squares_only) return algorithm->squares_only;
    if (options->moves == 8) return "only squares have diagonals: leave moves out";
    if (!is_for_squares(options->heuristic)) return NULL;
    return "this heuristic counts rows and columns of squares: choose shape, euclidean, landmarks "
           "or zero";
}

/* The table is paid for afterwards, so that the steps are the same whether or not it was cached.
 * The budget of a watched search is one of steps to record, and the table has none. */
static solve_status solve_by_landmarks(const solver *algorithm, search *run, uint64_t price) {
    const maze *grid = run->grid;
    const landmarks *table = landmarks_cached(grid, run->options.moves);
    uint64_t owed = table ? 0
                          : (uint64_t)grid->cell_count * (landmark_count(grid) + 1) *
                                EVENTS_PER_LANDMARK_CELL / price;
    if (!run->out && (owed > run->budget || search_over_budget(run)))
        return search_out_of_budget(run);
    run->result.landmarks_cached = table != NULL;
    run->landmarks = table = table ? table : landmarks_make(grid, run->options.moves);
    run->result.landmarks_time_us = table->time_us;
    run->result.notable.name = "landmarks";
    for (uint32_t i = 0; i < table->count; i++)
        if (!i || table->at[i] != table->at[i - 1])
            cell_list_add(&run->memory->notable, table->at[i]);
    solve_status status = algorithm->solve(run);
    search_spend(run, owed);
    return status;
}

static solution search_with(const solver *algorithm, const solver_options *given, const maze *grid,
                            uint64_t budget, solver_memory *memory, sink *out) {
    solver_options options = settle_options(algorithm, *given, grid);
    uint64_t price = estimate_price(&options, grid);
    search run = search_begin(grid, &options, budget / price, memory, out);
    if (algorithm->takes & TAKES_SEED) run.random = dice_for(options.seed, algorithm->name);
    solution *result = &run.result;
    result->options = options;
    result->objective = objective_of(algorithm, &options);
    result->optimal = guarantees_best(algorithm, &options, grid);

    const char *obstacle = obstacle_to(algorithm, &options, grid);
    result->status = obstacle ? search_unsupported(&run, obstacle)
                     : options.heuristic == HEURISTIC_LANDMARKS
                         ? solve_by_landmarks(algorithm, &run, price)
                         : algorithm->solve(&run);

    result->optimal &= result->status != SOLVE_UNSUPPORTED;
    result->work *= price;
    if (result->status != SOLVE_FOUND) result->cost = memory->path.count = 0;
    result->path = memory->path.cells;
    result->path_length = memory->path.count;
    result->notable.cells = memory->notable.cells;
    result->notable.count = result->notable.name ? memory->notable.count : 0;
    return *result;
}

solution solver_query(const solver *algorithm, const solver_options *options, const maze *grid,
                      uint64_t budget, solver_memory *memory) {
    return search_with(algorithm, options, grid, budget, memory, NULL);
}

solution solver_run(const solver *algorithm, const solver_options *options, const maze *grid,
                    uint64_t budget, solver_memory *kept, sink *out) {
    solver_memory *memory = kept ? kept : solver_memory_new();
    double began = thread_time_us();
    solution result = search_with(algorithm, options, grid, budget, memory, out);
    result.time_us = thread_time_us() - began;
    if (!result.landmarks_cached) result.time_us -= result.landmarks_time_us;
    if (out) sink_end_step(out);
    memory->path = memory->notable = (cell_list){0}; /* now the result's */
    (kept ? workspace_trim : solver_memory_free)(memory);
    return result;
}

void solution_free(solution *result) {
    free(result->path);
    free(result->notable.cells);
    json_decref(result->extra);
    result->extra = NULL;
    result->path = result->notable.cells = NULL;
}

void solution_record(const solution *result, const maze *grid, sink *out) {
    sink_end_phase(out, "search");
    uint32_t per_step = result->path_length / PATH_STEPS + 1;
    for (uint32_t left = result->path_length; left--;) {
        uint32_t i = is_tour(result->objective) ? result->path_length - 1 - left : left;
        cell at = result->path[i];
        /* The path in a user's log can jump. */
        bool leads_on =
            i + 1 < result->path_length && maze_direction_to(grid, at, result->path[i + 1]) >= 0;
        sink_add(out, event_of(OP_PATH, at, leads_on ? result->path[i + 1] : NO_CELL));
        if (left && left % per_step == 0) sink_end_step(out);
    }
    event done = event_of(OP_DONE, NO_CELL, result->status);
    if (result->status == SOLVE_FOUND) done.g = amount_of(result->cost);
    sink_add(out, done);
    sink_end_step(out);
}
