#include "common/api/compare.h"

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/spec/options.h"
#include "common/spec/spec.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_GENERATORS = 32, MAX_SEEDS = 10000, DEFAULT_SEEDS = 10, STATUS_COUNT = 4 };

/* A search that expands every cell spends about this many events on each. */
enum { WORK_PER_CELL = 4 };

/* Setting a search up and timing it take as long as this many events, however small the maze. */
enum { WORK_PER_SEARCH = 120 };

/* A running mean and spread, by Welford's method. */
typedef struct {
    uint32_t count;
    double mean, squares, min, max;
} tally;

typedef struct {
    tally explored_share, cost_ratio, time_us, expanded;
    uint32_t statuses[STATUS_COUNT];
    solver_options options;
} pairing;

typedef struct {
    spec request;
    const generator *generators[MAX_GENERATORS];
    uint32_t generator_count, seeds;
    uint64_t budget, searches_left;
    solver_memory *memory;
} comparison;

static void tally_add(tally *figures, double value) {
    figures->min = figures->count ? LESSER(figures->min, value) : value;
    figures->max = figures->count ? GREATER(figures->max, value) : value;
    double away = value - figures->mean;
    figures->mean += away / ++figures->count;
    figures->squares += away * (value - figures->mean);
}

static json_t *rounded(double value) {
    return number_to_json(round(value * 1e6) / 1e6);
}

static json_t *tally_to_json(const tally *figures) {
    if (!figures->count) return json_null();
    double variance = figures->count > 1 ? figures->squares / (figures->count - 1) : 0;
    return json_pack("{so so so so}", "mean", rounded(figures->mean), "stddev",
                     rounded(sqrt(variance)), "min", rounded(figures->min), "max",
                     rounded(figures->max));
}

static void read_generators(comparison *job, fields *query) {
    const char *listed;
    if (!fields_text(query, "generators", &listed)) return;
    char *copy = xstrdup(listed), *rest;
    for (char *name = strtok_r(copy, ", ", &rest); name; name = strtok_r(NULL, ", ", &rest)) {
        if (job->generator_count == MAX_GENERATORS)
            fields_fail(query, "generators may list at most %d", MAX_GENERATORS);
        else
            job->generators[job->generator_count++] = generator_read(query, name);
    }
    free(copy);
    if (!job->generator_count) generator_read(query, "");
}

/* With none listed, the perfect ones that run on the shape and mask. */
static bool choose_generators(comparison *job, problem *error) {
    recipe *plan = &job->request.recipe;
    for (uint32_t i = 0; i < job->generator_count; i++) {
        plan->generator = job->generators[i];
        if (!recipe_check_generator(plan, error)) return false;
    }
    if (job->generator_count) return true;
    for (const generator *const *row = generators; *row; row++) {
        problem unsuited;
        plan->generator = *row;
        if ((*row)->perfect && recipe_check_generator(plan, &unsuited))
            job->generators[job->generator_count++] = *row;
    }
    return true;
}

static bool read_comparison(comparison *job, fields *query, const limits *allowed) {
    spec *request = &job->request;
    read_generators(job, query);
    fields_count(query, "seeds", 1, MAX_SEEDS, &job->seeds);
    options_read(&recipe_options, ~(unsigned)OF_ONE_MAZE, query, &request->recipe);
    request->has_recipe = true;
    request->recipe.generator = generators[0];
    recipe_settle(query, &request->recipe, allowed);
    maze_ends_read(query, &request->ends);
    options_read(&block_options, EVERY_TAKER, query, &request->blocks);
    entrants_read(&request->entrants, query, NULL, "dfs,bfs,astar", allowed);
    for (uint32_t i = 0; i < request->entrants.count; i++)
        if (request->entrants.all[i].kind->is_recording)
            fields_fail(query, "solvers: a %s fits one maze only",
                        request->entrants.all[i].kind->name);
    if (!fields_finish(query) || !choose_generators(job, query->error) ||
        !spec_check_size(request, allowed, query->error))
        return false;

    /* Each maze also takes its generation, and a search for the best cost. */
    job->searches_left =
        (uint64_t)job->generator_count * job->seeds * (request->entrants.count + 2);
    uint64_t needed =
        job->searches_left * GREATER(spec_cell_count(request) * WORK_PER_CELL, WORK_PER_SEARCH);
    if (needed <= allowed->work) return true;
    return fields_fail(
        query,
        "this comparison needs about %" PRIu64 " events (%d for each cell or at least %d, "
        "times generators, seeds, and the solvers plus 2), and the budget is %" PRIu64
        "; lower seeds, width or height, or list fewer generators or solvers",
        needed, WORK_PER_CELL, WORK_PER_SEARCH, allowed->work);
}

/* Runs one search on an equal share of what is left of the budget. */
static solution search_once(comparison *job, const entrant *who, const maze *grid) {
    uint64_t share = job->budget / job->searches_left--;
    solution result = entrant_run(who, grid, share, job->memory, NULL);
    job->budget -= LESSER(GREATER(result.work, WORK_PER_SEARCH), share);
    solution_free(&result);
    return result;
}

