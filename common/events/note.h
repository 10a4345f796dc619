/* Where a mouse stands and what it has drawn on a cell, and how each fits in an event. Plain
 * values. */
#ifndef COMMON_EVENTS_NOTE_H
#define COMMON_EVENTS_NOTE_H

#include "common/events/event.h"

#define NOTE_COLORS ".kbacgorwyBCAGRY" /* none, and then the letters of mms */

enum { NOTE_TEXT_LENGTH = 10 };

typedef struct {
    uint8_t walls;               /* 1 << side, for those that it believes in */
    uint8_t color;               /* an index into NOTE_COLORS */
    char text[NOTE_TEXT_LENGTH]; /* printable ASCII, padded with NULs */
} note;

/* The value of a `pose`: the heading in eighths of a turn clockwise from north, and these. */
enum { POSE_HEADING = 7, POSE_ON_SOUTH_SIDE = 8, POSE_ON_WEST_SIDE = 16, POSE_CRASHED = 32 };

event note_to_event(cell at, note drawn);
note note_of_event(event happened);

/* Each writes JSON at `out`, and returns the end: members with a comma before each, or a string. */
char *put_pose(char *out, uint32_t pose);
char *put_note(char *out, note drawn);
char *put_note_text(char *out, note drawn);

#endif
