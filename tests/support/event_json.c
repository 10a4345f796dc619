#include "tests/support/event_json.h"

static void set_cell(json_t *object, const char *name, const maze *grid, cell at) {
    if (at != NO_CELL) json_object_set_new(object, name, cell_to_json(grid, at));
}

static void set_amount(json_t *object, const char *name, uint32_t amount) {
    if (amount != NO_AMOUNT) json_object_set_new(object, name, number_to_json(amount / 100.0));
}

static json_t *event_by_jansson(const maze *grid, event happened) {
    event_op op = happened.op;
    json_t *object = json_object();
    json_object_set_new(object, "op", json_string(event_kinds[op].name.text));
    if (op >= OP_REACH) json_object_set_new(object, "lane", json_integer(happened.lane));
    set_cell(object, "at", grid, happened.at);
    if (op <= OP_FOCUS || op == OP_SCAN || op == OP_PATH)
        set_cell(object, "to", grid, happened.value);
    if (op == OP_TERRAIN || op == OP_SET)
        json_object_set_new(object, op == OP_SET ? "set" : "cost", json_integer(happened.value));
    if (op == OP_MARK)
        json_object_set_new(object, "mark", json_string(cell_mark_names[happened.value]));
    if (op == OP_DONE)
        json_object_set_new(object, "status", json_string(solve_status_names[happened.value]));
    if (op == OP_REACH || op == OP_EXPAND) set_cell(object, "parent", grid, happened.value);
    set_amount(object, op == OP_DONE ? "cost" : op == OP_BOUND ? "bound" : "g", happened.g);
    set_amount(object, "h", happened.h);
    if (happened.backward) json_object_set_new(object, "backward", json_true());
    return object;
}

json_t *step_by_jansson(const trace *steps, uint32_t step) {
    json_t *events = json_array();
    for (uint32_t track = 0; track <= steps->lane_count; track++)
        for (event_span span = trace_events(steps, track, step, step + 1); span.next < span.end;
             span.next++)
            json_array_append_new(events, event_by_jansson(steps->maze, *span.next));
    return events;
}
