#include "common/events/state.h"

#include <stdlib.h>
#include <string.h>

/* A state is one block: the struct, then the arrays of numbers, then those of bytes. */
size_t state_bytes(uint32_t cell_count, uint32_t lane_count) {
    size_t numbers = 1 + 3 * (size_t)lane_count, bytes = 4 + 2 * (size_t)lane_count;
    return sizeof(state) + cell_count * (numbers * sizeof(uint32_t) + bytes);
}

static void point_to_arrays(state *view) {
    size_t count = view->cell_count;
    uint32_t *numbers = (uint32_t *)(view + 1);
    uint8_t *bytes = (uint8_t *)(numbers + count * (1 + 3 * view->lane_count));
    view->sets = numbers;
    view->walls = bytes;
    view->terrain = bytes + count;
    view->marks = bytes + 2 * count;
    view->items = bytes + 3 * count;
    for (size_t i = 0; i < view->lane_count; i++) {
        lane_state *lane = &view->lanes[i];
        lane->parent = numbers + (1 + 3 * i) * count;
        lane->g = lane->parent + count;
        lane->h = lane->g + count;
        lane->seen = (char *)bytes + (4 + 2 * i) * count;
        lane->path = lane->seen + count;
    }
}

static void blank_lane(lane_state *lane, uint32_t cell_count) {
    memset(lane->seen, SEEN_NOT, cell_count);
    memset(lane->path, PATH_NOT, cell_count);
    for (cell at = 0; at < cell_count; at++) {
        lane->parent[at] = NO_CELL;
        lane->g[at] = lane->h[at] = NO_AMOUNT;
    }
    lane->head = NO_CELL;
    lane->bound = lane->cost = NO_AMOUNT;
    lane->status = LANE_RUNNING;
}

static void leave_out_ends_of_rows(state *view) {
    for (size_t y = 0; y < view->height; y++) {
        size_t length = view->shape->row_length(state_lattice(view), (uint32_t)y);
        memset(view->terrain + y * view->width + length, BLOCKED, view->width - length);
        memset(view->items + y * view->width + length, ITEM_ABSENT, view->width - length);
    }
}

state *state_new_on(lattice cells, uint32_t lane_count) {
    uint32_t width = cells.width, height = cells.height;
    state *view = calloc(1, state_bytes(width * height, lane_count));
    if (!view) return NULL;
    view->shape = cells.shape;
    view->width = width;
    view->height = height;
    view->cell_count = width * height;
    view->lane_count = lane_count;
    view->head = view->focus_from = view->focus_to = NO_CELL;
    point_to_arrays(view);
    memset(view->walls, cells.shape->sides, view->cell_count);
    memset(view->terrain, 1, view->cell_count);
    leave_out_ends_of_rows(view);
    for (uint32_t i = 0; i < lane_count; i++)
        blank_lane(&view->lanes[i], view->cell_count);
    return view;
}

void state_copy(state *to, const state *from) {
    memcpy(to, from, state_bytes(from->cell_count, from->lane_count));
    point_to_arrays(to);
}

static bool lane_counters_equal(const lane_state *a, const lane_state *b) {
    return a->head == b->head && a->expanded == b->expanded && a->frontier == b->frontier &&
           a->peak_frontier == b->peak_frontier && a->bound == b->bound && a->cost == b->cost &&
           a->status == b->status;
}

bool state_equal(const state *a, const state *b) {
    for (uint32_t i = 0; i < a->lane_count; i++)
        if (!lane_counters_equal(&a->lanes[i], &b->lanes[i])) return false;
    return a->position == b->position && a->head == b->head && a->focus_from == b->focus_from &&
           a->focus_to == b->focus_to &&
           memcmp(a->sets, b->sets, state_bytes(a->cell_count, a->lane_count) - sizeof *a) == 0;
}

void state_show_maze(state *view, const maze *grid) {
    memcpy(view->walls, grid->walls, view->cell_count);
    memcpy(view->terrain, grid->terrain, view->cell_count);
    for (cell at = 0; grid->is_masked && at < view->cell_count; at++)
        if (grid->absent[at]) view->items[at] = ITEM_ABSENT;
    for (uint32_t i = 0; i < grid->room_count; i++) {
        rectangle room = grid->rooms[i];
        cell last = maze_cell(grid, room.x + room.width - 1, room.y + room.height - 1);
        state_apply(view, event_of(OP_ROOM, maze_cell(grid, room.x, room.y), last));
    }
    for (uint32_t i = 0; i < grid->loot_count; i++)
        view->items[grid->loot[i]] |= ITEM_LOOT;
}

static int sign_of_change(uint32_t from, uint32_t to) {
    return (to > from) - (to < from);
}

/* The direction of a straight or diagonal line between two different cells, which on other
 * shapes than squares are neighbours. */
static direction heading(const state *view, cell from, cell to) {
    static const direction by_signs[3][3] = {
        {NORTH_WEST, NORTH, NORTH_EAST}, {WEST, NORTH, EAST}, {SOUTH_WEST, SOUTH, SOUTH_EAST}};
    if (view->shape != &square_tiling)
        return (direction)lattice_direction_to(state_lattice(view), state_point(view, from),
                                               state_point(view, to));
    return by_signs[1 + sign_of_change(from / view->width, to / view->width)]
                   [1 + sign_of_change(from % view->width, to % view->width)];
}

