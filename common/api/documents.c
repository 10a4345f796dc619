#include "common/api/documents.h"

#include "common/api/paths.h"
#include "common/base/memory.h"
#include "common/maze/statistics.h"

void answer_add_result(answer *out, json_t *described, const maze *grid, const solution *result) {
    buffer_open_json(&out->text, described);
    buffer_add_text(&out->text, ",\"path\":");
    answer_add_path(out, grid, result->path, result->path_length);
    if (result->notable.name) {
        buffer_printf(&out->text, ",\"%s\":", result->notable.name);
        answer_add_path(out, grid, result->notable.cells, result->notable.count);
    }
    buffer_add_char(&out->text, '}');
}

bool answer_solve(const spec *request, bool with_stats, const limits *allowed,
                  solver_memory *memory, answer *whole, problem *error) {
    buffer *out = &whole->text;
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
        answer_add_result(whole, document_result(&request->entrants.all[i], &result), grid,
                          &result);
        solution_free(&result);
    }
    buffer_add_text(out, "]}");
    maze_release(grid);
    return finished || problem_coded(error, CODE_OVER_LIMIT, "a solver needs more work");
}

bool document_solve(const spec *request, bool with_stats, const limits *allowed,
                    solver_memory *memory, buffer *out, problem *error) {
    answer whole = {0};
    bool solved = answer_solve(request, with_stats, allowed, memory, &whole, error);
    answer_take(&whole, out);
    return solved;
}
