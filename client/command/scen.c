#include "client/command/command.h"
#include "client/command/files.h"
#include "client/command/scen_report.h"
#include "client/command/terminal.h"
#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_FILES = 10000 };

typedef struct {
    char *map_path, *scenario_path; /* owned */
} pairing;

typedef struct {
    invocation *call;
    pairing *pairs;
    size_t pair_count;
    solver_memory *memory;
    progress bar;
    table totals;
    uint32_t solver_count;
    char *labels[MAX_ENTRANTS];
    tally overall[MAX_ENTRANTS];
} benchmark;

static bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text);
    return length > strlen(ending) && strcmp(text + length - strlen(ending), ending) == 0;
}

/* A scenario that comes alone is for the map whose name it extends, and the other way round. */
static bool pair_operands(benchmark *self) {
    self->pairs = xcalloc(self->call->operand_count, sizeof *self->pairs);
    for (const char *const *path = self->call->operands; *path; path++) {
        pairing *pair = &self->pairs[self->pair_count++];
        pair->map_path = xstrdup(*path);
        bool is_scenario = ends_with(*path, ".scen");
        if (is_scenario) *strrchr(pair->map_path, '.') = '\0';
        if (is_scenario || (path[1] && !ends_with(path[1], ".map"))) {
            pair->scenario_path = xstrdup(is_scenario ? *path : *++path);
            continue;
        }
        buffer beside = {0};
        buffer_printf(&beside, "%s.scen", *path);
        buffer_text(&beside);
        pair->scenario_path = beside.data;
        if (access(beside.data, F_OK) != 0)
            return problem_set(&self->call->error, PROBLEM_INVALID,
                               "scen needs MAP SCEN: no scenario follows \"%.200s\"", *path);
    }
    return true;
}

/* Its name, and the options that are not as usual. */
static char *label_of(const entrant *who) {
    json_t *options = solver_options_to_json(who->algorithm, &who->options), *value;
    json_t *usual = solver_options_to_json(who->algorithm, &(solver_options)SOLVER_OPTIONS_DEFAULT);
    buffer label = {0};
    buffer_add_text(&label, who->algorithm->name);
    const char *name;
    json_object_foreach(options, name, value) {
        if (json_equal(value, json_object_get(usual, name))) continue;
        if (json_is_string(value))
            buffer_printf(&label, ":%s=%s", name, json_string_value(value));
        else
            buffer_printf(&label, ":%s=%g", name, json_number_value(value));
    }
    json_decref(options);
    json_decref(usual);
    buffer_add_char(&label, '\0');
    text_make_printable(label.data);
    return label.data;
}

/* They are read again with each map, which as a JSON file could name its own. */
static bool take_solvers(benchmark *self, const entrant_list *listed) {
    for (uint32_t i = self->solver_count; i < listed->count; i++) {
        if (listed->all[i].kind != &solver_lane)
            return problem_set(&self->call->error, PROBLEM_INVALID,
                               "scen runs solvers, and no recordings");
        self->labels[self->solver_count++] = label_of(&listed->all[i]);
    }
    return true;
}

/* One solver on one map. */
typedef struct {
    maze *map;
    const entrant *who;
    uint32_t number; /* of the solver */
    row_style style;
    tally sums;
} heat;

static void report(benchmark *self, heat *now, const scenario_row *row, const solution *result) {
    tally_row(&self->overall[now->number], row, result);
    print_query(now->style, row, result, tally_row(&now->sums, row, result));
}

/* False if the solver cannot work on this map at all. */
static bool run_row(benchmark *self, heat *now, const scenario_row *row) {
    problem trouble;
    maze *grid = scenario_row_maze(row, now->map, &trouble);
    if (!grid) {
        progress_erase(&self->bar);
        if (!now->number)
            fprintf(stderr, "mazecast: line %u is skipped: %s\n", row->line, trouble.detail);
        report(self, now, row, NULL);
        return true;
    }
    solution result = entrant_run(now->who, grid, self->call->allowed.work, self->memory, NULL);
    bool supported = result.status != SOLVE_UNSUPPORTED;
    if (supported) {
        report(self, now, row, &result);
    } else {
        progress_erase(&self->bar);
        fprintf(stderr, "mazecast: %s: %s\n", now->who->algorithm->name, result.reason);
    }
    solution_free(&result);
    maze_release(grid);
    return supported;
}

