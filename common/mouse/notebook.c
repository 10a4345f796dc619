#include "common/mouse/notebook.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

notebook notebook_new(const maze *grid) {
    return (notebook){.grid = grid,
                      .now = xcalloc(grid->cell_count, sizeof(note)),
                      .handed_over = xcalloc(grid->cell_count, sizeof(note)),
                      .is_touched = xcalloc(grid->cell_count, sizeof(bool)),
                      .touched = xmalloc(grid->cell_count, sizeof(cell))};
}

void notebook_free(notebook *self) {
    free(self->now);
    free(self->handed_over);
    free(self->is_touched);
    free(self->touched);
}

static note *touch(notebook *self, cell at) {
    if (!self->is_touched[at]) self->touched[self->touched_count++] = at;
    self->is_touched[at] = true;
    return &self->now[at];
}

static void set_side(note *drawn, direction side, bool believed) {
    drawn->walls = (uint8_t)((drawn->walls & ~(1U << side)) | (unsigned)believed << side);
}

static bool is_inner(const maze *grid, cell at, direction side) {
    return maze_inner_sides(grid, at) & 1U << side;
}

void notebook_set_wall(notebook *self, cell at, direction side, bool believed) {
    set_side(touch(self, at), side, believed);
    if (is_inner(self->grid, at, side))
        set_side(touch(self, maze_neighbour(self->grid, at, side)), opposite(side), believed);
}

void notebook_set_color(notebook *self, cell at, uint8_t color) {
    touch(self, at)->color = color;
}

void notebook_set_text(notebook *self, cell at, const char text[NOTE_TEXT_LENGTH]) {
    memcpy(touch(self, at)->text, text, NOTE_TEXT_LENGTH);
}

bool notebook_take_change(notebook *self, cell *at, note *before) {
    while (self->touched_count) {
        *at = self->touched[--self->touched_count];
        self->is_touched[*at] = false;
        *before = self->handed_over[*at];
        self->handed_over[*at] = self->now[*at];
        if (memcmp(before, &self->now[*at], sizeof *before) != 0) return true;
    }
    return false;
}

bool wall_belongs_to(const maze *grid, cell at, direction side) {
    return side == NORTH || side == EAST || !is_inner(grid, at, side);
}

uint32_t notebook_count_wrong_walls(const notebook *self) {
    uint32_t count = 0;
    for (cell at = 0; at < self->grid->cell_count; at++)
        count +=
            (uint32_t)__builtin_popcount(self->now[at].walls & self->grid->exits[at] & ALL_SIDES);
    return count / 2;
}
