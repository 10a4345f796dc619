#include "client/command/command.h"
#include "client/command/files.h"
#include "client/command/terminal.h"
#include "common/formats/scenario.h"
#include "common/maze/distances.h"

#include <inttypes.h>
#include <unistd.h>

typedef struct {
    invocation *call;
    const entrant *who;
    maze *map;
    solver_memory *memory;
    progress bar;
    size_t matched, mismatched, skipped;
    double time_us;
} benchmark;

/* `result` is NULL for a row that was skipped. */
static void print_csv(const scenario_row *row, const solution *result, const char *status) {
    printf("%u,%u,%u,%u,%u,%u,%.15g,", row->line, row->bucket, row->start.x, row->start.y,
           row->goal.x, row->goal.y, row->length);
    if (result && result->status == SOLVE_FOUND) printf("%.12g", cost_to_double(result->cost));
    if (result)
        printf(",%" PRIu64 ",%.1f,%s\n", result->expanded, result->time_us, status);
    else
        printf(",,,%s\n", status);
}

static void print_object(const scenario_row *row, const solution *result, const char *status) {
    bool found = result && result->status == SOLVE_FOUND;
    print_json(json_pack("{sI sI s[II] s[II] so so so? so? ss}", "line", (json_int_t)row->line,
                         "bucket", (json_int_t)row->bucket, "start", (json_int_t)row->start.x,
                         (json_int_t)row->start.y, "goal", (json_int_t)row->goal.x,
                         (json_int_t)row->goal.y, "expected", number_to_json(row->length), "found",
                         cost_to_json(found ? result->cost : COST_INFINITE), "expanded",
                         result ? json_integer((json_int_t)result->expanded) : NULL, "time_us",
                         result ? number_to_json(result->time_us) : NULL, "status", status));
}

static void report(benchmark *self, const scenario_row *row, const solution *result,
                   const char *status) {
    (self->call->json ? print_object : print_csv)(row, result, status);
}

/* False if the solver cannot work on this map at all. */
static bool run_row(benchmark *self, const scenario_row *row) {
    problem trouble;
    maze *grid = scenario_row_maze(row, self->map, &trouble);
    if (!grid) {
        progress_erase(&self->bar);
        fprintf(stderr, "mazecast: line %u is skipped: %s\n", row->line, trouble.detail);
        report(self, row, NULL, "skipped");
        self->skipped++;
        return true;
    }
    solution result = solver_run(self->who->algorithm, &self->who->options, grid,
                                 self->call->allowed.work, self->memory, NULL);
    bool found = result.status == SOLVE_FOUND, supported = result.status != SOLVE_UNSUPPORTED;
    bool matches = found && scenario_row_matches(row, result.cost);
    if (supported)
        report(self, row, &result,
               matches ? "match"
               : found ? "mismatch"
                       : solve_status_names[result.status]);
    else
        refuse(self->call, "%s: %s", self->who->algorithm->name, result.reason);
    self->matched += matches;
    self->mismatched += !matches;
    self->time_us += result.time_us;
    solution_free(&result);
    maze_release(grid);
    return supported;
}

static exit_code run_rows(benchmark *self, const scenario *queries) {
    const scenario_row *first = &queries->rows[0];
    if (first->map_width &&
        (first->map_width != self->map->width || first->map_height != self->map->height))
        return refuse(self->call, "the scenario is for a map of %ux%u, but this one is %ux%u",
                      first->map_width, first->map_height, self->map->width, self->map->height);
    if (!self->call->json)
        puts("line,bucket,start_x,start_y,goal_x,goal_y,expected,found,expanded,time_us,status");
    bool supported = true, shows_progress = !isatty(STDOUT_FILENO); /* or the rows themselves do */
    for (size_t i = 0; i < queries->count && supported; i++) {
        if (shows_progress) progress_update(&self->bar, i, queries->count);
        supported = run_row(self, &queries->rows[i]);
    }
    progress_erase(&self->bar);
    if (!supported) return EXIT_BAD_INPUT;
    fflush(stdout);
    fprintf(stderr, "%s: %zu matched, %zu did not, %zu skipped, %.3f s of search\n",
            self->who->algorithm->name, self->matched, self->mismatched, self->skipped,
            self->time_us / 1e6);
    return self->mismatched || !self->matched ? EXIT_WRONG : EXIT_OK;
}

static bool read_scenario(const char *path, scenario *queries, problem *error) {
    buffer bytes = {0};
    bool valid = file_read(path, &bytes, error) &&
                 (scenario_read(bytes.data, bytes.size, queries, error) ||
                  problem_reword(error, "%s: %s", file_label(path), error->detail));
    buffer_free(&bytes);
    return valid;
}

static exit_code scen(invocation *call) {
    if (json_object_get(call->query.object, "start") || json_object_get(call->query.object, "goal"))
        return refuse(call, "the scenario gives each start and goal: leave out --start and --goal");
    spec request;
    scenario queries = {0};
    benchmark self = {.call = call, .who = &request.entrants.all[0], .bar.unit = "rows"};
    bool valid = read_request(call, call->operands[0], true, &request);
    if (valid && (request.entrants.count != 1 || self.who->kind->is_recording)) {
        refuse(call, "scen runs one solver at a time");
        valid = false;
    }
    valid = valid && read_scenario(call->operands[1], &queries, &call->error);
    self.map = valid ? build_maze(call, &request) : NULL;
    self.memory = solver_memory_new();
    exit_code code = self.map ? run_rows(&self, &queries) : EXIT_BAD_INPUT;
    solver_memory_free(self.memory);
    maze_release(self.map);
    scenario_free(&queries);
    spec_free(&request);
    return code;
}

const command scen_command = {
    .name = "scen",
    .operands = "MAP SCEN",
    .summary = "Run a Moving AI scenario file, and write CSV",
    .help = "Each row has the expected and the found length, the expansions and the time.\n"
            "A row that starts or ends in a wall is reported and skipped.\n\n"
            "Options:\n"
            "  --solver NAME           astar by default; options follow colons: astar:weight=2\n"
            "  --json                  a JSON object a line, in place of CSV\n\n"
            "Exit status: 0 every length matched, 1 not so, 2 bad options or files.\n",
    .examples = "  mazecast scen arena.map arena.map.scen --solver jps > arena.csv\n",
    .run = scen,
    .min_operands = 2,
    .max_operands = 2,
};