static bool measure_maze(comparison *job, pairing *row, problem *error) {
    maze *grid = spec_build_maze(&job->request, &job->budget, NULL, error);
    if (!grid)
        return problem_reword(error, "%s with seed %s: %s", job->request.recipe.generator->name,
                              job->request.recipe.seed, error->detail);
    job->searches_left--;
    entrant reference = entrant_of(solver_named("astar"));
    solution best = search_once(job, &reference, grid);
    for (uint32_t i = 0; i < job->request.entrants.count; i++) {
        solution result = search_once(job, &job->request.entrants.all[i], grid);
        row[i].options = result.options;
        row[i].statuses[result.status]++;
        if (result.status == SOLVE_UNSUPPORTED) continue;
        tally_add(&row[i].explored_share, (double)result.explored / grid->open_count);
        tally_add(&row[i].expanded, (double)result.expanded);
        tally_add(&row[i].time_us, result.time_us);
        if (result.status == SOLVE_FOUND && result.objective == OBJECTIVE_GOAL &&
            best.status == SOLVE_FOUND)
            tally_add(&row[i].cost_ratio, best.cost ? (double)result.cost / (double)best.cost : 1);
    }
    maze_release(grid);
    return !solver_memory_is_late(job->memory) ||
           problem_coded(error, CODE_OVER_LIMIT,
                         "this comparison takes too long; lower seeds, width or height, or list "
                         "fewer generators or solvers");
}

/* As it would be written in `solvers`: the name, and the options that are not the defaults. */
static json_t *label_of(const entrant *who) {
    json_t *usual = solver_options_to_json(who->algorithm, &(solver_options)SOLVER_OPTIONS_DEFAULT);
    json_t *chosen = solver_options_to_json(who->algorithm, &who->options), *value;
    const char *name;
    buffer label = {0};
    buffer_add_text(&label, who->algorithm->name);
    json_object_foreach(chosen, name, value) {
        if (json_equal(value, json_object_get(usual, name))) continue;
        buffer_printf(&label, ":%s=", name);
        if (json_is_string(value))
            buffer_add_text(&label, json_string_value(value));
        else
            buffer_add_json(&label, json_incref(value));
    }
    json_t *text = json_string(buffer_text(&label));
    buffer_free(&label);
    json_decref(chosen);
    json_decref(usual);
    return text;
}

static json_t *pairing_to_json(const generator *maker, const entrant *who, const pairing *pair) {
    json_t *result = json_pack(
        "{ss so so so so so so}", "generator", maker->name, "solver", label_of(who), "options",
        solver_options_to_json(who->algorithm, &pair->options), "explored_share",
        tally_to_json(&pair->explored_share), "cost_ratio", tally_to_json(&pair->cost_ratio),
        "time_us", tally_to_json(&pair->time_us), "expanded", tally_to_json(&pair->expanded));
    for (int status = 0; status < STATUS_COUNT; status++)
        json_object_set_new(result, solve_status_names[status],
                            json_integer(pair->statuses[status]));
    return result;
}

static json_t *measure_all(comparison *job, compare_progress *progress, void *context,
                           problem *error) {
    spec *request = &job->request;
    json_t *results = json_array();
    for (uint32_t g = 0; g < job->generator_count; g++) {
        pairing row[MAX_ENTRANTS] = {0};
        request->recipe.generator = job->generators[g];
        for (uint32_t seed = 1; seed <= job->seeds; seed++) {
            snprintf(request->recipe.seed, SEED_SIZE, "%u", seed);
            if (!measure_maze(job, row, error)) {
                json_decref(results);
                return NULL;
            }
            if (progress)
                progress(context, g * job->seeds + seed, job->generator_count * job->seeds);
        }
        for (uint32_t i = 0; i < request->entrants.count; i++)
            json_array_append_new(
                results, pairing_to_json(job->generators[g], &request->entrants.all[i], &row[i]));
    }
    return results;
}

static json_t *comparison_to_json(const comparison *job, json_t *results, uint64_t budget) {
    json_t *names = json_array(), *labels = json_array();
    for (uint32_t i = 0; i < job->generator_count; i++)
        json_array_append_new(names, json_string(job->generators[i]->name));
    for (uint32_t i = 0; i < job->request.entrants.count; i++)
        json_array_append_new(labels, label_of(&job->request.entrants.all[i]));
    return json_pack("{si si si so so sI sI so}", "width", (int)job->request.recipe.width, "height",
                     (int)job->request.recipe.height, "seeds", (int)job->seeds, "generators", names,
                     "solvers", labels, "budget", (json_int_t)budget, "work",
                     (json_int_t)(budget - job->budget), "results", results);
}

json_t *compare_run_with(solver_memory *memory, fields *query, const limits *allowed,
                         compare_progress *progress, void *context) {
    comparison job = {.request.recipe = recipe_blank(), .seeds = DEFAULT_SEEDS};
    job.budget = allowed->work;
    job.memory = memory;
    json_t *results = read_comparison(&job, query, allowed)
                          ? measure_all(&job, progress, context, query->error)
                          : NULL;
    query->failed = !results;
    json_t *document = results ? comparison_to_json(&job, results, allowed->work) : NULL;
    spec_free(&job.request);
    return document;
}

json_t *compare_run(fields *query, const limits *allowed, compare_progress *progress,
                    void *context) {
    solver_memory *memory = solver_memory_new();
    json_t *document = compare_run_with(memory, query, allowed, progress, context);
    solver_memory_free(memory);
    return document;
}
