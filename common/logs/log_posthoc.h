/* Turns the events of a Posthoc trace into a log, whether they came as JSON or YAML. Private to
 * this folder. */
#ifndef COMMON_LOGS_LOG_POSTHOC_H
#define COMMON_LOGS_LOG_POSTHOC_H

#include "common/logs/readers.h"

/* The texts are borrowed. What the event lacks is NULL, NaN or 0. */
typedef struct {
    const char *type, *id, *parent_id;
    double x, y, g, h, f;
    uint32_t line;
} posthoc_event;

typedef struct {
    search_log *log;
    json_t *places; /* for each id so far, where it is */
    size_t count;
    bool has_expanding; /* until then closing counts, since some programs report only that */
} posthoc_reader;

posthoc_reader posthoc_begin(search_log *log);
bool posthoc_take(posthoc_reader *in, const posthoc_event *happened, problem *error);

/* Frees the reader. Fails if `taken` is false, or if no event was of any use. */
bool posthoc_end(posthoc_reader *in, bool taken, problem *error);

#endif
