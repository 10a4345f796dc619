/* `grade`: runs users' own programs on an exam of mazes. */
#include "client/command/grading.h"

#include "client/command/parallel.h"
#include "client/command/results.h"
#include "client/command/verdict.h"
#include "common/base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Text files have a wall round them, as `generate` writes them and the courses' readers expect. */
static const struct {
    const char *name;
    bool thin_walls, has_border, holds_costs;
} handouts[] = {
    {"json", true, false, true}, {"graph", true, false, true}, {"txt", false, true, false},
    {"lay", false, true, false}, {"grid", false, false, true}, {"map", false, false, false},
};

typedef struct {
    bool each, costs, border;
    uint32_t moves, threads;
    int shape, report;
    double timeout, points;
    char seed[SEED_SIZE];
} grade_options;

static const char *const report_names[] = {"text", "csv", "json", "gradescope", NULL};
static const grade_options usual = {.moves = 4, .timeout = 10, .points = 1};

#define MEMBER(name) .offset = offsetof(grade_options, name)
static const option grade_rows[] = {
    {"costs", OPTION_SWITCH, MEMBER(costs), .summary = "Cells cost from 1 to 9 to enter"},
    {"moves", OPTION_LISTED, MEMBER(moves), .choices = move_counts, .advice = MOVES_ADVICE,
     .summary = "8 allows diagonals"},
    {"shape", OPTION_CHOICE, MEMBER(shape), .choices = shape_names,
     .summary = "Of the cells; the others need json or graph"},
    {"border", OPTION_SWITCH, MEMBER(border),
     .summary = "Blocked cells all round the maze. On for txt and lay; --border false tests the "
                "bounds too"},
    {"seed", OPTION_WORD, MEMBER(seed), .max = SEED_SIZE - 1,
     .summary = "Other mazes; with --each, others for each folder"},
    {"each", OPTION_SWITCH, MEMBER(each), .summary = "Grade each DIR named before --"},
    {"report", OPTION_CHOICE, MEMBER(report), .choices = report_names,
     .summary = "The gradebook's form"},
    {"points", OPTION_NUMBER, MEMBER(points), .max = 1e6, .placeholder = "N",
     .summary = "The score of a pass"},
    {"timeout", OPTION_NUMBER, MEMBER(timeout), .min = 0.01, .max = 3600, .placeholder = "SECONDS",
     .summary = "For one run"},
    {"threads", OPTION_COUNT, MEMBER(threads), .min = 1, .max = PARALLEL_MAX_THREADS,
     .summary = "Programs at once; one a core by default"},
    {0},
};

static const option_table grade_table = {"The assignment and the class", grade_rows, &usual,
                                         EVERY_TAKER};

/* Every maze must be spelt alike, whatever the writer would choose for it. */
static void fix_legend(export_options *file) {
    char(*marks)[LEGEND_CHARS_SIZE] = file->legend.of;
    if (strcmp(file->format, "txt") == 0 && !*marks[MARK_FLOOR]) *marks[MARK_FLOOR] = ' ';
    if (strcmp(file->format, "grid") != 0) return;
    if (!*marks[MARK_START]) *marks[MARK_START] = 'S';
    if (!*marks[MARK_GOAL]) *marks[MARK_GOAL] = 'G';
}

static void read_assignment(fields *query, const grade_options *asked, grading *setup) {
    export_options_read(query, &setup->file);
    const char *format = setup->file.format;
    size_t i = 0;
    while (i < COUNT_OF(handouts) && strcmp(format, handouts[i].name) != 0)
        i++;
    if (i == COUNT_OF(handouts)) {
        fields_fail(query, "grade writes mazes as json, graph, txt, lay, grid or map, not %s",
                    format);
        return;
    }
    fix_legend(&setup->file);
    assignment *task = &setup->by.task;
    task->shape = tilings[asked->shape];
    task->moves = asked->moves;
    task->costs = asked->costs;
    task->border =
        json_object_get(query->object, "border") ? asked->border : handouts[i].has_border;
    task->thin_walls = handouts[i].thin_walls && !task->border;
    if (task->costs && !handouts[i].holds_costs)
        fields_fail(query, "%s holds no costs; json, graph and grid do", format);
    if (!task->border && strcmp(format, "lay") == 0)
        fields_fail(query, "a layout always has a border");
    if (asked->shape != SHAPE_SQUARE && (!task->thin_walls || task->moves == 8))
        fields_fail(query,
                    "shape %s needs --format json or graph, and has no --border or --moves 8",
                    task->shape->name);
}

