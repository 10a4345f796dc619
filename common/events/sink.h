/* Records what one generator or solver does, as events grouped into steps.
 * Starts as {.lane, .limit}; the owner calls sink_free. One thread while it is written. */
#ifndef COMMON_EVENTS_SINK_H
#define COMMON_EVENTS_SINK_H

#include "common/events/event.h"

/* A longer step is split, so that one step of every lane always fits in a stream message. */
enum { SINK_STEP_EVENTS = 512, SINK_MAX_PHASES = 8 };

typedef struct {
    const char *name;
    uint32_t from, to; /* positions */
} phase;

typedef struct {
    uint8_t lane;
    uint64_t limit; /* events; more are dropped, and set `overflowed` */
    bool overflowed;
    event *events;
    uint32_t *step_ends; /* for each step, the index after its last event */
    uint32_t event_count, event_capacity, step_count, step_capacity;
    phase phases[SINK_MAX_PHASES];
    uint32_t phase_count;
} sink;

/* Fills in the event's lane. */
void sink_add(sink *out, event happened);

/* Does nothing if the step has no event. */
void sink_end_step(sink *out);

/* Names the steps since the last phase, if there are any. `name` must be static. */
void sink_end_phase(sink *out, const char *name);

/* Gives back unused capacity. */
void sink_trim(sink *out);
void sink_free(sink *out);

/* The index of the first event of a step; past the last step, the number of events. */
static inline uint32_t sink_step_start(const sink *recorded, uint32_t step) {
    if (step > recorded->step_count) step = recorded->step_count;
    return step ? recorded->step_ends[step - 1] : 0;
}

#endif
