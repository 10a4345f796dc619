/* One-line logs on standard error. Control characters are replaced, so users' text cannot forge a
 * line. Any thread. */
#ifndef SERVER_LOG_H
#define SERVER_LOG_H

#include <stdbool.h>

typedef enum { LEVEL_DEBUG, LEVEL_INFO, LEVEL_WARN, LEVEL_ERROR } log_level;

int log_level_named(const char *name); /* or -1 */
void log_set_level(log_level lowest);
bool log_shows(log_level level);
__attribute__((format(printf, 2, 3))) void log_line(log_level level, const char *format, ...);

#endif