static bool mentions(const char *const *words, const char *placeholder) {
    for (; *words; words++)
        if (strstr(*words, placeholder)) return true;
    return false;
}

static void check_operands(invocation *call, bool each, const char *const *words) {
    fields *query = &call->query;
    size_t folders = call->operand_count - call->after_dashes;
    if (!call->after_dashes)
        fields_fail(query, "give the program after --, as in: -- python3 astar.py {}");
    if (folders && !each)
        fields_fail(query, "unexpected \"%.60s\": folders need --each", call->operands[0]);
    if (each && !folders) fields_fail(query, "--each needs the folders, before --");
    if (each != mentions(words, "{each}"))
        fields_fail(
            query,
            each ? "with --each, put {each} in the command for the folder, as in {each}/astar.py"
                 : "{each} stands for a folder given with --each");
}

static bool make_scratch(grading *setup, problem *error) {
    const char *parent = getenv("TMPDIR");
    buffer path = {0};
    buffer_printf(&path, "%s/mazecast-XXXXXX", parent && *parent ? parent : "/tmp");
    buffer_text(&path);
    setup->scratch = path.data;
    return mkdtemp(path.data) || problem_set(error, PROBLEM_UNAVAILABLE, "cannot make %.200s: %s",
                                             path.data, strerror(errno));
}

static void grade_one(void *entries, size_t index) {
    submission *entry = (submission *)entries + index;
    entry->result = grade_program(&entry->setup->by, entry, buffer_text(&entry->seed));
}

static submission *list_submissions(const invocation *call, const grading *setup,
                                    const grade_options *asked, size_t count) {
    submission *entries = xcalloc(count, sizeof *entries);
    for (size_t i = 0; i < count; i++) {
        entries[i] = (submission){setup, asked->each ? call->operands[i] : NULL, .number = i};
        buffer_add_text(&entries[i].seed, asked->seed);
        if (asked->each && *asked->seed) buffer_printf(&entries[i].seed, "/%s", entries[i].folder);
    }
    return entries;
}

/* The gradebook is printed even if a failure cannot be kept. */
static exit_code keep_failures(submission *entries, size_t count, const remote *host,
                               problem *error) {
    exit_code code = EXIT_OK;
    bool can_save = true, can_share = host;
    for (submission *entry = entries; entry < entries + count; entry++) {
        if (entry->result.grid) code = GREATER(code, EXIT_WRONG);
        if (!entry->result.grid || entry->could_not_start) continue;
        can_save = can_save && save_failure(entry, error);
        can_share = can_share && share_failure(entry, host, error) == EXIT_OK;
        if (!can_save || (host && !can_share)) code = EXIT_UNAVAILABLE;
    }
    return code;
}

static exit_code grade_all(invocation *call, const grading *setup, const grade_options *asked,
                           const remote *host) {
    size_t count = asked->each ? call->operand_count - call->after_dashes : 1;
    submission *entries = list_submissions(call, setup, asked, count);
    parallel_for(count, asked->threads, "programs", grade_one, entries);
    exit_code code;
    if (!asked->each && entries->could_not_start) {
        code = refuse(call, "%s", text_member(entries->result.verdict, "detail"));
    } else {
        code = keep_failures(entries, count, host, &call->error);
        print_grades(entries, count, call->json ? REPORT_JSON : (report_kind)asked->report);
    }
    for (submission *entry = entries; entry < entries + count; entry++) {
        grade_free(&entry->result);
        buffer_free(&entry->seed);
        buffer_free(&entry->maze_path);
        buffer_free(&entry->log_path);
        buffer_free(&entry->link);
    }
    free(entries);
    return code;
}

