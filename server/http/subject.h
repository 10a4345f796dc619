/* Gets what a request is about: its spec, maze, run or trace. Each of these moves the exchange to a
 * heavy worker if that is where the work belongs, and then fails; see exchange.h. */
#ifndef SERVER_HTTP_SUBJECT_H
#define SERVER_HTTP_SUBJECT_H

#include "server/http/exchange.h"

/* Work within these takes a few milliseconds. */
enum {
    LIGHT_CELLS = 128 * 128,
    LIGHT_PIXELS = 16 * LIGHT_CELLS,
    LIGHT_GOALS = 8,
    LIGHT_WORK = 400000
};

/* The server's limits on a heavy worker; elsewhere no more than is light. */
limits subject_limits(const exchange *call);

/* For a failure under subject_limits, which a heavy worker might not meet. Returns false. */
bool subject_failed(exchange *call);

/* Whether the body may be parsed, and on this thread. */
bool subject_may_parse(exchange *call);

/* As spec_read and spec_read_maze, on the query and the body. Call spec_free either way. */
bool subject_read(exchange *call, spec *request, json_t **rest);
bool subject_read_maze(exchange *call, spec *request, json_t **rest);

/* Loads the stored maze that the spec names, if any. */
bool subject_load(exchange *call, spec *request);

/* Whether a loaded spec is worth trying as light work. */
bool subject_is_small(const spec *request);

/* Each returns a reference that the caller releases, or NULL. */
maze *subject_stored_maze(exchange *call, const char *id);
maze *subject_maze(exchange *call, spec *request);
trace *subject_trace(exchange *call, spec *request);
trace *subject_run_trace(exchange *call, const run_record *run);
/* That of the run named in the path. */
trace *subject_named_trace(exchange *call);

#endif
