/* Judges a search that a user's own program made. A log never changes once read, so any thread may
 * use it. */
#ifndef COMMON_CHECK_CHECK_H
#define COMMON_CHECK_CHECK_H

#include "common/base/fields.h"
#include "common/base/limits.h"
#include "common/solvers/solver.h"

typedef struct search_log search_log;

/* Reads `algorithm`, `heuristic`, `weight`, `title`, and either `expanded` and `path` or `log`
 * (the text of a log file). NULL on a fault, which stays in `from`. Does not call fields_finish. */
search_log *search_log_read(fields *from, const limits *allowed);
void search_log_free(search_log *log); /* accepts NULL */

/* A new object that search_log_read turns back into the log; without `entries`, just the
 * algorithm, its options and the title. */
json_t *search_log_to_json(const search_log *log, bool entries);

/* The verdict, a new object: `ok`, and otherwise `problem`, `detail`, and where they apply `step`
 * and `cells` (the cell at fault first). */
json_t *check_search(const maze *grid, const search_log *log);

/* Plays the log as a lane: one step for each entry, then solution_record. Safe for any log,
 * however wrong, and stops as gave_up after `budget` events. `out` may be NULL. */
solution search_log_replay(const search_log *log, const maze *grid, uint64_t budget, sink *out);

#endif
