/* Steps are written directly: jansson would take some thirty times as long. */
#include "common/trace/encode.h"

#include "common/base/digits.h"
#include "common/base/memory.h"
#include "common/base/version.h"

enum { EVENT_MAX_BYTES = 120, STEPS_WRAPPING_BYTES = 80, STEP_WRAPPING_BYTES = 3 };

_Static_assert(MAX_LANES *SINK_STEP_EVENTS *EVENT_MAX_BYTES + 1024 <= MESSAGE_MAX_BYTES,
               "one step must fit in a message");

void encode_hello(const trace *steps, const char *run_id, buffer *out) {
    buffer_open_json(out, json_pack("{ss si ss*}", "type", "hello", "protocol", PROTOCOL_VERSION,
                                    "run", run_id));
    buffer_add_char(out, ',');
    buffer_add_text(out, steps->description + 1);
}

static inline char *put_name(char *out, const char *name) {
    *out++ = '"';
    while (*name)
        *out++ = *name++;
    *out++ = '"';
    return out;
}

static inline char *put_cell(char *out, const maze *grid, cell at) {
    return put_pair(out, maze_x(grid, at), maze_y(grid, at));
}

static inline char *put_search_values(char *out, const maze *grid, event happened) {
    if (happened.value != NO_CELL && happened.op != OP_ESTIMATE)
        out = put_cell(PUT_LITERAL(out, ",\"parent\":"), grid, happened.value);
    if (happened.g != NO_AMOUNT) out = put_hundredths(PUT_LITERAL(out, ",\"g\":"), happened.g);
    if (happened.h != NO_AMOUNT) out = put_hundredths(PUT_LITERAL(out, ",\"h\":"), happened.h);
    return happened.backward ? PUT_LITERAL(out, ",\"backward\":true") : out;
}

static inline char *put_details(char *out, const maze *grid, event happened) {
    switch (happened.op) {
    case OP_REACH:
    case OP_EXPAND:
    case OP_ESTIMATE:
        return put_search_values(out, grid, happened);
    case OP_CARVE:
    case OP_WALL:
    case OP_CLEAR:
    case OP_ROOM:
    case OP_FOCUS:
    case OP_SCAN:
    case OP_PATH:
        if (happened.value == NO_CELL) return out;
        return put_cell(PUT_LITERAL(out, ",\"to\":"), grid, happened.value);
    case OP_TERRAIN:
        return put_number(PUT_LITERAL(out, ",\"cost\":"), happened.value);
    case OP_MARK:
        return put_name(PUT_LITERAL(out, ",\"mark\":"), cell_mark_names[happened.value]);
    case OP_SET:
        return put_number(PUT_LITERAL(out, ",\"set\":"), happened.value);
    case OP_BOUND:
        if (happened.g == NO_AMOUNT) return out;
        return put_hundredths(PUT_LITERAL(out, ",\"bound\":"), happened.g);
    case OP_DONE:
        out = put_name(PUT_LITERAL(out, ",\"status\":"), solve_status_names[happened.value]);
        if (happened.g == NO_AMOUNT) return out;
        return put_hundredths(PUT_LITERAL(out, ",\"cost\":"), happened.g);
    default:
        return out;
    }
}

static char *put_event(char *out, const maze *grid, event happened) {
    out = put_name(PUT_LITERAL(out, "{\"op\":"), event_op_names[happened.op]);
    if (happened.op >= OP_REACH) out = put_number(PUT_LITERAL(out, ",\"lane\":"), happened.lane);
    if (happened.at != NO_CELL) out = put_cell(PUT_LITERAL(out, ",\"at\":"), grid, happened.at);
    return PUT_LITERAL(put_details(out, grid, happened), "},");
}

void encode_step(const trace *steps, uint32_t step, buffer *out) {
    bool is_building = step < steps->generation.step_count;
    buffer_add_char(out, '[');
    for (uint32_t track = !is_building; track <= (is_building ? 0 : steps->lane_count); track++) {
        event_span span = trace_events(steps, track, step, step + 1);
        char *end = buffer_reserve(out, (size_t)(span.end - span.next) * EVENT_MAX_BYTES);
        for (; span.next < span.end; span.next++)
            end = put_event(end, steps->maze, *span.next);
        out->size = (size_t)(end - out->data);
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
