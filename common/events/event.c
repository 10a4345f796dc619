#include "common/events/event.h"

const char *const event_op_names[] = {
    [OP_CARVE] = "carve", [OP_WALL] = "wall",         [OP_CLEAR] = "clear", [OP_ROOM] = "room",
    [OP_FOCUS] = "focus", [OP_TERRAIN] = "terrain",   [OP_MARK] = "mark",   [OP_SET] = "set",
    [OP_LOOT] = "loot",   [OP_SETTLE] = "settle",     [OP_REACH] = "reach", [OP_EXPAND] = "expand",
    [OP_SCAN] = "scan",   [OP_ESTIMATE] = "estimate", [OP_DROP] = "drop",   [OP_FORGET] = "forget",
    [OP_BOUND] = "bound", [OP_PATH] = "path",         [OP_DONE] = "done",   [OP_COUNT] = NULL,
};

const char *const cell_mark_names[] = {"none", "active", "candidate", NULL};

const char *const solve_status_names[] = {"found", "unreachable", "gave_up", "unsupported", NULL};
