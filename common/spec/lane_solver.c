/* A lane in which one of our solvers runs. */
#include "common/spec/lane.h"
#include "common/spec/options.h"

#include <math.h>

static void read_options(entrant *who, fields *from, const limits *allowed) {
    (void)allowed;
    options_read(&solving_options, who->algorithm->takes, from, &who->options);
}

static json_t *write_options(const entrant *who, bool whole) {
    (void)whole;
    return solver_options_to_json(who->algorithm, &who->options);
}

static solution run(const entrant *who, const maze *grid, uint64_t budget, solver_memory *memory,
                    sink *out) {
    solution result = solver_run(who->algorithm, &who->options, grid, budget, memory, out);
    if (out) solution_record(&result, grid, out);
    return result;
}

static json_t *describe(const entrant *who, const solution *result) {
    json_t *described =
        json_pack("{ss ss so ss}", "solver", who->algorithm->name, "title", who->algorithm->title,
                  "options", solver_options_to_json(who->algorithm, &result->options), "objective",
                  objective_names[result->objective]);
    if (result->options.heuristic == HEURISTIC_LANDMARKS && result->notable.name)
        json_object_update_new(described, json_pack("{sf sb}", "landmarks_time_us",
                                                    round(result->landmarks_time_us),
                                                    "landmarks_cached", result->landmarks_cached));
    return described;
}

const lane_kind solver_lane = {
    .read = read_options, .write = write_options, .run = run, .describe = describe};
