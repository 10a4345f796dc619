/* The walls, colours and text that a mouse draws. Many mice redraw every cell before every move,
 * so it hands over only what really changed. Borrows its maze; the owner calls notebook_free.
 * One thread at a time. */
#ifndef COMMON_MOUSE_NOTEBOOK_H
#define COMMON_MOUSE_NOTEBOOK_H

#include "common/events/note.h"

typedef struct {
    const maze *grid;
    note *now, *handed_over; /* per cell */
    bool *is_touched;        /* per cell */
    cell *touched;
    uint32_t touched_count;
} notebook;

notebook notebook_new(const maze *grid);
void notebook_free(notebook *self);

/* Changes the cells on both sides of it. */
void notebook_set_wall(notebook *self, cell at, direction side, bool believed);
void notebook_set_color(notebook *self, cell at, uint8_t color);
void notebook_set_text(notebook *self, cell at, const char text[NOTE_TEXT_LENGTH]);

/* Takes a cell whose note differs from when it was last taken. False when there is none. */
bool notebook_take_change(notebook *self, cell *at, note *before);

/* Whether this cell speaks for that wall, so that each wall is counted from one side. */
bool wall_belongs_to(const maze *grid, cell at, direction side);

/* Those that are believed in where the maze is open. */
uint32_t notebook_count_wrong_walls(const notebook *self);

#endif
