/* Finds the rows of a maze drawn with one character a cell, among titles, banners and notes.
 * Private to common/formats. Any thread. */
#ifndef COMMON_FORMATS_DRAWING_H
#define COMMON_FORMATS_DRAWING_H

#include "common/formats/marks.h"

typedef struct {
    mark (*mark_of)(span character);
    const char *valid; /* for messages */
} legend;

/* How many lines are drawn in this legend and have a wall. */
unsigned drawing_resemblance(lines sample, const legend *key);

/* Narrows `text` to the maze, from its first row to its last. Fails if there are no rows, or if
 * which lines are rows is in doubt. */
bool drawing_find(lines *text, const legend *key, problem *error);

/* Reads a row that fits the maze into the cells from `first` on. */
bool drawing_read_row(span row, const legend *key, maze *grid, cell first, problem *error);

size_t drawing_row_width(span row);

#endif