static bool redirect_output(const char *path, problem *error) {
    return !path || strcmp(path, "-") == 0 || freopen(path, "w", stdout) ||
           problem_set(error, PROBLEM_UNAVAILABLE, "cannot write %.200s: %s", path,
                       strerror(errno));
}

static report_kind report_for_file(const char *path) {
    const char *extension = path ? strrchr(path, '.') : NULL;
    if (extension && strcasecmp(extension, ".csv") == 0) return REPORT_CSV;
    return extension && strcasecmp(extension, ".json") == 0 ? REPORT_JSON : REPORT_TEXT;
}

static exit_code run_grade(invocation *call) {
    fields *query = &call->query;
    grade_options asked = usual;
    options_read(&grade_table, EVERY_TAKER, query, &asked);
    if (!json_object_get(query->object, "report"))
        asked.report = (int)report_for_file(call->output);
    grading setup = {.by = {.allowed = call->allowed, .run = run_submission},
                     .words = call->operands + call->operand_count - call->after_dashes,
                     .seconds = asked.timeout,
                     .points = asked.points,
                     .save_folder = "mazecast-failures"};
    check_operands(call, asked.each, setup.words);
    setup.by.claims = read_claims(query, &call->allowed, &setup.by.task.kind);
    if (!json_object_get(setup.by.claims, "strict"))
        json_object_set_new(setup.by.claims, "strict", json_true());
    read_assignment(query, &asked, &setup);
    fields_text(query, "save", &setup.save_folder);
    remote host = {0};
    remote_read(call, NULL, &host);
    exit_code code = fields_finish(query) ? EXIT_UNAVAILABLE : EXIT_BAD_INPUT;
    if (!query->failed && redirect_output(call->output, &call->error) &&
        make_scratch(&setup, &call->error)) {
        code = grade_all(call, &setup, &asked,
                         json_object_get(query->object, "server") ? &host : NULL);
        rmdir(setup.scratch);
    }
    free(setup.scratch);
    remote_free(&host);
    json_decref(setup.by.claims);
    return code;
}

const command grade_command = {
    .name = "grade",
    .operands = "[--each DIR...] -- PROGRAM [ARGUMENT...]",
    .summary = "Run a search program on mazes that expose bugs, or a whole class",
    .help =
        "In the command, {} is the maze's file; without it the maze is standard input. {each} is\n"
        "the folder, and {start} and {goal} are x,y. The program prints each cell that it "
        "expands,\n"
        "then \"path:\" and its cells, or \"no path\". A failure is shrunk, drawn and saved.\n"
        "This is no sandbox: the program can do whatever you can.\n\n"
        "Options, which go before --:\n" CLAIMS_HELP
        "  --format NAME           what the program reads: json (by default), graph, txt, lay,\n"
        "                          grid or map\n"
        "  --save DIR              for each failure's maze and log; mazecast-failures by default\n"
        "  --server URL            give each failure a link that opens on the wrong step; with\n"
        "                          --api-key and --ca-file as for share\n"
        "  -o, --output FILE       for the gradebook; standard output by default\n\n"
        "Exit status: 0 all passed, 1 some failed, 2 bad options, 3 a failure cannot be saved or "
        "shared.\n",
    .tables = {&grade_table, &judging_options, &legend_options},
    .examples = "  mazecast grade --algorithm astar -- python3 astar.py {}\n"
                "  mazecast grade --algorithm bfs --format txt --report csv -o grades.csv \\\n"
                "      --each class/* -- python3 {each}/maze.py {}\n",
    .run = run_grade,
    .max_operands = SIZE_MAX,
    .takes_output = true,
};
