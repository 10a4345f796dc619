#include "common/grade/sketch.h"

#include "common/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CELL_COLUMNS = 7, MAX_SKETCHED_CELLS = 120 };

typedef struct {
    const maze *grid;
    convention habit;
    uint32_t *steps; /* per cell, one more than the step that first expands it */
    cell marked[2];  /* the wrong cell and the one to compare it with; or NO_CELL */
    buffer *out;
} sketch;

static convention convention_of(const json_t *verdict) {
    convention habit = OUR_CONVENTION;
    const char *name = json_string_value(json_object_get(verdict, "coordinates"));
    for (axes each = AXES_XY; name && axes_names[each]; each++)
        if (strcmp(name, axes_names[each]) == 0) habit.axes = each;
    habit.origin = json_object_get(verdict, "counted_from") != NULL;
    return habit;
}

static cell marked_cell(const maze *grid, const json_t *verdict, size_t index) {
    spot at;
    json_t *pair = json_array_get(json_object_get(verdict, "cells"), index);
    return pair && json_unpack(pair, "[ii]", &at.x, &at.y) == 0
               ? cell_written(grid, OUR_CONVENTION, at)
               : NO_CELL;
}

/* Such as "S0", "[12]" or "(G) $3". */
static void add_contents(const sketch *self, cell at, buffer *text) {
    const maze *grid = self->grid;
    const char *brackets = at == self->marked[0] ? "[]" : at == self->marked[1] ? "()" : "";
    buffer_printf(text, "%.1s%s", brackets,
                  at == grid->start      ? "S"
                  : at == grid->goals[0] ? "G"
                                         : "");
    if (self->steps[at]) buffer_printf(text, "%u", self->steps[at] - 1);
    if (*brackets) buffer_printf(text, "%s%c", text->size == 1 ? " " : "", brackets[1]);
    if (grid->terrain[at] > 1)
        buffer_printf(text, "%s$%u", text->size ? " " : "", grid->terrain[at]);
}

static bool is_solid(const sketch *self, cell at) {
    const maze *grid = self->grid;
    bool is_plain = at != grid->start && at != grid->goals[0];
    bool is_walled_in = is_plain && (grid->walls[at] & grid->sides) == grid->sides;
    return (grid->terrain[at] == BLOCKED || is_walled_in) && !self->steps[at];
}

static void add_cell(const sketch *self, cell at) {
    buffer text = {0};
    if (is_solid(self, at))
        buffer_add_text(&text, "#######");
    else
        add_contents(self, at, &text);
    int before = GREATER(CELL_COLUMNS - (int)text.size, 0) / 2;
    buffer_printf(self->out, "%*s%-*.*s", before, "", CELL_COLUMNS - before, CELL_COLUMNS,
                  buffer_text(&text));
    buffer_free(&text);
}

static void add_rule(const sketch *self, uint32_t y, direction side) {
    buffer_add_text(self->out, "      +");
    for (uint32_t x = 0; x < self->grid->width; x++)
        buffer_add_text(self->out, self->grid->walls[maze_cell(self->grid, x, y)] >> side & 1
                                       ? "-------+"
                                       : "       +");
    buffer_add_char(self->out, '\n');
}

static void add_squares(const sketch *self) {
    const maze *grid = self->grid;
    bool by_rows = self->habit.axes == AXES_ROW_COL;
    buffer_printf(self->out, "%7s", by_rows ? "row\\col" : "y\\x ");
    for (uint32_t x = 0; x < grid->width; x++)
        buffer_printf(self->out, "%*d", x ? CELL_COLUMNS + 1 : 4, (int)x + self->habit.origin);
    buffer_add_char(self->out, '\n');
    for (uint32_t y = 0; y < grid->height; y++) {
        spot first = spot_written(grid, self->habit, maze_cell(grid, 0, y));
        add_rule(self, y, NORTH);
        buffer_printf(self->out, "%4d  |", by_rows ? first.x : first.y);
        for (cell at = maze_cell(grid, 0, y); at < maze_cell(grid, 0, y + 1); at++) {
            add_cell(self, at);
            buffer_add_char(self->out, grid->walls[at] >> EAST & 1 ? '|' : ' ');
        }
        buffer_add_char(self->out, '\n');
    }
    add_rule(self, grid->height - 1, SOUTH);
}

/* Other shapes do not fit a terminal, so each cell gets a line with its moves. */
static void add_moves(const sketch *self) {
    for (cell at = 0; at < self->grid->cell_count; at++) {
        if (is_solid(self, at)) continue;
        spot place = spot_written(self->grid, self->habit, at);
        buffer_add_text(self->out, "  ");
        add_cell(self, at);
        buffer_printf(self->out, " (%d,%d) leads to", place.x, place.y);
        for (unsigned ways = maze_exits(self->grid, at); ways;) {
            place = spot_written(self->grid, self->habit,
                                 maze_neighbour(self->grid, at, take_direction(&ways)));
            buffer_printf(self->out, " (%d,%d)", place.x, place.y);
        }
        buffer_add_text(self->out, maze_exits(self->grid, at) ? "\n" : " nothing\n");
    }
}

static void number_steps(sketch *self, const search_log *log, const json_t *verdict) {
    const json_t *wrong = json_object_get(verdict, "step");
    for (uint32_t step = 0; step < log->count && (!wrong || step <= json_integer_value(wrong));
         step++) {
        cell at = cell_written(self->grid, self->habit, log->entries[step].at);
        if (at != NO_CELL && !self->steps[at]) self->steps[at] = step + 1;
    }
}

void sketch_failure(const maze *grid, const search_log *log, const json_t *verdict, buffer *out) {
    if (grid->present_count > MAX_SKETCHED_CELLS) {
        buffer_printf(out, "The maze has %u cells, too many to draw here.\n", grid->present_count);
        return;
    }
    sketch self = {grid,
                   convention_of(verdict),
                   xcalloc(grid->cell_count, sizeof(uint32_t)),
                   {marked_cell(grid, verdict, 0), marked_cell(grid, verdict, 1)},
                   out};
    if (log) number_steps(&self, log, verdict);
    (maze_is_square(grid) ? add_squares : add_moves)(&self);
    buffer_printf(out, "S start, G goal%s%s%s%s\n",
                  log && log->count ? ", a number is the step that expands the cell" : "",
                  self.marked[0] != NO_CELL ? ", [ ] is where it goes wrong" : "",
                  self.marked[1] != NO_CELL ? ", ( ) the other cell named" : "",
                  grid->has_costs ? ", $ the cost to enter" : "");
    free(self.steps);
}
