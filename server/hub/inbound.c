#include "server/hub/inbound.h"

#include "common/maze/maze.h"

static const char *const type_names[] = {
    [INBOUND_PLAYBACK] = "playback", [INBOUND_FOLLOW] = "follow",
    [INBOUND_FIND] = "find",         [INBOUND_PING] = "ping",
    [INBOUND_RESYNC] = "resync",     [INBOUND_ANSWER] = "answer",
    [INBOUND_WALK] = "walk",         NULL};

static bool read_coordinate(json_t *given, uint32_t *value) {
    json_int_t number = json_is_integer(given) ? json_integer_value(given) : -1;
    *value = (uint32_t)number;
    return number >= 0 && number < MAZE_MAX_SIDE;
}

static void read_cell(fields *from, inbound *parsed) {
    json_t *at = fields_get(from, "at");
    if (json_array_size(at) != 2 || !read_coordinate(json_array_get(at, 0), &parsed->x) ||
        !read_coordinate(json_array_get(at, 1), &parsed->y))
        fields_fail(from, "at must be a cell of the maze, as [x, y]");
}

bool inbound_parse(const void *bytes, size_t size, inbound *parsed, problem *error) {
    json_error_t syntax;
    json_t *object = json_loadb(size ? bytes : "", size, JSON_REJECT_DUPLICATES, &syntax);
    if (!object)
        return problem_set(error, PROBLEM_MALFORMED,
                           "a message must be a JSON object: line %d, column %d: %s", syntax.line,
                           syntax.column, syntax.text);

    fields from = fields_of(object, "field", error);
    int type = INBOUND_FOLLOW;
    if (!fields_choice(&from, "type", type_names, &type))
        fields_fail(&from, "a message needs a type, such as playback, follow or find");
    *parsed = (inbound){.type = (inbound_type)type};
    if (type == INBOUND_ANSWER || type == INBOUND_WALK) {
        parsed->for_guest = object;
        return true;
    }
    if (type == INBOUND_PLAYBACK) playback_change_read(&from, &parsed->change);
    if (type == INBOUND_FIND) read_cell(&from, parsed);
    bool valid = fields_finish(&from);
    json_decref(object);
    return valid;
}
