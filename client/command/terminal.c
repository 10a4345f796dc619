#include "client/command/terminal.h"

#include "common/base/memory.h"
#include "common/base/problem.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#define PROGRESS_DELAY_SECONDS 0.3
#define PROGRESS_PERIOD_SECONDS 0.1

bool terminal_is_smart(FILE *stream) {
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}

bool terminal_has_colour(void) {
    const char *no_colour = getenv("NO_COLOR");
    return terminal_is_smart(stdout) && !(no_colour && *no_colour);
}

bool terminal_has_unicode(void) {
    static const char *const names[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *locale = getenv(names[i]);
        if (locale && *locale) return strcasestr(locale, "UTF-8") || strcasestr(locale, "UTF8");
    }
    return false;
}

terminal_size terminal_size_of(FILE *stream) {
    struct winsize size;
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0 || !size.ws_col || !size.ws_row)
        return (terminal_size){80, 24};
    return (terminal_size){size.ws_col, size.ws_row};
}

void print_safely(const char *text) {
    char *copy = xstrdup(text);
    text_make_printable(copy);
    fputs(copy, stdout);
    free(copy);
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void progress_update(progress *bar, uint64_t done, uint64_t total) {
    double now = seconds_now();
    if (bar->due == 0) bar->due = now + PROGRESS_DELAY_SECONDS;
    if (now < bar->due || !total) return;
    bar->due = now + PROGRESS_PERIOD_SECONDS;
    if (!terminal_is_smart(stderr)) return;

    static const char full[] = "##############################";
    int width = sizeof full - 1, filled = (int)(LESSER(done, total) * (uint64_t)width / total);
    char line[128];
    snprintf(line, sizeof line, "[%-*.*s] %" PRIu64 "/%" PRIu64 " %s", width, filled, full, done,
             total, bar->unit);
    fprintf(stderr, "\r%.*s\033[K", (int)terminal_size_of(stderr).columns - 1, line);
    bar->showing = true;
}

void progress_erase(progress *bar) {
    if (bar->showing) fputs("\r\033[K", stderr);
    bar->showing = false;
}
