/* Many starts and goals on one maze, in one request. Starts as {0}; the owner calls pairs_free.
 * One thread at a time. */
#ifndef COMMON_API_PAIRS_H
#define COMMON_API_PAIRS_H

#include "common/base/answer.h"
#include "common/spec/spec.h"

/* Pairs times solvers. */
enum { MAX_PAIR_SEARCHES = 10000 };

typedef struct {
    maze_ends *all;
    uint32_t count;
    bool without_paths;
} pair_list;

/* `listed` is a body's `pairs`, or a query's `pair`: each item is {"start", "goal" or "goals"},
 * [start, goal] or "x,y,x,y". */
bool pairs_read(pair_list *pairs, json_t *listed, const spec *request, problem *error);
void pairs_free(pair_list *pairs);

/* Builds the maze, checks every pair and then appends {"maze": …, "pairs": […]}. */
bool answer_pairs(const spec *request, const pair_list *pairs, bool with_stats,
                  const limits *allowed, solver_memory *memory, answer *out, problem *error);

#endif
