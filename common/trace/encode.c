#include "common/trace/encode.h"

#include "common/base/memory.h"
#include "common/base/version.h"
#include "common/events/encoder.h"

enum { STEPS_WRAPPING_BYTES = 80, STEP_WRAPPING_BYTES = 3 };

_Static_assert(MAX_LANES *SINK_STEP_EVENTS *EVENT_MAX_BYTES + 1024 <= MESSAGE_MAX_BYTES,
               "one step must fit in a message");

void encode_hello(const trace *steps, const char *run_id, buffer *out) {
    int protocol = maze_is_square(steps->maze) ? PROTOCOL_VERSION : PROTOCOL_WITH_SHAPES;
    buffer_open_json(
        out, json_pack("{ss si ss*}", "type", "hello", "protocol", protocol, "run", run_id));
    buffer_add_char(out, ',');
    buffer_add_text(out, steps->description + 1);
}

void encode_step(const trace *steps, uint32_t step, buffer *out) {
    bool is_building = step < steps->generation.step_count;
    buffer_add_char(out, '[');
    for (uint32_t track = !is_building; track <= (is_building ? 0 : steps->lane_count); track++) {
        event_span span = trace_events(steps, track, step, step + 1);
        events_encode(span, steps->maze, out);
    }
    if (out->data[out->size - 1] == ',') out->size--;
    buffer_add_char(out, ']');
}

/* The furthest position up to `to` whose steps are sure to fit. */
static uint32_t furthest_that_fits(const trace *steps, uint32_t from, uint32_t to, size_t bytes) {
    uint32_t fits = LESSER(from + 1, to);
    while (fits < to) {
        uint32_t middle = to - (to - fits) / 2;
        uint64_t most = trace_event_count(steps, from, middle) * EVENT_MAX_BYTES +
                        (uint64_t)(middle - from) * STEP_WRAPPING_BYTES + STEPS_WRAPPING_BYTES;
        if (most <= bytes)
            fits = middle;
        else
            to = middle - 1;
    }
    return fits;
}

uint32_t encode_steps(const trace *steps, uint32_t from, uint32_t to, size_t max_bytes,
                      buffer *out) {
    to = furthest_that_fits(steps, from, to, LESSER(max_bytes, MESSAGE_MAX_BYTES));
    buffer_printf(out, "{\"type\":\"steps\",\"from\":%u,\"to\":%u,\"steps\":[", from, to);
    for (uint32_t step = from; step < to; step++) {
        if (step > from) buffer_add_char(out, ',');
        encode_step(steps, step, out);
    }
    buffer_add_text(out, "]}");
    return to;
}
