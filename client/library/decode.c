#include "client/library/decode.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SET = (1 << 27) - 1 }; /* what an event's `value` can hold */

bool decode_count(const json_t *value, uint32_t min, uint32_t max, uint32_t *count) {
    json_int_t number = json_integer_value(value);
    if (!json_is_integer(value) || number < min || number > max) return false;
    *count = (uint32_t)number;
    return true;
}

bool decode_cell(const json_t *value, const state *view, cell *at) {
    uint32_t x, y;
    if (json_array_size(value) != 2 ||
        !decode_count(json_array_get(value, 0), 0, view->width - 1, &x) ||
        !decode_count(json_array_get(value, 1), 0, view->height - 1, &y))
        return false;
    *at = y * view->width + x;
    return true;
}

bool decode_cell_or_none(const json_t *value, const state *view, cell *at) {
    *at = NO_CELL;
    return !value || json_is_null(value) || decode_cell(value, view, at);
}

bool decode_amount(const json_t *value, uint32_t *amount) {
    *amount = NO_AMOUNT;
    if (!value || json_is_null(value)) return true;
    if (!json_is_number(value) || json_number_value(value) < 0) return false;
    double hundredths = json_number_value(value) * 100 + 0.5;
    if (hundredths < NO_AMOUNT) *amount = (uint32_t)hundredths;
    return true;
}

int decode_name(const json_t *value, const char *const *names) {
    const char *text = json_string_value(value);
    for (int i = 0; text && names[i]; i++)
        if (strcmp(text, names[i]) == 0) return i;
    return -1;
}

/* Whether `to` lies where the op needs it. */
static bool shape_suits(event_op op, const state *view, cell at, cell to) {
    int dx = (int)(to % view->width) - (int)(at % view->width);
    int dy = (int)(to / view->width) - (int)(at / view->width);
    switch (op) {
    case OP_CARVE:
    case OP_WALL:
        return abs(dx) + abs(dy) == 1;
    case OP_SCAN:
        return dx == 0 || dy == 0 || abs(dx) == abs(dy);
    case OP_PATH:
        return at != to && abs(dx) <= 1 && abs(dy) <= 1;
    default:
        return dx >= 0 && dy >= 0;
    }
}

static bool decode_choice(const json_t *value, const char *const *names, uint32_t *choice) {
    int index = decode_name(value, names);
    *choice = (uint32_t)index;
    return index >= 0;
}

/* Reads what belongs in the event's `value`. */
static bool decode_value(const json_t *object, const state *view, event_op op, cell at,
                         uint32_t *value) {
    const json_t *to = json_object_get(object, "to");
    switch (op) {
    case OP_CARVE:
    case OP_WALL:
    case OP_CLEAR:
    case OP_ROOM:
    case OP_FOCUS:
    case OP_SCAN:
        return decode_cell(to, view, value) && shape_suits(op, view, at, *value);
    case OP_PATH:
        return decode_cell_or_none(to, view, value) &&
               (*value == NO_CELL || shape_suits(op, view, at, *value));
    case OP_REACH:
    case OP_EXPAND:
        return decode_cell_or_none(json_object_get(object, "parent"), view, value);
    case OP_TERRAIN:
        return decode_count(json_object_get(object, "cost"), BLOCKED, MAX_TERRAIN, value);
    case OP_SET:
        return decode_count(json_object_get(object, "set"), 0, MAX_SET, value);
    case OP_MARK:
        return decode_choice(json_object_get(object, "mark"), cell_mark_names, value);
    case OP_DONE:
        return decode_choice(json_object_get(object, "status"), solve_status_names, value);
    default:
        return true;
    }
}

static bool decode_search_fields(const json_t *object, const state *view, event *happened) {
    uint32_t lane;
    if (!view->lane_count ||
        !decode_count(json_object_get(object, "lane"), 0, view->lane_count - 1, &lane))
        return false;
    happened->lane = lane;
    happened->backward = json_is_true(json_object_get(object, "backward"));
    const char *g = happened->op == OP_BOUND ? "bound" : happened->op == OP_DONE ? "cost" : "g";
    return decode_amount(json_object_get(object, g), &happened->g) &&
           decode_amount(json_object_get(object, "h"), &happened->h);
}

bool decode_event(const json_t *object, const state *view, event *happened) {
    const json_t *name = json_object_get(object, "op");
    int op = decode_name(name, event_op_names);
    if (op < 0) {
        *happened = event_of(OP_COUNT, NO_CELL, 0);
        return json_is_string(name);
    }
    cell at = NO_CELL;
    uint32_t value = 0;
    bool has_cell = op != OP_SETTLE && op != OP_BOUND && op != OP_DONE;
    if (has_cell && !decode_cell(json_object_get(object, "at"), view, &at)) return false;
    if (!decode_value(object, view, op, at, &value)) return false;
    *happened = event_of(op, at, value);
    return op < OP_REACH || decode_search_fields(object, view, happened);
}
