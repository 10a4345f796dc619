/* The cells that a generator has yet to visit, kept so that a cell's unvisited neighbours are a few
 * reads. Absent cells count as visited. The owner calls unvisited_free. One thread at a time. */
#ifndef COMMON_MAZE_UNVISITED_H
#define COMMON_MAZE_UNVISITED_H

#include "common/maze/maze.h"

#include <stddef.h>

typedef struct {
    /* Per cell: its inner sides in the low byte, and UNVISITED. There are spare cells before and
     * after, so that looking at the neighbours needs no bounds check. */
    uint16_t *cells;
    const maze *grid;
    ptrdiff_t width; /* 0 unless the neighbours are the four of a square */
} unvisited;

enum { UNVISITED = 0xff00 };

unvisited unvisited_new(const maze *grid);
void unvisited_free(unvisited todo);

static inline bool is_unvisited(unvisited todo, cell at) {
    return todo.cells[at] > ALL_DIRECTIONS;
}

static inline void visit(unvisited todo, cell at) {
    todo.cells[at] &= ALL_DIRECTIONS;
}

static inline unsigned inner_sides(unvisited todo, cell at) {
    return todo.cells[at] & ALL_DIRECTIONS;
}

__attribute__((pure)) unsigned unvisited_sides_of_any(const uint16_t *cells, const maze *grid,
                                                      cell at);

static inline unsigned unvisited_sides(unvisited todo, cell at) {
    if (__builtin_expect(!todo.width, 0)) return unvisited_sides_of_any(todo.cells, todo.grid, at);
    const uint16_t *here = todo.cells + at;
    unsigned around = (here[-todo.width] & 256 << NORTH) | (here[1] & 256 << EAST) |
                      (here[todo.width] & 256 << SOUTH) | (here[-1] & 256 << WEST);
    return around >> 8 & *here;
}

static inline unsigned visited_sides(unvisited todo, cell at) {
    return inner_sides(todo, at) & ~unvisited_sides(todo, at);
}

#endif
