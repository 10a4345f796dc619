#include "common/mouse/mouse.h"

#include "common/base/fields.h"
#include "common/base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { CELL_GOAL = 1, CELL_SEEN = 2, RESET_PENALTY = 15 };

static const int8_t heading_dx[MOUSE_HEADINGS] = {0, 1, 1, 1, 0, -1, -1, -1};
static const int8_t heading_dy[MOUSE_HEADINGS] = {-1, -1, 0, 1, 1, 1, 0, -1};

bool mouse_check_maze(const maze *grid, problem *error) {
    if (!maze_is_square(grid))
        return problem_set(error, PROBLEM_INVALID, "a mouse runs on square cells only");
    return grid->cell_count <= MOUSE_MAX_CELLS ||
           problem_set(error, PROBLEM_INVALID,
                       "a mouse runs in at most %d cells, and this maze is %u by %u",
                       MOUSE_MAX_CELLS, grid->width, grid->height);
}

static void enter(mouse *self, cell at) {
    if (at == self->crossing) return;
    self->crossing = at;
    self->cells_seen += !(self->cell_flags[at] & CELL_SEEN);
    self->cell_flags[at] |= CELL_SEEN;
    if (self->on_enter) self->on_enter(self->listener, at);
}

static void put_on_start(mouse *self) {
    const maze *grid = self->grid;
    self->pose = (mouse_pose){.x = 2 * (int32_t)maze_x(grid, grid->start) + 1,
                              .y = 2 * (int32_t)maze_y(grid, grid->start) + 1};
    enter(self, grid->start);
}

mouse mouse_new(const maze *grid) {
    mouse self = {.grid = grid, .cell_flags = xcalloc(grid->cell_count, 1), .crossing = NO_CELL};
    for (uint32_t i = 0; i < grid->goal_count; i++)
        self.cell_flags[grid->goals[i]] = CELL_GOAL;
    put_on_start(&self);
    return self;
}

void mouse_free(mouse *self) {
    free(self->cell_flags);
}

cell mouse_cell(const mouse *self) {
    return maze_cell(self->grid, (uint32_t)self->pose.x / 2, (uint32_t)(self->pose.y - 1) / 2);
}

static mouse_pose ahead_of(mouse_pose pose) {
    pose.x += heading_dx[pose.heading];
    pose.y += heading_dy[pose.heading];
    return pose;
}

static bool is_solid(const maze *grid, mouse_pose place) {
    bool between_columns = place.x % 2 == 0, between_rows = place.y % 2 == 0;
    if (between_columns == between_rows) return between_columns; /* a post, or a centre */
    uint32_t x = (uint32_t)place.x / 2, y = (uint32_t)place.y / 2;
    if (x == grid->width || y == grid->height) return true;
    return !(grid->exits[maze_cell(grid, x, y)] & 1U << (between_columns ? WEST : NORTH));
}

/* How many of those half-steps are clear. The outer wall ends the loop. */
static int64_t clear_ahead(const maze *grid, mouse_pose pose, int64_t half_steps) {
    int64_t clear = 0;
    while (clear < half_steps && !is_solid(grid, pose = ahead_of(pose)))
        clear++;
    return clear;
}

bool mouse_senses_wall(const mouse *self, unsigned eighths, int64_t half_steps) {
    mouse_pose looking = self->pose;
    looking.heading = (looking.heading + eighths) % MOUSE_HEADINGS;
    half_steps = GREATER(half_steps, 1);
    return clear_ahead(self->grid, looking, half_steps) < half_steps;
}

static void add(mouse_tally *to, mouse_tally more) {
    to->distance += more.distance;
    to->effective_distance += more.effective_distance;
    to->turns += more.turns;
}

static void count(mouse *self, mouse_tally more) {
    add(&self->total, more);
    if (self->running) add(&self->current, more);
}

static float effort(mouse_tally tally) {
    return tally.effective_distance + tally.turns;
}

static void start_run(mouse *self) {
    self->running = true;
    self->current = (mouse_tally){0};
    count(self, (mouse_tally){.effective_distance = self->penalty});
    self->penalty = 0;
}

/* Only stopping in a goal counts: driving through one does not. */
static void come_to_rest(mouse *self) {
    cell here = mouse_cell(self);
    if (self->cell_flags[here] & CELL_GOAL) {
        enter(self, here);
        if (!self->reached || effort(self->current) < effort(self->best)) {
            self->best = self->current;
            self->best_runs++;
        }
        self->reached = true;
        self->running = false;
    } else if (here == self->grid->start) {
        self->running = false;
    }
}

static void take_half_step(mouse *self) {
    mouse_pose from = self->pose, to = ahead_of(from);
    self->pose = to;
    enter(self,
          maze_cell(self->grid, (uint32_t)(from.x + to.x) / 4, (uint32_t)(from.y + to.y) / 4));
}

bool mouse_move(mouse *self, int64_t half_steps) {
    int64_t clear = clear_ahead(self->grid, self->pose, half_steps);
    bool crashed = !clear || clear < half_steps;
    self->moves++;
    self->crashes += crashed;
    if (!clear) return false;
    if (mouse_cell(self) == self->grid->start) start_run(self);
    /* All that was asked for counts, even after a crash, and a long straight counts for less. */
    float asked = (float)half_steps;
    count(self, (mouse_tally){.distance = asked,
                              .effective_distance = half_steps > 2 ? asked / 2 + 1 : asked});
    while (clear--)
        take_half_step(self);
    come_to_rest(self);
    return !crashed;
}

void mouse_turn(mouse *self, unsigned eighths) {
    self->moves++;
    self->pose.heading = (self->pose.heading + eighths) % MOUSE_HEADINGS;
    count(self, (mouse_tally){.turns = 1});
    come_to_rest(self);
}

void mouse_reset(mouse *self) {
    self->moves++;
    self->running = false;
    self->penalty = RESET_PENALTY;
    put_on_start(self);
}

float mouse_score(const mouse *self) {
    if (!self->reached) return MOUSE_NO_SCORE;
    return (float)(effort(self->best) + 0.1 * effort(self->total));
}

/* Every figure is a whole number of twentieths, so this only removes the error of a float. */
static json_t *figure_to_json(float figure) {
    return number_to_json(round(figure * 20.0) / 20);
}

static json_t *tally_to_json(mouse_tally tally) {
    return json_pack("{so so so}", "distance", figure_to_json(tally.distance), "effective_distance",
                     figure_to_json(tally.effective_distance), "turns",
                     figure_to_json(tally.turns));
}

json_t *mouse_to_json(const mouse *self) {
    return json_pack("{sb so so? so sI sI}", "reached", self->reached, "score",
                     figure_to_json(mouse_score(self)), "best_run",
                     self->reached ? tally_to_json(self->best) : NULL, "total",
                     tally_to_json(self->total), "crashes", (json_int_t)self->crashes, "cells_seen",
                     (json_int_t)self->cells_seen);
}
