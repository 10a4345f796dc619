#include "client/library/decode.h"

#include <stdlib.h>
#include <string.h>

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
static bool lies_rightly(event_holds holds, const state *view, cell at, cell to) {
    if (to == NO_CELL) return holds == HOLDS_NEXT || holds == HOLDS_ANY_CELL;
    if (view->shape != &square_tiling && (holds == HOLDS_NEIGHBOUR || holds == HOLDS_NEXT))
        return lattice_direction_to(state_lattice(view), state_point(view, at),
                                    state_point(view, to)) >= 0;
    int dx = (int)(to % view->width) - (int)(at % view->width);
    int dy = (int)(to / view->width) - (int)(at / view->width);
    switch (holds) {
    case HOLDS_NEIGHBOUR:
        return abs(dx) + abs(dy) == 1;
    case HOLDS_CORNER:
        return dx >= 0 && dy >= 0;
    case HOLDS_LINE_END:
        return view->shape == &square_tiling && (dx == 0 || dy == 0 || abs(dx) == abs(dy));
    case HOLDS_NEXT:
        return at != to && abs(dx) <= 1 && abs(dy) <= 1;
    default:
        return true;
    }
}

static bool decode_value(const json_t *object, const event_kind *kind, const state *view, cell at,
                         uint32_t *value) {
    /* The state keeps nothing of a mouse's own; a program has that from the step's JSON. */
    if (kind->holds == HOLDS_NOTHING || kind->holds == HOLDS_POSE || kind->holds == HOLDS_NOTE)
        return true;
    const json_t *given = json_object_get(object, kind->value_name.text);
    if (kind->holds == HOLDS_NUMBER) return decode_count(given, 0, kind->max, value);
    if (kind->holds != HOLDS_NAME)
        return decode_cell_or_none(given, view, value) &&
               lies_rightly(kind->holds, view, at, *value);
    int index = decode_name(given, kind->names);
    *value = (uint32_t)index;
    return index >= 0;
}

static bool decode_lane_fields(const json_t *object, const event_kind *kind, const state *view,
                               event *happened) {
    uint32_t lane;
    if (!view->lane_count ||
        !decode_count(json_object_get(object, "lane"), 0, view->lane_count - 1, &lane))
        return false;
    happened->lane = lane;
    happened->backward = json_is_true(json_object_get(object, "backward"));
    return (!kind->g_name.length ||
            decode_amount(json_object_get(object, kind->g_name.text), &happened->g)) &&
           (!kind->has_h || decode_amount(json_object_get(object, "h"), &happened->h));
}

static event_op op_named(const char *name) {
    event_op op = 0;
    while (op < OP_COUNT && strcmp(name, event_kinds[op].name.text) != 0)
        op++;
    return op;
}

bool decode_event(const json_t *object, const state *view, event *happened) {
    const char *name = json_string_value(json_object_get(object, "op"));
    event_op op = name ? op_named(name) : OP_COUNT;
    *happened = event_of(op, NO_CELL, 0);
    if (op == OP_COUNT) return name != NULL;
    const event_kind *kind = &event_kinds[op];
    cell at = NO_CELL;
    uint32_t value = 0;
    if (kind->has_cell && !decode_cell(json_object_get(object, "at"), view, &at)) return false;
    if (!decode_value(object, kind, view, at, &value)) return false;
    *happened = event_of(op, at, value);
    return !kind->in_lane || decode_lane_fields(object, kind, view, happened);
}
