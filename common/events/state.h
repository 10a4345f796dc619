/* What a viewer sees: events applied in order. static/model/state.js is the same thing in
 * JavaScript, and docs/protocol.md defines both. Never aborts, so libmazecast can use it.
 * One thread at a time. */
#ifndef COMMON_EVENTS_STATE_H
#define COMMON_EVENTS_STATE_H

#include "common/events/event.h"

enum { MAX_LANES = 16, LANE_RUNNING = -1 };

/* The values are the letters of a snapshot. */
enum {
    SEEN_NOT = '.',
    SEEN_NUMBERED = 'n',
    SEEN_SCANNED = 's',
    SEEN_FRONTIER = 'f',
    SEEN_EXPLORED = 'e',
    SEEN_FRONTIER_BACKWARD = 'F',
    SEEN_EXPLORED_BACKWARD = 'E',
    SEEN_DROPPED = 'x',
};
enum { PATH_NOT = '.', PATH_END = '*' }; /* otherwise '0' + the direction towards the goal */
enum { ITEM_ROOM = 1, ITEM_LOOT = 2, ITEM_ABSENT = 4 };

typedef struct {
    char *seen, *path; /* per cell */
    cell *parent;      /* per cell, or NO_CELL */
    uint32_t *g, *h;   /* per cell, in hundredths, or NO_AMOUNT */
    cell head;         /* the cell expanded last, or NO_CELL */
    uint32_t expanded, frontier, peak_frontier;
    uint32_t bound, cost; /* in hundredths, or NO_AMOUNT */
    int status;           /* a solve_status, or LANE_RUNNING */
} lane_state;

typedef struct {
    const tiling *shape;
    uint32_t width, height, cell_count, lane_count;
    uint32_t position;                        /* steps played; whoever applies a step counts it */
    uint8_t *walls, *terrain, *marks, *items; /* per cell */
    uint32_t *sets;                           /* per cell, 0 for none */
    cell head;                                /* or NO_CELL */
    cell focus_from, focus_to;                /* corners, or NO_CELL */
    lane_state lanes[MAX_LANES];
} state;

/* The blank state: every wall up, cost 1. NULL if there is no memory. Release with free(). */
state *state_new_on(lattice cells, uint32_t lane_count);

static inline state *state_new(uint32_t width, uint32_t height, uint32_t lane_count) {
    return state_new_on((lattice){&square_tiling, width, height}, lane_count);
}

size_t state_bytes(uint32_t cell_count, uint32_t lane_count);

static inline lattice state_lattice(const state *view) {
    return (lattice){view->shape, view->width, view->height};
}

static inline point state_point(const state *view, cell at) {
    return (point){at % view->width, at / view->width};
}

/* Both have the same size and lanes. */
void state_copy(state *to, const state *from);
bool state_equal(const state *a, const state *b);

/* Takes the walls, terrain, mask, rooms and loot of a maze of the same shape and size. */
void state_show_maze(state *view, const maze *grid);

/* Trusts the event: its cells and lane exist, and its `to` suits its op. */
void state_apply(state *view, event happened);

#endif
