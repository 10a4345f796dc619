/* Faults of the printing, which must not be charged to the search. Private to this folder. */
#ifndef COMMON_CHECK_LACKS_H
#define COMMON_CHECK_LACKS_H

#include "common/check/judge.h"

/* In any convention. */
bool begins_at_start(const maze *grid, const search_log *log);

/* Whether the log has both expansions and an answer. */
finding judge_completeness(trial *given);

/* Replaces a mistake that more likely lies in the reading than in the search, and says whether
 * it did. */
bool excuse_misreading(const trial *given, bool is_explained, finding *found);

#endif
