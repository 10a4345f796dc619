#include "common/events/sink.h"

#include "common/base/memory.h"

#include <assert.h>
#include <stdlib.h>

void sink_add(sink *out, event happened) {
    if (out->event_count >= out->limit) {
        out->overflowed = true;
        return;
    }
    if (out->event_count - sink_step_start(out, out->step_count) == SINK_STEP_EVENTS)
        sink_end_step(out);
    GROW(out->events, out->event_capacity, out->event_count + 1);
    happened.lane = out->lane;
    out->events[out->event_count++] = happened;
}

void sink_end_step(sink *out) {
    if (out->event_count == sink_step_start(out, out->step_count)) return;
    GROW(out->step_ends, out->step_capacity, out->step_count + 1);
    out->step_ends[out->step_count++] = out->event_count;
}

void sink_end_phase(sink *out, const char *name) {
    sink_end_step(out);
    uint32_t from = out->phase_count ? out->phases[out->phase_count - 1].to : 0;
    if (from == out->step_count) return;
    assert(out->phase_count < SINK_MAX_PHASES);
    out->phases[out->phase_count++] = (phase){name, from, out->step_count};
}

void sink_trim(sink *out) {
    out->event_capacity = out->event_count;
    out->step_capacity = out->step_count;
    out->events = xrealloc(out->events, out->event_capacity, sizeof *out->events);
    out->step_ends = xrealloc(out->step_ends, out->step_capacity, sizeof *out->step_ends);
}

void sink_free(sink *out) {
    free(out->events);
    free(out->step_ends);
    *out = (sink){0};
}