static void run_solvers(benchmark *self, const pairing *pair, maze *map, const entrant_list *listed,
                        const scenario *queries) {
    char *name = xstrdup(file_label(pair->map_path));
    text_make_printable(name);
    bool are_several = self->pair_count > 1 || listed->count > 1;
    bool shows_progress = !isatty(STDOUT_FILENO); /* or the rows themselves do */
    for (uint32_t i = 0; i < listed->count; i++) {
        heat now = {
            .map = map, .who = &listed->all[i], .number = i, .style.as_json = self->call->json};
        if (are_several) now.style = (row_style){self->call->json, name, self->labels[i]};
        if (pair == self->pairs && !i) print_heading(now.style);
        for (size_t row = 0; row < queries->count; row++) {
            if (shows_progress)
                progress_update(&self->bar, i * queries->count + row,
                                listed->count * queries->count);
            if (!run_row(self, &now, &queries->rows[row])) break;
        }
        totals_add(&self->totals, basename(name), self->labels[i], &now.sums);
    }
    progress_erase(&self->bar);
    free(name);
}

static bool read_scenario(const char *path, scenario *queries, problem *error) {
    buffer bytes = {0};
    bool valid = file_read(path, &bytes, error) &&
                 (scenario_read(bytes.data, bytes.size, queries, error) ||
                  problem_reword(error, "%s: %s", file_label(path), error->detail));
    buffer_free(&bytes);
    return valid;
}

static bool check_fit(const pairing *pair, const scenario_row *first, const maze *map,
                      problem *error) {
    return !first->map_width ||
           (first->map_width == map->width && first->map_height == map->height) ||
           problem_set(error, PROBLEM_INVALID,
                       "%s: the scenario is for a map of %ux%u, but this one is %ux%u",
                       file_label(pair->map_path), first->map_width, first->map_height, map->width,
                       map->height);
}

static bool run_pair(benchmark *self, const pairing *pair) {
    invocation *call = self->call;
    spec request;
    scenario queries = {0};
    bool valid = read_request(call, pair->map_path, true, &request) &&
                 take_solvers(self, &request.entrants) &&
                 read_scenario(pair->scenario_path, &queries, &call->error);
    maze *map = valid ? build_maze(call, &request) : NULL;
    valid = map && check_fit(pair, &queries.rows[0], map, &call->error);
    if (valid) run_solvers(self, pair, map, &request.entrants, &queries);
    maze_release(map);
    scenario_free(&queries);
    spec_free(&request);
    return valid;
}

static exit_code conclude(benchmark *self) {
    size_t rows = 0, wrong = 0, skipped = 0;
    fflush(stdout);
    for (uint32_t i = 0; i < self->solver_count; i++) {
        const tally *sums = &self->overall[i];
        if (self->pair_count > 1) totals_add(&self->totals, "all", self->labels[i], sums);
        fprintf(stderr, "%s: %zu matched, %zu did not, %zu skipped, %.3f s of search\n",
                self->labels[i], sums->matched, sums->rows - sums->matched, sums->skipped,
                sums->time_us / 1e6);
        rows += sums->rows;
        wrong += sums->wrong;
        skipped += sums->skipped;
    }
    if (!rows && !skipped) return EXIT_BAD_INPUT; /* no solver could work on any map */
    return wrong || !rows ? EXIT_WRONG : EXIT_OK;
}

static exit_code scen(invocation *call) {
    if (json_object_get(call->query.object, "start") || json_object_get(call->query.object, "goal"))
        return refuse(call, "the scenario gives each start and goal: leave out --start and --goal");
    benchmark self = {
        .call = call, .bar.unit = "rows", .memory = solver_memory_new(), .totals = totals_new()};
    size_t heading_cells = self.totals.count;
    bool valid = pair_operands(&self);
    for (size_t i = 0; valid && i < self.pair_count; i++)
        valid = run_pair(&self, &self.pairs[i]);
    exit_code code = valid ? conclude(&self) : EXIT_BAD_INPUT;
    (self.totals.count > heading_cells ? table_print : table_free)(&self.totals);
    for (size_t i = 0; i < self.pair_count; i++) {
        free(self.pairs[i].map_path);
        free(self.pairs[i].scenario_path);
    }
    for (uint32_t i = 0; i < self.solver_count; i++)
        free(self.labels[i]);
    free(self.pairs);
    solver_memory_free(self.memory);
    return code;
}

const command scen_command = {
    .name = "scen",
    .operands = "MAP SCEN...",
    .summary = "Run Moving AI scenario files, and write CSV",
    .help = "Give each map and then its scenario, or just one of NAME.map and NAME.map.scen.\n"
            "Each row has the expected and the found length, the expansions and the time.\n"
            "A row that starts or ends in a wall is reported and skipped. A table of means\n"
            "for each map and solver follows on standard error.\n\n"
            "Options:\n"
            "  --solvers LIST          astar by default; options follow colons: astar:weight=2\n"
            "  --json                  a JSON object a line, in place of CSV\n\n"
            "Exit status: 0 every solver kept its promise, 1 not so, 2 bad options or files.\n",
    .examples = "  mazecast scen arena.map arena.map.scen --solver jps > arena.csv\n"
                "  mazecast scen maps/*.scen --solvers astar,jps,greedy > /dev/null\n",
    .run = scen,
    .min_operands = 1,
    .max_operands = MAX_FILES,
};
