/* Where an answer is required and no line announced one, what a program prints last is meant as
 * one. Private to this folder. */
#ifndef COMMON_LOGS_LOG_ANSWER_H
#define COMMON_LOGS_LOG_ANSWER_H

#include "common/logs/wordings.h"

/* For a log with expansions and no path. `others` are its wordings, once settled, and
 * `path_mention` is the last line that spoke of a path, or 0. Overwrites the text. */
void log_find_answer(search_log *log, char *text, wording_list *others, uint32_t path_mention);

#endif
