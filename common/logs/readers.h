/* The readers that fill in a search_log. Private to this folder; one thread at a time. */
#ifndef COMMON_LOGS_READERS_H
#define COMMON_LOGS_READERS_H

#include "common/logs/log.h"

log_entry log_entry_blank(void);
void log_add_entry(search_log *log, log_entry entry);
void log_skip_lines(search_log *log, uint32_t first, uint32_t count);
void log_add_unknown_key(search_log *log, const char *key);

/* Fails unless both are whole numbers of a sane size. */
bool spot_from_numbers(double x, double y, spot *at);

/* Each appends to the log. Either list may be NULL. */
bool log_read_lists(search_log *log, json_t *expanded, json_t *path, problem *error);
bool log_read_posthoc(search_log *log, json_t *events, problem *error);
bool log_read_yaml(search_log *log, const char *text, const limits *allowed, problem *error);
bool log_read_lines(search_log *log, char *text, problem *error); /* overwrites the text */

/* Returns whether the line is such as "path: north, east". If so it replaces the path, or with
 * `goes_on` adds to one that came as moves. */
bool log_read_moves(search_log *log, const char *line, bool goes_on);

/* Whether a line of the text opens the events of a Posthoc trace in YAML. */
bool log_is_yaml(const char *text);

#endif
