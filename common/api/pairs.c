#include "common/api/pairs.h"

#include "common/api/documents.h"
#include "common/base/memory.h"
#include "common/maze/statistics.h"

#include <stdlib.h>
#include <string.h>

/* Beside its events, a search clears tables as large as the maze, and its result is written. */
enum { CELLS_CLEARED_PER_EVENT = 64, WORK_PER_RESULT = 500 };

/* A new object, or NULL if it has none of the forms. */
static json_t *as_object(json_t *given) {
    if (json_is_object(given)) return json_incref(given);
    if (json_array_size(given) == 2)
        return json_pack("{sO sO}", "start", json_array_get(given, 0), "goal",
                         json_array_get(given, 1));
    const char *text = json_string_value(given), *comma = text ? strchr(text, ',') : NULL;
    if (!comma || !(comma = strchr(comma + 1, ','))) return NULL;
    return json_pack("{ss% ss}", "start", text, (size_t)(comma - text), "goal", comma + 1);
}

static bool read_pair(json_t *given, maze_ends *ends, problem *error) {
    json_t *object = as_object(given);
    if (!object)
        return problem_set(
            error, PROBLEM_INVALID,
            "a pair is {\"start\": [x, y], \"goal\": [x, y]}, [[x, y], [x, y]] or x,y,x,y");
    fields from = fields_of(object, "field", error);
    maze_ends_read(&from, ends);
    bool read = fields_finish(&from);
    json_decref(object);
    return read;
}

static bool blame(uint32_t index, problem *error) {
    return problem_reword(error, "pairs[%u]: %s", index, error->detail);
}

bool pairs_read(pair_list *pairs, json_t *listed, const spec *request, problem *error) {
    const entrant_list *entrants = &request->entrants;
    for (uint32_t i = 0; i < entrants->count; i++)
        if (entrants->all[i].kind->is_recording)
            return problem_set(error, PROBLEM_INVALID, "solvers: a %s fits one start and goal only",
                               entrants->all[i].kind->name);
    size_t count = json_is_array(listed) ? json_array_size(listed) : 1;
    size_t most = MAX_PAIR_SEARCHES / GREATER(entrants->count, 1);
    if (!count || count > most)
        return problem_set(error, PROBLEM_INVALID,
                           "pairs must list from 1 to %zu, not %zu: pairs times solvers may be %d",
                           most, count, MAX_PAIR_SEARCHES);
    pairs->all = xcalloc(count, sizeof *pairs->all);
    pairs->count = (uint32_t)count;
    for (uint32_t i = 0; i < count; i++)
        if (!read_pair(json_is_array(listed) ? json_array_get(listed, i) : listed, &pairs->all[i],
                       error))
            return blame(i, error);
    return true;
}

void pairs_free(pair_list *pairs) {
    for (uint32_t i = 0; i < pairs->count; i++)
        maze_ends_free(&pairs->all[i]);
    free(pairs->all);
    pairs->all = NULL;
    pairs->count = 0;
}

typedef struct {
    const entrant_list *entrants;
    const limits *allowed;
    solver_memory *memory;
    bool without_paths;
    uint64_t budgets[MAX_ENTRANTS]; /* so that a solver that never ends starves no other */
} batch;

static uint64_t overhead_of(const maze *grid) {
    return WORK_PER_RESULT + grid->cell_count / CELLS_CLEARED_PER_EVENT + 16 * grid->goal_count;
}

/* Checks every pair, and returns what they cost before any event; 0 on a fault. */
static uint64_t price_pairs(const pair_list *pairs, maze *base, uint64_t most, problem *error) {
    uint64_t work = 0;
    for (uint32_t i = 0; i < pairs->count; i++) {
        maze *grid = maze_ends_apply(&pairs->all[i], base, error);
        if (!grid) return blame(i, error);
        work += overhead_of(grid);
        maze_release(grid);
        if (work > most)
            return problem_coded(error, CODE_OVER_LIMIT,
                                 "a maze of this size may have %u pairs with these solvers, not %u",
                                 i, pairs->count);
    }
    return work;
}

/* False if a trial must stop. */
static bool solve_pair(batch *job, const maze *grid, answer *out) {
    json_t *goals = json_array();
    for (uint32_t i = 0; i < grid->goal_count; i++)
        json_array_append_new(goals, cell_to_json(grid, grid->goals[i]));
    buffer_open_json(
        &out->text, json_pack("{so so}", "start", cell_to_json(grid, grid->start), "goals", goals));
    buffer_add_text(&out->text, ",\"results\":[");
    bool finished = true;
    for (uint32_t i = 0; finished && i < job->entrants->count; i++) {
        const entrant *who = &job->entrants->all[i];
        if (solver_memory_is_late(job->memory)) job->budgets[i] = 0;
        solution result = entrant_run(who, grid, job->budgets[i], job->memory, NULL);
        job->budgets[i] -= LESSER(result.work, job->budgets[i]);
        finished = !job->allowed->on_trial || result.status != SOLVE_GAVE_UP;
        if (i) buffer_add_char(&out->text, ',');
        if (job->without_paths)
            buffer_add_json(&out->text, document_result(who, &result));
        else
            answer_add_result(out, document_result(who, &result), grid, &result);
        solution_free(&result);
    }
    buffer_add_text(&out->text, "]}");
    return finished;
}

static bool solve_pairs(batch *job, const pair_list *pairs, maze *base, answer *out,
                        problem *error) {
    bool finished = true;
    for (uint32_t i = 0; finished && i < pairs->count; i++) {
        maze *grid = maze_ends_apply(&pairs->all[i], base, error);
        if (i) buffer_add_char(&out->text, ',');
        finished = solve_pair(job, grid, out);
        maze_release(grid);
    }
    return finished || problem_coded(error, CODE_OVER_LIMIT, "a solver needs more work");
}

bool answer_pairs(const spec *request, const pair_list *pairs, bool with_stats,
                  const limits *allowed, solver_memory *memory, answer *out, problem *error) {
    uint64_t budget = allowed->work;
    maze *base = spec_build_maze(request, &budget, NULL, error);
    if (!base) return false;
    uint64_t share = budget / GREATER(request->entrants.count, 1);
    uint64_t overhead = price_pairs(pairs, base, share / 2, error);
    bool solved = overhead;
    if (solved) {
        batch job = {&request->entrants, allowed, memory, pairs->without_paths, {0}};
        for (uint32_t i = 0; i < request->entrants.count; i++)
            job.budgets[i] = share - overhead;
        bool is_stored = request->maze_id[0] && base == request->given;
        json_t *summary = document_maze_summary(base, request, is_stored ? request->maze_id : NULL);
        if (with_stats) json_object_set_new(summary, "stats", maze_statistics(base));
        buffer_open_json(&out->text, json_pack("{so}", "maze", summary));
        buffer_add_text(&out->text, ",\"pairs\":[");
        solved = solve_pairs(&job, pairs, base, out, error);
        buffer_add_text(&out->text, "]}");
    }
    maze_release(base);
    return solved;
}
