#include "common/events/encoder.h"

#include "common/base/digits.h"
#include "common/events/note.h"

/* Names are copied with their padding, which is much faster than by the letter. */
static inline char *put_label(char *out, const event_label *name) {
    memcpy(out, name->text, sizeof name->text);
    return out + name->length;
}

static inline char *put_key(char *out, const event_label *name) {
    return PUT_LITERAL(put_label(PUT_LITERAL(out, ",\""), name), "\":");
}

static inline char *put_cell(char *out, const maze *grid, cell at) {
    return put_pair(out, maze_x(grid, at), maze_y(grid, at));
}

static inline char *put_value(char *out, const event_kind *kind, const maze *grid, event happened) {
    uint32_t value = happened.value;
    switch (kind->holds) {
    case HOLDS_NOTHING:
        return out;
    case HOLDS_NUMBER:
        return put_number(put_key(out, &kind->value_name), value);
    case HOLDS_NAME:
        out = PUT_LITERAL(put_key(out, &kind->value_name), "\"");
        return PUT_LITERAL(stpcpy(out, kind->names[value]), "\"");
    case HOLDS_POSE:
        return put_pose(out, value);
    case HOLDS_NOTE:
        return put_note(out, note_of_event(happened));
    default:
        return value == NO_CELL ? out : put_cell(put_key(out, &kind->value_name), grid, value);
    }
}

static inline char *put_event(char *out, const maze *grid, event happened) {
    const event_kind *kind = &event_kinds[happened.op];
    out = PUT_LITERAL(put_label(PUT_LITERAL(out, "{\"op\":\""), &kind->name), "\"");
    if (kind->in_lane) out = put_number(PUT_LITERAL(out, ",\"lane\":"), happened.lane);
    if (kind->has_cell) out = put_cell(PUT_LITERAL(out, ",\"at\":"), grid, happened.at);
    out = put_value(out, kind, grid, happened);
    if (kind->g_name.length && happened.g != NO_AMOUNT)
        out = put_hundredths(put_key(out, &kind->g_name), happened.g);
    if (kind->has_h && happened.h != NO_AMOUNT)
        out = put_hundredths(PUT_LITERAL(out, ",\"h\":"), happened.h);
    if (kind->has_h && happened.backward) out = PUT_LITERAL(out, ",\"backward\":true");
    return PUT_LITERAL(out, "},");
}

void events_encode(event_span events, const maze *grid, buffer *out) {
    char *end = buffer_reserve(out, (size_t)(events.end - events.next) * EVENT_MAX_BYTES);
    for (; events.next < events.end; events.next++)
        end = put_event(end, grid, *events.next);
    out->size = (size_t)(end - out->data);
}
