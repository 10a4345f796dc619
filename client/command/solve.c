#include "client/command/command.h"
#include "client/command/results.h"
#include "common/api/documents.h"

#include <stdio.h>
#include <string.h>

/* A path can hold millions of cells, which the table does not show and need not parse. The key
 * cannot occur inside a string, where its quotes would be escaped. */
static void empty_paths(buffer *answer) {
    static const char key[] = "\"path\":[[";
    const char *read = buffer_text(answer);
    char *write = answer->data;
    for (const char *path; (path = strstr(read, key)); read = strstr(path, "]]") + 1) {
        size_t kept = (size_t)(path - read) + strlen(key) - 1;
        write = (char *)memmove(write, read, kept) + kept;
    }
    size_t rest = strlen(read);
    memmove(write, read, rest);
    answer->size = (size_t)(write - answer->data) + rest;
}

static exit_code solve(invocation *call) {
    bool stats = false;
    fields_bool(&call->query, "stats", &stats);
    spec request;
    buffer answer = {0};
    bool solved = read_request(call, call->operands[0], true, &request) &&
                  document_solve(&request, stats, &call->allowed, NULL, &answer, &call->error);
    if (solved && call->json) {
        puts(buffer_text(&answer));
    } else if (solved) {
        empty_paths(&answer);
        json_t *document = json_loadb(answer.data, answer.size, 0, NULL);
        print_results(document);
        json_decref(document);
    }
    buffer_free(&answer);
    spec_free(&request);
    return solved ? EXIT_OK : EXIT_BAD_INPUT;
}

const command solve_command = {
    .name = "solve",
    .operands = "[FILE]",
    .summary = "Solve a maze file, or a recipe",
    .help = "Options:\n"
            "  --json                  the answer of /api/v1/solve, with the paths\n"
            "  --stats                 add the maze's statistics\n\n" SOLVER_HELP "\n" MAZE_HELP
            "\n" RECIPE_HELP "\n"
            "Examples:\n"
            "  mazecast solve maze.txt --solvers bfs,astar\n"
            "  mazecast solve arena.map --start 1,11 --goal 22,16 --json\n"
            "  mazecast solve --generator prim --seed 7 --solvers astar,astar:weight=2\n",
    .run = solve,
    .max_operands = 1,
};
