/* The most memory that work can take, told before it is done. tests/bench/worst.js holds these
 * figures against the real ones. Any thread. */
#ifndef SERVER_FOOTPRINT_H
#define SERVER_FOOTPRINT_H

#include "common/spec/spec.h"
#include "server/settings.h"

enum {
    BYTES_PER_CELL = 40,        /* made, solved or written */
    BYTES_PER_LOADED_CELL = 12, /* beside its document */
    BYTES_PER_PIXEL = 4,
    BYTES_PER_LOG_BYTE = 18, /* "0,0\n" becomes an entry, and the text is kept */
    BYTES_PER_EVENT = 30,    /* while a trace is built */
    BYTES_PER_KEPT_EVENT = 24,
};

/* Of jansson's values for this text. */
uint64_t footprint_of_json(const char *text, size_t size);

/* Of building a loaded spec's maze, and running its solvers on that many pairs of ends for up to
 * `work` events. */
uint64_t footprint_of_spec(const spec *request, uint64_t pairs, uint64_t work);

/* Fails with CODE_OVER_LIMIT unless the memory for work could hold that much. */
bool footprint_check(const settings *flags, uint64_t bytes, const char *what, problem *error);

#endif
