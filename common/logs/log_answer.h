/* The answer of a log that has no heading for it: the cells under a line that speaks of a path or,
 * where an answer is required, what the program prints last. Private to this folder. */
#ifndef COMMON_LOGS_LOG_ANSWER_H
#define COMMON_LOGS_LOG_ANSWER_H

#include "common/logs/wordings.h"

/* For a log with expansions and no path. `others` are its wordings, once settled, and
 * `path_mention` is the last line that spoke of a path, or 0. Overwrites the text, which is NULL
 * unless an answer is required. */
void log_find_answer(search_log *log, char *text, wording_list *others, uint32_t path_mention);

#endif
