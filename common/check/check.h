/* Judges a search that a user's own program made. Any thread. */
#ifndef COMMON_CHECK_CHECK_H
#define COMMON_CHECK_CHECK_H

#include "common/logs/log.h"

/* The verdict, a new object: `ok`, and otherwise `problem`, `detail`, and where they apply `step`
 * and `cells` (the cell at mistake first). */
json_t *check_search(const maze *grid, const search_log *log);

/* The log in the reading that the verdict speaks of, for the caller to free; or NULL if that is the
 * log as it stands. */
search_log *search_log_as_judged(const search_log *log, const maze *grid);

/* How a `detail` begins its last sentence, if that names a misunderstanding that explains the log.
 */
#define GUESS_OPENING " The whole log fits "

/* Plays the log as a lane: one step for each entry, then solution_record. Safe for any log,
 * however wrong, and stops as gave_up after `budget` events. `out` may be NULL. */
solution search_log_replay(const search_log *log, const maze *grid, uint64_t budget, sink *out);

#endif
