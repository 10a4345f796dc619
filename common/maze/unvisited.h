/* The cells that a generator has yet to visit, kept so that a cell's unvisited neighbours are one
 * read. The owner calls unvisited_free. One thread at a time. */
#ifndef COMMON_MAZE_UNVISITED_H
#define COMMON_MAZE_UNVISITED_H

#include "common/maze/maze.h"

typedef struct {
    /* Per cell: its inner sides in the low four bits, and UNVISITED. There is a spare row above and
     * below, so that looking at the neighbours needs no bounds check. */
    uint8_t *cells;
    uint32_t width;
} unvisited;

enum { UNVISITED = 0xf0 };

unvisited unvisited_new(const maze *grid);
void unvisited_free(unvisited todo);

static inline bool is_unvisited(unvisited todo, cell at) {
    return todo.cells[at] & UNVISITED;
}

static inline void visit(unvisited todo, cell at) {
    todo.cells[at] &= ALL_SIDES;
}

static inline unsigned inner_sides(unvisited todo, cell at) {
    return todo.cells[at] & ALL_SIDES;
}

static inline unsigned unvisited_sides(unvisited todo, cell at) {
    const uint8_t *here = todo.cells + at;
    unsigned around = (*(here - todo.width) & 16 << NORTH) | (here[1] & 16 << EAST) |
                      (here[todo.width] & 16 << SOUTH) | (here[-1] & 16 << WEST);
    return around >> 4 & *here;
}

static inline unsigned visited_sides(unvisited todo, cell at) {
    return inner_sides(todo, at) & ~unvisited_sides(todo, at);
}

#endif
