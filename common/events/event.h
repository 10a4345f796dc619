/* One thing that an algorithm did. docs/protocol.md gives the meaning of each op. Plain values. */
#ifndef COMMON_EVENTS_EVENT_H
#define COMMON_EVENTS_EVENT_H

#include "common/maze/maze.h"

/* What a hello says in place of PROTOCOL_VERSION if its cells are not squares. */
enum { PROTOCOL_WITH_SHAPES = 2 };

/* A trace's id hashes these numbers, so a new op goes last. */
typedef enum {
    OP_CARVE,
    OP_WALL,
    OP_CLEAR,
    OP_ROOM,
    OP_FOCUS,
    OP_TERRAIN,
    OP_MARK,
    OP_SET,
    OP_LOOT,
    OP_SETTLE,
    OP_REACH,
    OP_EXPAND,
    OP_ESTIMATE,
    OP_SCAN,
    OP_DROP,
    OP_FORGET,
    OP_BOUND,
    OP_PATH,
    OP_DONE,
    OP_POSE,
    OP_NOTE,
    OP_COUNT
} event_op;

typedef enum { MARK_NONE, MARK_ACTIVE, MARK_CANDIDATE } cell_mark;
typedef enum { SOLVE_FOUND, SOLVE_UNREACHABLE, SOLVE_GAVE_UP, SOLVE_UNSUPPORTED } solve_status;

/* What an event's `value` holds. */
typedef enum {
    HOLDS_NOTHING,
    HOLDS_NEIGHBOUR, /* the cell beyond a side of `at` */
    HOLDS_CORNER,    /* of a rectangle whose top left is `at` */
    HOLDS_LINE_END,  /* of a straight or diagonal line from `at` */
    HOLDS_NEXT,      /* a cell one move from `at`, or NO_CELL */
    HOLDS_ANY_CELL,  /* or NO_CELL */
    HOLDS_NUMBER,
    HOLDS_NAME,
    HOLDS_POSE, /* these two are a mouse's: see note.h */
    HOLDS_NOTE,
} event_holds;

typedef struct {
    char text[12];
    uint32_t length; /* 0 for none */
} event_label;

/* One row an op: all that the encoder and the client's decoder know of it. */
typedef struct {
    event_label name;
    bool in_lane; /* otherwise it builds the maze */
    bool has_cell;
    event_holds holds;
    event_label value_name;
    uint32_t max;             /* of a number */
    const char *const *names; /* of a name */
    event_label g_name;
    bool has_h; /* and then it may be `backward` too */
} event_kind;

extern const event_kind event_kinds[OP_COUNT];

/* Each ends with NULL. */
extern const char *const cell_mark_names[], *const solve_status_names[];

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

typedef struct {
    const event *next, *end;
} event_span;

static inline event event_of(event_op op, cell at, uint32_t value) {
    return (event){.op = op, .at = at, .value = value, .g = NO_AMOUNT, .h = NO_AMOUNT};
}

/* COST_INFINITE, like anything too large to show, becomes NO_AMOUNT. */
static inline uint32_t amount_of(cost exact) {
    if (exact >= NO_AMOUNT / 100 * COST_STRAIGHT) return NO_AMOUNT;
    return (uint32_t)((exact * 100 + COST_STRAIGHT / 2) / COST_STRAIGHT);
}

#endif
