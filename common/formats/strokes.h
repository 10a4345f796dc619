/* Thin walls drawn in any characters. Private to common/formats. Any thread.
 *
 *     +--+--+     ┌─┬─┐      _ _
 *     |     |     │ ╵ │     |_  |
 *     +--+  +     └───┘     |_ _|
 *
 * Each has posts at even distances, and differs only in which lines show the upright walls. */
#ifndef COMMON_FORMATS_STROKES_H
#define COMMON_FORMATS_STROKES_H

#include "common/formats/lines.h"
#include "common/formats/reading.h"

/* Beside the arms that a character has, as bits by direction. */
enum {
    ACROSS = 1 << EAST | 1 << WEST,
    UPRIGHT = 1 << NORTH | 1 << SOUTH,
    POST = 16,
    UNDERSCORE = 32,
    OTHER_SIGN = 64,
};

/* 0 for a space. */
unsigned stroke_of(span character);

typedef struct {
    lines text;         /* from the top line to the last */
    size_t left, pitch; /* in characters: before the first post, and from post to post */
    size_t line_pitch;  /* 0 where a line of posts shows itself by having them all */
    bool is_underscores, has_posts;
    size_t width, height; /* in cells */
} stroke_layout;

/* Whether the text has such a drawing. */
bool strokes_find(lines text, stroke_layout *layout);

/* Whether line `index` of the drawing, blank ones aside, holds the level walls. */
bool strokes_is_post_line(const stroke_layout *layout, span line, size_t index);

unsigned strokes_resemblance(lines sample);
maze *strokes_read(lines text, reading *in);

#endif