static void set_wall(state *view, cell at, cell to, bool closed) {
    direction side = heading(view, at, to);
    if (closed) {
        view->walls[at] |= 1 << side;
        view->walls[to] |= 1 << opposite(side);
    } else {
        view->walls[at] &= ~(1 << side);
        view->walls[to] &= ~(1 << opposite(side));
    }
}

static void apply_to_rectangle(state *view, event_op op, cell first, cell last) {
    uint32_t left = first % view->width, top = first / view->width;
    uint32_t right = last % view->width, bottom = last / view->width;
    for (uint32_t y = top; y <= bottom; y++) {
        for (uint32_t x = left; x <= right; x++) {
            int inner = (y > top) << NORTH | (x < right) << EAST | (y < bottom) << SOUTH |
                        (x > left) << WEST;
            if (op == OP_CLEAR)
                view->walls[y * view->width + x] &= ~inner;
            else
                view->items[y * view->width + x] |= ITEM_ROOM;
        }
    }
}

static void apply_building(state *view, event happened) {
    cell at = happened.at;
    switch (happened.op) {
    case OP_CARVE:
        set_wall(view, at, happened.value, false);
        view->head = happened.value;
        break;
    case OP_WALL:
        set_wall(view, at, happened.value, true);
        break;
    case OP_CLEAR:
    case OP_ROOM:
        apply_to_rectangle(view, happened.op, at, happened.value);
        break;
    case OP_FOCUS:
        view->focus_from = at;
        view->focus_to = happened.value;
        break;
    case OP_TERRAIN:
        view->terrain[at] = (uint8_t)happened.value;
        if (happened.value == BLOCKED) view->items[at] &= ~ITEM_LOOT;
        break;
    case OP_MARK:
        view->marks[at] = (uint8_t)happened.value;
        if (happened.value == MARK_ACTIVE) view->head = at;
        break;
    case OP_SET:
        view->sets[at] = happened.value;
        break;
    case OP_LOOT:
        view->items[at] |= ITEM_LOOT;
        break;
    case OP_SETTLE:
        memset(view->marks, MARK_NONE, view->cell_count);
        memset(view->sets, 0, view->cell_count * sizeof *view->sets);
        view->head = view->focus_from = view->focus_to = NO_CELL;
        break;
    }
}

static bool on_frontier(char seen) {
    return seen == SEEN_FRONTIER || seen == SEEN_FRONTIER_BACKWARD;
}

static void see(lane_state *lane, cell at, char seen) {
    lane->frontier += on_frontier(seen) - on_frontier(lane->seen[at]);
    if (lane->frontier > lane->peak_frontier) lane->peak_frontier = lane->frontier;
    lane->seen[at] = seen;
}

static void take_values(lane_state *lane, event happened) {
    if (happened.value != NO_CELL) lane->parent[happened.at] = happened.value;
    if (happened.g != NO_AMOUNT) lane->g[happened.at] = happened.g;
    if (happened.h != NO_AMOUNT) lane->h[happened.at] = happened.h;
}

static void scan_line(const state *view, lane_state *lane, cell at, cell to) {
    direction way = heading(view, at, to);
    for (;; at += direction_dy[way] * view->width + direction_dx[way]) {
        if (lane->seen[at] == SEEN_NOT) lane->seen[at] = SEEN_SCANNED;
        if (at == to) return;
    }
}

static void apply_searching(const state *view, lane_state *lane, event happened) {
    cell at = happened.at;
    switch (happened.op) {
    case OP_REACH:
        see(lane, at, happened.backward ? SEEN_FRONTIER_BACKWARD : SEEN_FRONTIER);
        take_values(lane, happened);
        break;
    case OP_EXPAND:
        see(lane, at, happened.backward ? SEEN_EXPLORED_BACKWARD : SEEN_EXPLORED);
        take_values(lane, happened);
        lane->head = at;
        lane->expanded++;
        break;
    case OP_ESTIMATE:
        lane->h[at] = happened.h;
        if (lane->seen[at] == SEEN_NOT) lane->seen[at] = SEEN_NUMBERED;
        break;
    case OP_SCAN:
        scan_line(view, lane, at, happened.value);
        break;
    case OP_DROP:
        see(lane, at, SEEN_DROPPED);
        break;
    case OP_FORGET:
        see(lane, at, SEEN_SCANNED);
        break;
    case OP_BOUND:
        lane->bound = happened.g;
        break;
    case OP_PATH:
        lane->path[at] =
            happened.value == NO_CELL ? PATH_END : (char)('0' + heading(view, at, happened.value));
        break;
    case OP_DONE:
        lane->status = (int)happened.value;
        lane->cost = happened.g;
        break;
    }
}

void state_apply(state *view, event happened) {
    if (!event_kinds[happened.op].in_lane)
        apply_building(view, happened);
    else
        apply_searching(view, &view->lanes[happened.lane], happened);
}
