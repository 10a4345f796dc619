#include "common/api/documents.h"

#include "common/base/digits.h"
#include "common/base/memory.h"
#include "common/maze/statistics.h"

void document_add_path(const maze *grid, const solution *result, buffer *out) {
    buffer_add_text(out, ",\"path\":[");
    char *end = buffer_reserve(out, (size_t)result->path_length * PAIR_MAX_BYTES + 1);
    for (uint32_t i = 0; i < result->path_length; i++) {
        if (i) *end++ = ',';
        end = put_pair(end, maze_x(grid, result->path[i]), maze_y(grid, result->path[i]));
    }
    *end++ = ']';
    out->size = (size_t)(end - out->data);
}

bool document_solve(const spec *request, bool with_stats, const limits *allowed,
                    solver_memory *memory, buffer *out, problem *error) {
    uint64_t budget = allowed->work;
    maze *grid = spec_build_maze(request, &budget, NULL, error);
    if (!grid) return false;
    bool is_stored = request->maze_id[0] && grid == request->given;
    json_t *summary = document_maze_summary(grid, request, is_stored ? request->maze_id : NULL);
    if (with_stats) json_object_set_new(summary, "stats", maze_statistics(grid));
    buffer_add_text(out, "{\"maze\":");
    buffer_add_json(out, summary);
    buffer_add_text(out, ",\"results\":[");
    bool finished = true;
    for (uint32_t i = 0; finished && i < request->entrants.count; i++) {
        /* Each gets an equal share of what is left, so one that never ends starves no other. */
        uint64_t share = budget / (request->entrants.count - i);
        solution result = entrant_run(&request->entrants.all[i], grid, share, memory, NULL);
        budget -= LESSER(result.work, share);
        finished = !allowed->on_trial || result.status != SOLVE_GAVE_UP;
        if (i) buffer_add_char(out, ',');
        buffer_open_json(out, document_result(&request->entrants.all[i], &result));
        document_add_path(grid, &result, out);
        buffer_add_char(out, '}');
        solution_free(&result);
    }
    buffer_add_text(out, "]}");
    maze_release(grid);
    return finished || problem_coded(error, CODE_OVER_LIMIT, "a solver needs more work");
}
