/* A micromouse in a maze of squares, moving and scored as in the mms simulator.
 *
 * It stands on a grid of half-steps, twice as fine as the cells, and faces one of eight ways:
 *
 *     + s +     c  the centre of a cell: both coordinates are odd
 *     s c s     s  the middle of a side, which a wall may fill
 *     + s +     +  a post, always solid; so diagonals run only from side to side
 *
 * Borrows its maze; the owner calls mouse_free. One thread at a time. */
#ifndef COMMON_MOUSE_MOUSE_H
#define COMMON_MOUSE_MOUSE_H

#include "common/maze/maze.h"

#include <stddef.h>

enum { MOUSE_HEADINGS = 8, MOUSE_MAX_CELLS = 256 * 256, MOUSE_NO_SCORE = 2000 };

typedef struct {
    int32_t x, y;     /* in half-steps from the top left post */
    unsigned heading; /* eighths of a turn, clockwise from north */
} mouse_pose;

/* Single precision, as mms counts, so that replies agree to their last digit. */
typedef struct {
    float distance, effective_distance, turns;
} mouse_tally;

typedef struct {
    const maze *grid;
    mouse_pose pose;
    mouse_tally total, current, best;
    bool running, reached; /* a run is being counted; one has finished, so `best` is set */
    float penalty;         /* for the next run */
    uint32_t moves, crashes, cells_seen;
    uint32_t best_runs; /* how often `best` has changed */
    uint8_t *cell_flags;
    /* Told of each cell that the mouse enters, if set. */
    void (*on_enter)(void *listener, cell entered);
    void *listener;
    cell crossing; /* the cell that it entered last */
} mouse;

/* Fails, naming the cause, on a maze that a mouse cannot run in. */
bool mouse_check_maze(const maze *grid, problem *error);

/* In the centre of the start, facing north. */
mouse mouse_new(const maze *grid);
void mouse_free(mouse *self);

/* Whether anything blocks within that many half-steps, `eighths` clockwise from the heading. */
bool mouse_senses_wall(const mouse *self, unsigned eighths, int64_t half_steps);

/* Goes as far as it can. False for a crash. */
bool mouse_move(mouse *self, int64_t half_steps);
void mouse_turn(mouse *self, unsigned eighths);

/* Carries it back to the start, for a penalty. */
void mouse_reset(mouse *self);

/* The middle of a side belongs to the cell north or east of it. */
cell mouse_cell(const mouse *self);

/* Lower is better. */
float mouse_score(const mouse *self);

/* A new object: score, best_run, the totals, crashes and cells_seen. */
json_t *mouse_to_json(const mouse *self);

#endif
