#include "common/events/event.h"

enum { MAX_SET = (1 << 27) - 1 };

#define LABEL(text)                                                                                \
    { text, sizeof(text) - 1 }
#define BUILDING .has_cell = true
#define SEARCHING .in_lane = true, .has_cell = true

const event_kind event_kinds[OP_COUNT] = {
    [OP_CARVE] = {LABEL("carve"), BUILDING, .holds = HOLDS_NEIGHBOUR, LABEL("to")},
    [OP_WALL] = {LABEL("wall"), BUILDING, .holds = HOLDS_NEIGHBOUR, LABEL("to")},
    [OP_CLEAR] = {LABEL("clear"), BUILDING, .holds = HOLDS_CORNER, LABEL("to")},
    [OP_ROOM] = {LABEL("room"), BUILDING, .holds = HOLDS_CORNER, LABEL("to")},
    [OP_FOCUS] = {LABEL("focus"), BUILDING, .holds = HOLDS_CORNER, LABEL("to")},
    [OP_TERRAIN] = {LABEL("terrain"), BUILDING, .holds = HOLDS_NUMBER, LABEL("cost"),
                    .max = MAX_TERRAIN},
    [OP_MARK] = {LABEL("mark"), BUILDING, .holds = HOLDS_NAME, LABEL("mark"),
                 .names = cell_mark_names},
    [OP_SET] = {LABEL("set"), BUILDING, .holds = HOLDS_NUMBER, LABEL("set"), .max = MAX_SET},
    [OP_LOOT] = {LABEL("loot"), BUILDING},
    [OP_SETTLE] = {LABEL("settle"), .has_cell = false},
    [OP_REACH] = {LABEL("reach"), SEARCHING, .holds = HOLDS_ANY_CELL, LABEL("parent"),
                  .g_name = LABEL("g"), .has_h = true},
    [OP_EXPAND] = {LABEL("expand"), SEARCHING, .holds = HOLDS_ANY_CELL, LABEL("parent"),
                   .g_name = LABEL("g"), .has_h = true},
    [OP_ESTIMATE] = {LABEL("estimate"), SEARCHING, .g_name = LABEL("g"), .has_h = true},
    [OP_SCAN] = {LABEL("scan"), SEARCHING, .holds = HOLDS_LINE_END, LABEL("to")},
    [OP_DROP] = {LABEL("drop"), SEARCHING},
    [OP_FORGET] = {LABEL("forget"), SEARCHING},
    [OP_BOUND] = {LABEL("bound"), .in_lane = true, .g_name = LABEL("bound")},
    [OP_PATH] = {LABEL("path"), SEARCHING, .holds = HOLDS_NEXT, LABEL("to")},
    [OP_DONE] = {LABEL("done"), .in_lane = true, .holds = HOLDS_NAME, LABEL("status"),
                 .names = solve_status_names, .g_name = LABEL("cost")},
    [OP_POSE] = {LABEL("pose"), SEARCHING, .holds = HOLDS_POSE, .g_name = LABEL("score")},
    [OP_NOTE] = {LABEL("note"), SEARCHING, .holds = HOLDS_NOTE},
};

const char *const cell_mark_names[] = {"none", "active", "candidate", NULL};

const char *const solve_status_names[] = {"found", "unreachable", "gave_up", "unsupported", NULL};
