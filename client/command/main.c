#include "client/command/arguments.h"
#include "client/command/command.h"
#include "client/command/help.h"
#include "common/base/memory.h"
#include "common/base/version.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static const command *const commands[] = {
    &generate_command, &solve_command, &convert_command, &compare_command,
    &scen_command,     &check_command, &grade_command,   &book_command,
    &mouse_command,    &share_command, &watch_command,   &algorithms_command,
};

static void print_overview(FILE *out) {
    fputs("Usage: mazecast COMMAND [OPERAND...] [OPTION...]\n"
          "Make, solve, convert and watch mazes. Only share and watch need a server.\n\n"
          "Commands:\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "  %-12s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\nExamples:\n"
          "  mazecast generate --generator wilson --seed 7 -o maze.svg\n"
          "  mazecast solve --width 100 --height 100 --loops 0.2 --solvers dfs,bfs,astar\n"
          "  mazecast share maze.txt --solvers bfs,astar\n"
          "  mazecast watch http://127.0.0.1:8080/r/ID\n\n"
          "`mazecast COMMAND --help` lists a command's options; `mazecast --version` gives the\n"
          "release. A file named - is standard input or output.\n\n"
          "Exit status: 0 done, 1 a scenario, a search or a mouse has failed, 2 bad options or\n"
          "files, 3 the server cannot be used or the output cannot be written.\n",
          out);
}

static const command *command_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(commands[i]->name, name) == 0) return commands[i];
    return NULL;
}

static void read_limit(fields *query, const char *name, double max, uint64_t *limit) {
    double value;
    if (fields_number(query, name, 1, max, &value)) *limit = (uint64_t)value;
}

static exit_code invoke(const command *chosen, const arguments *parsed, invocation *call) {
    call->query = fields_of(parsed->options, "option", &call->error);
    call->operands = parsed->operands;
    call->operand_count = parsed->operand_count;
    call->after_dashes = parsed->after_dashes;
    call->output = parsed->output;
    if (call->output && !chosen->takes_output)
        return refuse(call, "%s has no --output: redirect it with >", chosen->name);
    if (call->operand_count < chosen->min_operands)
        return refuse(call, "%s needs %s: see `mazecast %s --help`", chosen->name, chosen->operands,
                      chosen->name);
    if (call->operand_count > chosen->max_operands)
        return refuse(call, "unexpected \"%.60s\": see `mazecast %s --help`",
                      call->operands[chosen->max_operands], chosen->name);
    fields_bool(&call->query, "json", &call->json);
    if (!chosen->uses_server) {
        read_limit(&call->query, "max_cells", MAZE_MAX_CELLS, &call->allowed.cells);
        read_limit(&call->query, "max_pixels", 1e9, &call->allowed.pixels);
        read_limit(&call->query, "max_work", 1e15, &call->allowed.work);
    }
    return call->query.failed ? EXIT_BAD_INPUT : chosen->run(call);
}

/* The list of valid names comes from common/, which spells them as a query does. */
static void print_problem(problem *error) {
    if (strncmp(error->detail, "unknown option", strlen("unknown option")) == 0)
        for (char *underscore = error->detail; (underscore = strchr(underscore, '_'));)
            *underscore = '-';
    fprintf(stderr, "mazecast: %s\n", error->detail);
}

static exit_code run(const command *chosen, int count, char **words, bool wants_help) {
    invocation call = {.allowed = LIMITS_DEFAULT};
    arguments parsed;
    bool valid = arguments_parse(&parsed, chosen->tables, count, words, &call.error);
    exit_code code = EXIT_OK;
    if (wants_help || parsed.wants_help) {
        print_help(chosen);
    } else {
        code = valid ? invoke(chosen, &parsed, &call) : EXIT_BAD_INPUT;
        if (call.error.kind) print_problem(&call.error);
    }
    arguments_free(&parsed);
    return code;
}

static exit_code dispatch(int count, char **words) {
    if (count == 0) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("mazecast " PRODUCT_VERSION);
        return EXIT_OK;
    }
    bool wants_help =
        !strcmp(words[0], "help") || !strcmp(words[0], "--help") || !strcmp(words[0], "-h");
    if (wants_help && count == 1) {
        print_overview(stdout);
        return EXIT_OK;
    }
    char *name = words[wants_help];
    const command *chosen = command_named(name);
    if (chosen) return run(chosen, count - 1, words + 1, wants_help);
    text_make_printable(name);
    fprintf(stderr, "mazecast: unknown command \"%.60s\"; valid:", name);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stderr, "%s %s", i ? "," : "", commands[i]->name);
    fputc('\n', stderr);
    return EXIT_BAD_INPUT;
}

int main(int argc, char **argv) {
    /* A closed pipe ends us quietly, even if our parent ignores the signal. */
    signal(SIGPIPE, SIG_DFL);
    exit_code code = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) == 0 && !ferror(stdout)) return code;
    fprintf(stderr, "mazecast: cannot write the output: %s\n", strerror(errno));
    return EXIT_UNAVAILABLE;
}
