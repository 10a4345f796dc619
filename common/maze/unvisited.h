/* The cells that a generator has yet to visit, kept so that a cell's unvisited neighbours are one
 * read. Absent cells count as visited. The owner calls unvisited_free. One thread at a time. */
#ifndef COMMON_MAZE_UNVISITED_H
#define COMMON_MAZE_UNVISITED_H

#include "common/maze/maze.h"

#include <stddef.h>

typedef struct {
    uint16_t *cells; /* per cell: its inner sides in the low byte, and UNVISITED */
    /* Per cell: its sides with an unvisited cell beyond. There is a spare row above and below, so
     * that telling the neighbours needs no bounds check. */
    uint8_t *around;
    const maze *grid;
    ptrdiff_t width; /* 0 unless the neighbours are the four of a square */
} unvisited;

enum { UNVISITED = 0x100 };

unvisited unvisited_new(const maze *grid);
void unvisited_free(unvisited todo);
void tell_any_neighbours(uint8_t *around, const maze *grid, cell at);

static inline bool is_unvisited(unvisited todo, cell at) {
    return todo.cells[at] >= UNVISITED;
}

static inline unsigned inner_sides(unvisited todo, cell at) {
    return todo.cells[at] & ALL_DIRECTIONS;
}

/* For one who never asks about neighbours. */
static inline void visit_quietly(unvisited todo, cell at) {
    todo.cells[at] &= ALL_DIRECTIONS;
}

static inline void visit(unvisited todo, cell at) {
    visit_quietly(todo, at);
    if (__builtin_expect(!todo.width, 0)) {
        tell_any_neighbours(todo.around, todo.grid, at);
        return;
    }
    uint8_t *here = todo.around + at;
    here[-todo.width] &= ~(1 << SOUTH);
    here[1] &= ~(1 << WEST);
    here[todo.width] &= ~(1 << NORTH);
    here[-1] &= ~(1 << EAST);
}

static inline unsigned unvisited_sides(unvisited todo, cell at) {
    return todo.around[at];
}

static inline unsigned visited_sides(unvisited todo, cell at) {
    return inner_sides(todo, at) & ~unvisited_sides(todo, at);
}

#endif
