#include "common/maze/bit_grid.h"

#include "common/base/memory.h"

#include <stdlib.h>

static uint64_t stops_run(const bit_grid *bits, unsigned exits, direction way) {
    return bits->forced_sides[way][exits] || !(exits >> way & 1);
}

static bit_grid *bit_grid_new(const maze *grid, corner_rule *rule) {
    size_t words = grid->cell_count / 64 + 1;
    bit_grid *bits = xcalloc(1, sizeof *bits + 4 * words * sizeof(uint64_t));
    bits->words_per_direction = words;
    for (direction way = NORTH; way <= WEST; way++) {
        uint64_t stops[256];
        for (unsigned exits = 0; exits < 256; exits++) {
            bits->forced_sides[way][exits] = (uint8_t)rule(exits, way);
            stops[exits] = stops_run(bits, exits, way);
        }
        for (uint32_t y = 0; y < grid->height; y++) {
            for (uint32_t x = 0; x < grid->width; x++) {
                uint32_t place = bit_grid_place(grid, x, y, way);
                bits->words[way * words + place / 64] |= stops[grid->exits[maze_cell(grid, x, y)]]
                                                         << place % 64;
            }
        }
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
        for (direction way = NORTH; way <= WEST; way++) {
            uint32_t place = bit_grid_place(grid, x, y, way);
            uint64_t *word = &bits->words[way * bits->words_per_direction + place / 64];
            *word &= ~(UINT64_C(1) << place % 64);
            *word |= stops_run(bits, grid->exits[maze_cell(grid, x, y)], way) << place % 64;
        }
    }
}
