/* The subcommands of `mazecast`, and what they share. One thread. */
#ifndef CLIENT_COMMAND_COMMAND_H
#define CLIENT_COMMAND_COMMAND_H

#include "common/base/buffer.h"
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
    const char *output; /* or NULL */
    bool json;
    limits allowed;
    problem error; /* printed, if it is set when the subcommand returns */
} invocation;

typedef struct {
    const char *name, *operands, *summary, *help;
    exit_code (*run)(invocation *call);
    size_t min_operands, max_operands;
    bool uses_server, takes_output;
} command;

extern const command algorithms_command, check_command, compare_command, convert_command,
    generate_command, scen_command, share_command, solve_command, watch_command;

/* Sets the error and returns EXIT_BAD_INPUT. */
__attribute__((format(printf, 2, 3))) exit_code refuse(invocation *call, const char *format, ...);

/* Reads the maze in a file, or with `path` NULL the recipe in the options. Finishes the query, so
 * read other options first. The caller calls spec_free either way. */
bool read_request(invocation *call, const char *path, bool with_solvers, spec *request);

/* The request's maze, which the caller releases; or NULL. */
maze *build_maze(invocation *call, const spec *request);

#define RECIPE_HELP                                                                                \
    "Recipe:\n"                                                                                    \
    "  --generator NAME        backtracker by default; see `mazecast algorithms`\n"                \
    "  --width N, --height N   20 by default\n"                                                    \
    "  --seed TEXT             drawn at random by default\n"                                       \
    "  --loops 0..1            the share of dead ends to open\n"                                   \
    "  --terrain 0..1          the share of costlier ground\n"                                     \
    "  --rooms N               with --room-min N, --room-max N\n"                                  \
    "  --loot N                or --loot-density 0..1; --loot-in anywhere|rooms|dead-ends\n"       \
    "  --edits TEXT            such as 'wall:3,4,e;cost:5,5,9'\n"
#define MAZE_HELP                                                                                  \
    "Maze:\n"                                                                                      \
    "  --start X,Y             from 0, with the origin at the top left\n"                          \
    "  --goal X,Y              may repeat\n"                                                       \
    "  --moves 4|8\n"                                                                              \
    "  --input-format NAME     when the file's content leaves a doubt\n"
#define SOLVER_HELP                                                                                \
    "Solvers:\n"                                                                                   \
    "  --solvers LIST          such as bfs,astar:weight=2; see `mazecast algorithms`\n"            \
    "  --heuristic NAME, --weight N, --ties RULE, --hand left|right, --solver-seed TEXT\n"         \
    "                          for each solver that takes them\n"

#endif
