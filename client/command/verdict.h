/* What `check` and `grade` share: their options, and the checker's verdict in words. One thread. */
#ifndef CLIENT_COMMAND_VERDICT_H
#define CLIENT_COMMAND_VERDICT_H

#include "common/base/buffer.h"
#include "common/base/option.h"
#include "common/logs/log.h"

#define CLAIMS_HELP                                                                                \
    "  --algorithm NAME        bfs, dfs, dijkstra (or ucs), astar or greedy\n"                     \
    "  --heuristic NAME, --weight N        as the search uses them\n"

extern const option_table judging_options;

/* A new object with the options that describe the user's search. Faults stay in `query`. */
json_t *read_claims(fields *query, const limits *allowed, search_kind *kind);

/* Each appends printable lines: a line for each note, and for a verdict its code and sentence
 * first. */
void describe_verdict(const json_t *verdict, buffer *out);
void describe_notes(const json_t *verdict, buffer *out);

/* Prints the notes as one CSV field. */
void csv_print_notes(const json_t *verdict);

#endif
