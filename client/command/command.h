/* The subcommands of `mazecast`, and what they share. One thread. */
#ifndef CLIENT_COMMAND_COMMAND_H
#define CLIENT_COMMAND_COMMAND_H

#include "common/base/buffer.h"
#include "common/formats/format.h"
#include "common/spec/options.h"
#include "common/spec/spec.h"

typedef enum {
    EXIT_OK = 0,
    EXIT_WRONG = 1,       /* a scenario or a checked search is wrong */
    EXIT_BAD_INPUT = 2,   /* options or files */
    EXIT_UNAVAILABLE = 3, /* the server cannot be used, or the output cannot be written */
} exit_code;

typedef struct {
    fields query;                /* its faults go to `error` */
    const char *const *operands; /* end with NULL */
    size_t operand_count;
    size_t after_dashes; /* how many of the operands came after `--` */
    const char *output;  /* or NULL */
    bool json;
    limits allowed;
    problem error; /* printed, if it is set when the subcommand returns */
} invocation;

typedef struct {
    const char *name, *operands, *summary;
    const char *help;              /* what comes before the tables' options */
    const option_table *tables[8]; /* end with NULL */
    const char *examples;
    exit_code (*run)(invocation *call);
    size_t min_operands, max_operands;
    bool uses_server, takes_output;
} command;

extern const command algorithms_command, check_command, compare_command, convert_command,
    generate_command, grade_command, book_command, mouse_command, scen_command, share_command,
    solve_command, watch_command;

/* Sets the error and returns EXIT_BAD_INPUT. */
__attribute__((format(printf, 2, 3))) exit_code refuse(invocation *call, const char *format, ...);

/* Reads the maze in a file, or with `path` NULL the recipe in the options. Finishes the query, so
 * read other options first. The caller calls spec_free either way. */
bool read_request(invocation *call, const char *path, bool with_solvers, spec *request);

/* The request's maze, which the caller releases; or NULL. */
maze *build_maze(invocation *call, const spec *request);

#endif
