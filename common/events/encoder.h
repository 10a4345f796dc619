/* Writes events as JSON, directly: docs/performance.md has the gain over jansson. Any thread. */
#ifndef COMMON_EVENTS_ENCODER_H
#define COMMON_EVENTS_ENCODER_H

#include "common/base/buffer.h"
#include "common/events/event.h"

enum { EVENT_MAX_BYTES = 120 };

/* Appends an object and a comma for each. */
void events_encode(event_span events, const maze *grid, buffer *out);

#endif
