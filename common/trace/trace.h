/* All the steps for a maze and its solvers: the generation, then the race. A trace never changes
 * once built, so any thread may read, retain and release it. */
#ifndef COMMON_TRACE_TRACE_H
#define COMMON_TRACE_TRACE_H

#include "common/events/state.h"
#include "common/spec/spec.h"

enum { TRACE_ID_SIZE = 33 };

typedef struct {
    sink steps;
    solution result;
} trace_lane;

typedef struct {
    char id[TRACE_ID_SIZE]; /* a hash of all that a viewer's state depends on */
    maze *maze;             /* as the race finds it */
    maze *first_maze;       /* what position 0 shows, or NULL for the blank state */
    sink generation;
    trace_lane lanes[MAX_LANES];
    uint32_t lane_count;
    uint32_t step_count;
    double default_speed; /* steps a second that suit its length */
    char *description;    /* JSON: the members of `hello` from `trace` on, as an object */
    state **keyframes;
    uint32_t keyframe_count;
    size_t bytes; /* of memory held */
    atomic_uint references;
} trace;

/* Keeps no pointer into the spec. `allowed->trace_events` is the event budget. */
trace *trace_build(const spec *request, const limits *allowed, problem *error);
trace *trace_retain(trace *steps);
void trace_release(trace *steps); /* accepts NULL */

/* The events of steps [from, to) on one track: 0 is the generation, and n + 1 is lane n. */
event_span trace_events(const trace *steps, uint32_t track, uint32_t from, uint32_t to);

/* The number of events in steps [from, to), in constant time. */
uint64_t trace_event_count(const trace *steps, uint32_t from, uint32_t to);

/* The state after `position` steps, rebuilt from a keyframe. Release it with free(). */
state *trace_state_at(const trace *steps, uint32_t position);

/* Applies steps until the state is at `position`, which must not lie behind it. */
void trace_advance(const trace *steps, state *view, uint32_t position);

/* The position just after a lane first expands a cell, or 0 if it never does. Reads the lane. */
uint32_t trace_find_expansion(const trace *steps, uint32_t lane, cell at);

#endif
