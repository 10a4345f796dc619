#include "common/check/lacks.h"

#include "common/base/memory.h"

#include <stdlib.h>

#define WHAT_TO_PRINT                                                                              \
    "Print each cell as it is taken out of the queue or stack, the start first, on a line such "   \
    "as (3, 4)."

bool begins_at_start(const maze *grid, const search_log *log) {
    for (unsigned i = 0; i < CONVENTION_COUNT && log->count; i++)
        if (cell_written(grid, convention_numbered(i), log->entries[0].at) == grid->start)
            return true;
    return false;
}

finding judge_completeness(trial *given) {
    if (!given->log->has_entries)
        return finding_of(MISTAKE_MISSING_EXPANSIONS, NO_STEP,
                          "No expansion could be read. " WHAT_TO_PRINT);
    if (given->log->has_path) return (finding){0};
    bool has_none = true_distance(given, given->grid->start) == COST_INFINITE;
    return finding_of(MISTAKE_MISSING_PATH, NO_STEP, "No answer could be read. %s",
                      has_none ? "The goal cannot be reached, so end with the line: no path"
                               : "End with the path, as in path: (0,0) (1,0).");
}

/* A program that prints its path alone, with no word for it, has not searched in that order. */
static bool has_only_a_path(const trial *given) {
    const search_log *log = given->log;
    if (!log->is_lines || log->has_path || !log->count) return false;
    spot *listed = xmalloc(log->count, sizeof *listed);
    for (uint32_t i = 0; i < log->count; i++)
        listed[i] = log->entries[i].at;
    walked_path path = walk_path(given, listed, log->count);
    free(listed);
    free(path.cells);
    return !path.found.mistake && !path.had_waypoints;
}

/* A search, however wrong, goes from its first cell to a neighbour. */
static bool opens_with_jump(const search_log *log) {
    spot a = log->entries[0].at, b = log->entries[1].at;
    return abs(a.x - b.x) > 1 || abs(a.y - b.y) > 1;
}

static bool is_misread(const trial *given, const finding *found) {
    const search_log *log = given->log;
    if (!log->is_lines) return false;
    if (!log->count) return !log->has_path;
    bool is_doubtful = log->is_guess || (log->skipped_lines && !begins_at_start(given->grid, log));
    return is_doubtful && found->step <= 1 && (log->count == 1 || opens_with_jump(log));
}

#define UNREADABLE "The output could not be read as a search"

bool excuse_misreading(const trial *given, bool is_explained, finding *found) {
    const search_log *log = given->log;
    if (log->strict && found->step != NO_STEP && has_only_a_path(given))
        *found = finding_of(MISTAKE_MISSING_EXPANSIONS, NO_STEP,
                            "The only cells that could be read form a path. " WHAT_TO_PRINT
                            " Then print path: and the path.");
    else if (is_explained || !is_misread(given, found))
        return false;
    else if (!log->count)
        *found = finding_of(MISTAKE_UNREADABLE, NO_STEP, UNREADABLE ". " WHAT_TO_PRINT);
    else
        *found = finding_of(MISTAKE_UNREADABLE, NO_STEP,
                            UNREADABLE ": (%d,%d) on line %u was taken for the first expansion, "
                                       "but no search follows. " WHAT_TO_PRINT,
                            XY(log->entries[0].at), log->entries[0].line);
    return true;
}
