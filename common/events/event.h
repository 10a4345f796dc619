/* One thing that an algorithm did. docs/protocol.md gives the meaning of each op. Plain values. */
#ifndef COMMON_EVENTS_EVENT_H
#define COMMON_EVENTS_EVENT_H

#include "common/maze/maze.h"

typedef enum {
    /* Building the maze.  `value` is: */
    OP_CARVE,   /* to */
    OP_WALL,    /* to */
    OP_CLEAR,   /* to, the opposite corner */
    OP_ROOM,    /* to, the opposite corner */
    OP_FOCUS,   /* to, the opposite corner */
    OP_TERRAIN, /* the cost */
    OP_MARK,    /* a cell_mark */
    OP_SET,     /* the set */
    OP_LOOT,
    OP_SETTLE,
    /* Searching, in a lane. */
    OP_REACH,  /* the parent, or NO_CELL */
    OP_EXPAND, /* the parent, or NO_CELL */
    OP_ESTIMATE,
    OP_SCAN, /* to, the end of the line */
    OP_DROP,
    OP_FORGET,
    OP_BOUND,
    OP_PATH, /* to, the next cell towards the goal, or NO_CELL */
    OP_DONE, /* a solve_status */
    OP_COUNT
} event_op;

typedef enum { MARK_NONE, MARK_ACTIVE, MARK_CANDIDATE } cell_mark;
typedef enum { SOLVE_FOUND, SOLVE_UNREACHABLE, SOLVE_GAVE_UP, SOLVE_UNSUPPORTED } solve_status;

/* Each ends with NULL. */
extern const char *const event_op_names[], *const cell_mark_names[], *const solve_status_names[];

/* Events show g and h in hundredths. */
#define NO_AMOUNT UINT32_MAX

typedef struct {
    uint32_t at : 26; /* NO_CELL for settle, bound and done */
    uint32_t op : 5;
    uint32_t backward : 1; /* by the half of a two-ended search that began at the goal */
    uint32_t value : 27;
    uint32_t lane : 5;
    uint32_t g, h; /* or NO_AMOUNT; g is also the limit of `bound` and the cost of `done` */
} event;

static inline event event_of(event_op op, cell at, uint32_t value) {
    return (event){.op = op, .at = at, .value = value, .g = NO_AMOUNT, .h = NO_AMOUNT};
}

/* COST_INFINITE, like anything too large to show, becomes NO_AMOUNT. */
static inline uint32_t amount_of(cost exact) {
    if (exact >= NO_AMOUNT / 100 * COST_STRAIGHT) return NO_AMOUNT;
    return (uint32_t)((exact * 100 + COST_STRAIGHT / 2) / COST_STRAIGHT);
}

#endif
