#include "common/check/check.h"
#include "client/command/command.h"
#include "client/command/files.h"
#include "client/command/results.h"
#include "client/command/terminal.h"
#include "client/command/verdict.h"
#include "common/base/memory.h"
#include "common/grade/grade.h"

#include <stdint.h>
#include <unistd.h>

typedef enum { AS_SENTENCE, AS_JSON, AS_CSV } layout;

/* The verdict, a new object; NULL if the log cannot be read. */
static json_t *judge(const maze *grid, json_t *claims, const char *path, const limits *allowed,
                     problem *error) {
    buffer bytes = {0};
    search_log *log =
        file_read(path, &bytes, error) ? log_of_output(claims, &bytes, allowed, error) : NULL;
    buffer_free(&bytes);
    json_t *verdict = log ? check_search(grid, log) : NULL;
    search_log_free(log);
    return verdict;
}

static void print_number_field(const json_t *verdict, const char *name) {
    putchar(',');
    if (json_is_number(json_object_get(verdict, name)))
        printf("%.12g", number_member(verdict, name));
}

static void print_row(const char *path, const json_t *verdict) {
    csv_print_text(path);
    printf(",%s", json_is_true(json_object_get(verdict, "ok")) ? "true" : "false");
    print_number_field(verdict, "step");
    printf(",%s,", text_member(verdict, "problem"));
    csv_print_text(text_member(verdict, "detail"));
    print_number_field(verdict, "expanded");
    print_number_field(verdict, "cost");
    print_number_field(verdict, "best_cost");
    putchar(',');
    csv_print_notes(verdict);
    putchar('\n');
}

static void print_sentence(const json_t *verdict) {
    buffer text = {0};
    describe_verdict(verdict, &text);
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
}

static void print_named(const char *path, json_t *verdict) {
    char *name = xstrdup(path);
    text_make_printable(name);
    json_t *named = json_pack("{ss}", "log", name);
    json_object_update(named, verdict);
    print_json(named);
    free(name);
}

static exit_code check_log(invocation *call, const maze *grid, json_t *claims, const char *path,
                           layout style, bool alone) {
    problem trouble;
    json_t *verdict = judge(grid, claims, path, &call->allowed, &trouble);
    if (!verdict && alone && style != AS_CSV)
        return trouble.kind == PROBLEM_NOT_FOUND
                   ? refuse(call, "%s", trouble.detail)
                   : refuse(call, "%s: %s", file_label(path), trouble.detail);
    exit_code code = json_is_true(json_object_get(verdict, "ok")) ? EXIT_OK : EXIT_WRONG;
    if (!verdict)
        verdict =
            json_pack("{sb ss ss}", "ok", false, "problem", "unreadable", "detail", trouble.detail);
    if (is_unreadable(verdict)) code = EXIT_BAD_INPUT;
    if (style == AS_CSV)
        print_row(path, verdict);
    else if (style == AS_SENTENCE)
        print_sentence(verdict);
    else if (alone)
        print_json(json_incref(verdict));
    else
        print_named(path, verdict);
    json_decref(verdict);
    return code;
}

static exit_code check_logs(invocation *call, const maze *grid, json_t *claims, size_t first,
                            bool csv) {
    size_t count = call->operand_count - first;
    layout style = call->json ? AS_JSON : csv || count > 1 ? AS_CSV : AS_SENTENCE;
    if (style == AS_CSV) puts("log,ok,step,problem,detail,expanded,cost,best_cost,notes");
    progress bar = {.unit = "logs"};
    bool shows_progress = !isatty(STDOUT_FILENO); /* otherwise the rows themselves do */
    exit_code worst = EXIT_OK;
    for (size_t i = 0; i < count; i++) {
        if (shows_progress) progress_update(&bar, i, count);
        exit_code code =
            check_log(call, grid, claims, call->operands[first + i], style, count == 1);
        worst = GREATER(worst, code);
    }
    progress_erase(&bar);
    return worst;
}

static exit_code check(invocation *call) {
    bool csv = false;
    fields_bool(&call->query, "csv", &csv);
    if (csv && call->json) return refuse(call, "give --csv or --json, not both");
    /* A recipe with no seed would be a maze that no log can be about. */
    bool has_recipe = json_object_get(call->query.object, "seed");
    if (!has_recipe && call->operand_count < 2)
        return refuse(call, "check needs a maze file, or a recipe with --seed, and then a log");

    search_kind kind;
    json_t *claims = read_claims(&call->query, &call->allowed, &kind);
    spec request;
    maze *grid = NULL;
    if (read_request(call, has_recipe ? NULL : call->operands[0], false, &request))
        grid = build_maze(call, &request);
    exit_code code = grid ? check_logs(call, grid, claims, !has_recipe, csv) : EXIT_BAD_INPUT;
    /* The maze may not be what the program took it for. */
    if (code == EXIT_WRONG && !call->json) print_reading(request.reading, stderr);
    maze_release(grid);
    spec_free(&request);
    json_decref(claims);
    return code;
}

const command check_command = {
    .name = "check",
    .operands = "MAZE LOG...",
    .summary = "Find the first wrong step in your own search",
    .help = "A log has one x,y or one JSON object a line for each expansion, or is a Posthoc\n"
            "trace. With a recipe that has a --seed, leave out MAZE.\n\n"
            "Options:\n" CLAIMS_HELP
            "  --csv                   a row for each log, as it is whenever there are several\n"
            "  --json                  the answer of /api/v1/check, a line for each log\n\n"
            "Exit status: 0 all correct, 1 a search is wrong, 2 a file cannot be read.\n",
    .tables = {&judging_options, &reading_options, &legend_options, &block_options, &end_options},
    .examples = "  python3 astar.py maze.txt | mazecast check maze.txt - --algorithm astar\n"
                "  mazecast check maze.txt class/*.log --algorithm bfs > marks.csv\n",
    .run = check,
    .min_operands = 1,
    .max_operands = SIZE_MAX,
};
