/* A mouse's mazes are small, so its notes are gathered from its events when they are wanted, and
 * the state of every other lane is spared them. */
#include "common/trace/mouse_snapshot.h"

#include "common/base/memory.h"
#include "common/events/encoder.h"
#include "common/events/note.h"

#include <stdlib.h>

/* It begins by entering the start, and standing there. */
static bool is_mouse(const sink *lane) {
    return lane->event_count > 1 && lane->events[1].op == OP_POSE;
}

static void add_notes(const note *notes, uint32_t count, buffer *out) {
    buffer_add_text(out, ",\"believed\":\"");
    for (uint32_t i = 0; i < count; i++)
        buffer_add_char(out, "0123456789abcdef"[notes[i].walls]);
    buffer_add_text(out, "\",\"colors\":\"");
    for (uint32_t i = 0; i < count; i++)
        buffer_add_char(out, NOTE_COLORS[notes[i].color]);
    buffer_add_text(out, "\",\"texts\":[");
    for (uint32_t i = 0; i < count; i++) {
        char *end = put_note_text(buffer_reserve(out, EVENT_MAX_BYTES), notes[i]);
        *end++ = i + 1 < count ? ',' : ']';
        out->size = (size_t)(end - out->data);
    }
}

void encode_mouse(const trace *steps, uint32_t lane, uint32_t position, cell first, cell end,
                  buffer *out) {
    if (!is_mouse(&steps->lanes[lane].steps)) return;
    note *notes = xcalloc(end - first, sizeof *notes);
    const event *pose = NULL;
    for (event_span past = trace_events(steps, lane + 1, 0, position); past.next < past.end;
         past.next++) {
        cell at = past.next->at;
        if (past.next->op == OP_POSE) pose = past.next;
        if (past.next->op == OP_NOTE && at >= first && at < end)
            notes[at - first] = note_of_event(*past.next);
    }
    buffer_add_text(out, pose ? ",\"pose\":" : ",\"pose\":null,");
    if (pose) events_encode((event_span){pose, pose + 1}, steps->maze, out);
    out->size--; /* the comma after it */
    add_notes(notes, end - first, out);
    free(notes);
}
