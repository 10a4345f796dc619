/* What the terminal can do, and a progress bar on it. One thread. */
#ifndef CLIENT_COMMAND_TERMINAL_H
#define CLIENT_COMMAND_TERMINAL_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    uint32_t columns, rows;
} terminal_size;

/* Whether the stream is a terminal that obeys escape sequences. */
bool terminal_is_smart(FILE *stream);

/* The same for standard output, unless NO_COLOR is set. */
bool terminal_has_colour(void);

/* Whether the user's locale is UTF-8. */
bool terminal_has_unicode(void);

/* 80 by 24 if it is not known. */
terminal_size terminal_size_of(FILE *stream);

/* Prints text from a file or a server on standard output, without its control characters. */
void print_safely(const char *text);

double seconds_now(void);

/* A bar on standard error, if that is a terminal, which appears once the work has taken a moment.
 * Starts as {.unit}. */
typedef struct {
    const char *unit;
    double due;
    bool showing;
} progress;

void progress_update(progress *bar, uint64_t done, uint64_t total);

/* Call before printing anything else, and at the end. */
void progress_erase(progress *bar);

#endif
