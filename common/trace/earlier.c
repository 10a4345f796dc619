#include "common/trace/earlier.h"

#include "common/base/memory.h"
#include "common/events/encoder.h"

#include <stdlib.h>

/* What an event sets in its cell. */
enum { STANDING = 1, ESTIMATE = 2 };

static uint8_t effect_of(event happened) {
    switch (happened.op) {
    case OP_REACH:
    case OP_EXPAND:
    case OP_DROP:
    case OP_FORGET:
        return STANDING;
    case OP_ESTIMATE:
        return ESTIMATE;
    default:
        return 0;
    }
}

/* Reads the lane backwards, until it has met all that the step overwrote. `wanted` has an entry
 * for each cell, and is all 0 before and after. */
static void encode_lane(const trace *steps, const event *first, event_span step, uint8_t *wanted,
                        buffer *out) {
    uint32_t missing = 0;
    bool wants_head = false;
    for (const event *it = step.next; it < step.end; it++) {
        uint8_t effect = effect_of(*it);
        if (!effect || wanted[it->at] & effect) continue;
        wanted[it->at] |= effect;
        missing++;
        wants_head |= it->op == OP_EXPAND;
    }
    for (const event *it = step.next; it > first && (missing || wants_head);) {
        uint8_t effect = effect_of(*--it);
        if (!effect) continue;
        bool overwritten = wanted[it->at] & effect, was_head = wants_head && it->op == OP_EXPAND;
        if (overwritten || was_head) events_encode((event_span){it, it + 1}, steps->maze, out);
        wanted[it->at] &= ~effect;
        missing -= overwritten;
        wants_head &= !was_head;
    }
    for (const event *it = step.next; it < step.end; it++)
        if (effect_of(*it)) wanted[it->at] = 0;
}

void encode_earlier(const trace *steps, uint32_t step, buffer *out) {
    if (step < steps->generation.step_count) return;
    uint8_t *wanted = xcalloc(steps->maze->cell_count, 1);
    buffer_add_text(out, ",\"earlier\":[");
    for (uint32_t lane = 0; lane < steps->lane_count; lane++)
        encode_lane(steps, steps->lanes[lane].steps.events,
                    trace_events(steps, lane + 1, step, step + 1), wanted, out);
    if (out->data[out->size - 1] == ',') out->size--;
    buffer_add_char(out, ']');
    free(wanted);
}
