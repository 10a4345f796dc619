#include "common/maze/bit_grid.h"

#include "common/base/memory.h"

#include <stdlib.h>

/* Rows for east and columns for south; west and north are those backwards. */
static void number_places(bit_grid *bits, const maze *grid, direction way) {
    bool by_rows = way == EAST || way == WEST, is_backwards = way == WEST || way == NORTH;
    uint32_t per_x = by_rows ? 1 : grid->height, per_y = by_rows ? grid->width : 1;
    bits->numbering[way].origin =
        way * grid->cell_count + (is_backwards ? grid->cell_count - 1 : 0);
    bits->numbering[way].per_x = is_backwards ? -per_x : per_x;
    bits->numbering[way].per_y = is_backwards ? -per_y : per_y;
}

static inline void set_place(bit_grid *bits, const maze *grid, point at, direction way) {
    unsigned exits = grid->exits[maze_cell(grid, at.x, at.y)];
    uint64_t is_corner = bits->forced_sides[way][exits] != 0, is_shut = !(exits >> way & 1);
    uint32_t place = bit_grid_place(bits, at, way), bit = place % 64;
    stretch *here = &bits->stretches[place / 64];
    here->stops = (here->stops & ~(UINT64_C(1) << bit)) | (is_corner | is_shut) << bit;
    here->corners = (here->corners & ~(UINT64_C(1) << bit)) | is_corner << bit;
}

static bit_grid *bit_grid_new(const maze *grid, corner_rule *rule) {
    size_t stretches = 4 * (size_t)grid->cell_count / 64 + 1;
    bit_grid *bits = xcalloc(1, sizeof *bits + stretches * sizeof(stretch));
    for (direction way = NORTH; way <= WEST; way++) {
        number_places(bits, grid, way);
        for (unsigned exits = 0; exits < 256; exits++)
            bits->forced_sides[way][exits] = (uint8_t)rule(exits, way);
        for (uint32_t y = 0; y < grid->height; y++)
            for (uint32_t x = 0; x < grid->width; x++)
                set_place(bits, grid, (point){x, y}, way);
    }
    return bits;
}

const bit_grid *maze_bit_grid(const maze *grid, corner_rule *rule) {
    /* A cache, so the one thing in a finished maze that may change. */
    maze *owner = grid->base ? grid->base : (maze *)grid;
    bit_grid *bits = atomic_load(&owner->bits);
    if (bits) return bits;
    bit_grid *made = bit_grid_new(grid, rule);
    if (atomic_compare_exchange_strong(&owner->bits, &bits, made)) return made;
    free(made);
    return bits;
}

void maze_refresh_bit_grid(maze *grid, cell changed) {
    bit_grid *bits = atomic_load(&grid->bits);
    if (!bits) return;
    point middle = maze_point(grid, changed);
    for (uint32_t near = 0; near < 9; near++) {
        uint32_t x = middle.x + near % 3 - 1, y = middle.y + near / 3 - 1;
        if (x >= grid->width || y >= grid->height) continue;
        for (direction way = NORTH; way <= WEST; way++)
            set_place(bits, grid, (point){x, y}, way);
    }
}

place_range bit_grid_lines(const bit_grid *bits, const maze *grid, point top_left,
                           point bottom_right, direction way) {
    if (way == EAST || way == WEST) {
        top_left.x = 0;
        bottom_right.x = grid->width - 1;
    } else {
        top_left.y = 0;
        bottom_right.y = grid->height - 1;
    }
    uint32_t one = bit_grid_place(bits, top_left, way),
             other = bit_grid_place(bits, bottom_right, way);
    return (place_range){LESSER(one, other), GREATER(one, other) - LESSER(one, other) + 1};
}
