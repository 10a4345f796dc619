/* Small mazes that show bugs which random ones almost never do. Constant, so any thread. */
#ifndef COMMON_GRADE_TRAPS_H
#define COMMON_GRADE_TRAPS_H

#include "common/logs/log.h"

/* For maze_of_pattern. It is set if the assignment has these moves and algorithm, and costs if the
 * trap needs them. */
typedef struct {
    search_kind kind;
    unsigned moves;
    bool needs_costs;
    unsigned turn;
    const char *pattern;
} trap;

extern const trap traps[]; /* ends with a NULL pattern */

#endif
