#include "client/command/command.h"
#include "client/command/files.h"
#include "client/command/results.h"
#include "common/api/documents.h"
#include "common/formats/format.h"

#include <stdio.h>
#include <string.h>

/* A path can hold millions of cells, which the table does not show and need not parse. The key
 * cannot occur inside a string, where its quotes would be escaped. */
static json_t *parse_without_paths(const char *text) {
    static const char key[] = "\"path\":[[";
    buffer kept = {0};
    for (const char *path; (path = strstr(text, key)); text = strstr(path, "]]") + 1)
        buffer_add(&kept, text, (size_t)(path - text) + strlen(key) - 1);
    buffer_add_text(&kept, text);
    json_t *document = json_loadb(kept.data, kept.size, 0, NULL);
    buffer_free(&kept);
    return document;
}

static void print_table(answer *solved) {
    buffer text = {0};
    answer_take(solved, &text);
    json_t *document = parse_without_paths(buffer_text(&text));
    print_results(document);
    json_decref(document);
    buffer_free(&text);
}

static exit_code solve(invocation *call) {
    bool stats = false;
    fields_bool(&call->query, "stats", &stats);
    spec request;
    answer out = {0};
    bool solved = read_request(call, call->operands[0], true, &request) &&
                  answer_solve(&request, stats, &call->allowed, NULL, &out, &call->error);
    buffer_add_char(&out.text, '\n');
    if (solved && call->json)
        file_write_answer("-", &out, &call->error);
    else if (solved)
        print_table(&out);
    answer_free(&out);
    spec_free(&request);
    return solved ? EXIT_OK : EXIT_BAD_INPUT;
}

const command solve_command = {
    .name = "solve",
    .operands = "[FILE]",
    .summary = "Solve a maze file, or a recipe",
    .help = "Options:\n"
            "  --json                  the answer of /api/v1/solve, with the paths\n"
            "  --stats                 add the maze's statistics\n",
    .tables = {&solving_options, &reading_options, &legend_options, &end_options, &block_options,
               &recipe_options},
    .examples = "  mazecast solve maze.txt --solvers bfs,astar\n"
                "  mazecast solve arena.map --start 1,11 --goal 22,16 --json\n"
                "  mazecast solve --generator prim --seed 7 --solvers astar,astar:weight=2\n",
    .run = solve,
    .max_operands = 1,
};
