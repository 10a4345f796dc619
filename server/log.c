#include "server/log.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { MAX_TEXT = 1024 };

static const char *const level_names[] = {"debug", "info", "warn", "error"};

static atomic_int lowest_level = LEVEL_INFO;

int log_level_named(const char *name) {
    for (int level = LEVEL_DEBUG; level <= LEVEL_ERROR; level++)
        if (strcmp(name, level_names[level]) == 0) return level;
    return -1;
}

void log_set_level(log_level lowest) {
    lowest_level = lowest;
}

bool log_shows(log_level level) {
    return (int)level >= lowest_level;
}

/* Keeps printable ASCII only: terminals and log readers also act on some other characters. */
static void make_printable(char *text) {
    for (; *text; text++)
        if (*text < ' ' || *text > '~') *text = '?';
}

void log_line(log_level level, const char *format, ...) {
    if (!log_shows(level)) return;

    char text[MAX_TEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    make_printable(text);

    struct timespec now;
    struct tm parts;
    char moment[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(moment, sizeof moment, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &parts));
    fprintf(stderr, "%s.%03ldZ %s %s\n", moment, now.tv_nsec / 1000000, level_names[level], text);
}
