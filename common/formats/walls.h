/* For formats that give each cell its own four walls. Private to common/formats. Any thread. */
#ifndef COMMON_FORMATS_WALLS_H
#define COMMON_FORMATS_WALLS_H

#include "common/formats/reading.h"

extern const char *const side_names[4];

/* Sets one cell's walls and leaves its neighbours' alone. The outer edge stays closed. */
static inline void walls_put(maze *grid, cell at, unsigned sides) {
    grid->walls[at] = (uint8_t)((sides | ~maze_inner_sides(grid, at)) & grid->sides);
}

/* What a cell of a finished maze shows in such a format: a blocked one is walled in. */
static inline unsigned walls_shown(const maze *grid, cell at) {
    return grid->terrain[at] == BLOCKED ? ALL_SIDES : ~(unsigned)grid->exits[at] & ALL_SIDES;
}

/* An unfinished maze with no wall but its edge. */
maze *maze_new_open(lattice cells);

/* Finds a wall that one cell has and its neighbour lacks. */
bool walls_find_one_sided(const maze *grid, cell *at, direction *side);

/* Micromouse rules, for what a file leaves out: start at the bottom left, end in the centre. */
void assume_mouse_ends(maze *grid, reading *in);

#endif
