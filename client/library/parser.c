#include "client/library/parser.h"

#include "client/library/decode.h"
#include "common/base/version.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ID_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"

static mazecast_event malformed(fault *error, const char *what) {
    fault_set(error, "the server sent a malformed %s", what);
    return MAZECAST_FAILED;
}

static mazecast_event out_of_memory(fault *error) {
    fault_set(error, "out of memory");
    return MAZECAST_FAILED;
}

static void abandon_snapshot(parser *from) {
    free(from->arriving);
    from->arriving = NULL;
}

static const char *text_of(const json_t *object, const char *name) {
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

static void copy_name(char to[PARSER_NAME_SIZE], const json_t *object, const char *name) {
    snprintf(to, PARSER_NAME_SIZE, "%s", text_of(object, name));
    text_make_printable(to);
}

static bool read_ends(greeting *hello, const json_t *grid, const state *view) {
    const json_t *goals = json_object_get(grid, "goals");
    cell at;
    if (!decode_cell(json_object_get(grid, "start"), view, &at)) return false;
    hello->start = point_of(view, at);
    for (; hello->goal_count < json_array_size(goals); hello->goal_count++) {
        if (!decode_cell(json_array_get(goals, hello->goal_count), view, &at)) return false;
        hello->goals[hello->goal_count] = point_of(view, at);
    }
    return decode_count(json_object_get(grid, "moves"), 4, 8, &hello->moves);
}

static bool read_phases(greeting *hello, const json_t *phases) {
    for (uint32_t i = 0; i < json_array_size(phases) && i < PARSER_MAX_PHASES; i++) {
        const json_t *phase = json_array_get(phases, hello->phase_count++);
        copy_name(hello->phases[i].name, phase, "name");
        if (!decode_count(json_object_get(phase, "from"), 0, UINT32_MAX, &hello->phases[i].from) ||
            !decode_count(json_object_get(phase, "to"), 0, UINT32_MAX, &hello->phases[i].to))
            return false;
    }
    return true;
}

static bool read_greeting(greeting *hello, const json_t *message, const state *view) {
    const char *trace = text_of(message, "trace");
    size_t length = strlen(trace);
    if (!length || length >= sizeof hello->trace || strspn(trace, ID_LETTERS) != length)
        return false;
    memcpy(hello->trace, trace, length + 1);
    copy_name(hello->seed, json_object_get(json_object_get(message, "spec"), "maze"), "seed");
    for (uint32_t i = 0; i < view->lane_count; i++) {
        const json_t *lane = json_array_get(json_object_get(message, "lanes"), i);
        copy_name(hello->lanes[i].solver, lane, "solver");
        copy_name(hello->lanes[i].title, lane, "title");
    }
    return decode_count(json_object_get(message, "step_count"), 0, UINT32_MAX,
                        &hello->step_count) &&
           read_ends(hello, json_object_get(message, "maze"), view) &&
           read_phases(hello, json_object_get(message, "phases"));
}

/* The blank state of the size that a hello gives; NULL on a fault. */
static state *blank_state(const json_t *message, uint64_t max_size, fault *error) {
    const json_t *grid = json_object_get(message, "maze");
    size_t lanes = json_array_size(json_object_get(message, "lanes"));
    uint32_t width, height;
    if (!decode_count(json_object_get(grid, "width"), 1, MAZE_MAX_SIDE, &width) ||
        !decode_count(json_object_get(grid, "height"), 1, MAZE_MAX_SIDE, &height) ||
        (uint64_t)width * height > MAZE_MAX_CELLS || lanes > MAX_LANES) {
        malformed(error, "hello");
        return NULL;
    }
    const char *name = text_of(grid, "shape");
    lattice cells = {*name ? tiling_named(name) : &square_tiling, width, height};
    if (!cells.shape || cells.shape->row_length(cells, height - 1) != width) {
        malformed(error, "hello, or one with a shape that is newer than this client");
        return NULL;
    }
    if (state_bytes(width * height, (uint32_t)lanes) > max_size) {
        fault_set(error,
                  "the state of this %ux%u maze needs more than the %" PRIu64 " bytes allowed",
                  width, height, max_size);
        return NULL;
    }
    state *view = state_new_on(cells, (uint32_t)lanes);
    if (!view) out_of_memory(error);
    return view;
}

static bool holds_trace(const parser *from, const greeting *hello, const state *blank) {
    return from->view && strcmp(from->hello.trace, hello->trace) == 0 &&
           from->hello.step_count == hello->step_count && from->view->width == blank->width &&
           from->view->height == blank->height && from->view->shape == blank->shape &&
           from->view->lane_count == blank->lane_count;
}

static mazecast_event read_hello(parser *from, fault *error) {
    const json_t *message = from->message;
    json_int_t protocol = json_integer_value(json_object_get(message, "protocol"));
    if (protocol != PROTOCOL_VERSION && protocol != PROTOCOL_WITH_SHAPES) {
        fault_set(error, "the server does not speak protocol %d or %d: update this client",
                  PROTOCOL_VERSION, PROTOCOL_WITH_SHAPES);
        return MAZECAST_FAILED;
    }
    state *blank = blank_state(message, from->max_state_size, error);
    if (!blank) return MAZECAST_FAILED;
    size_t goal_count = json_array_size(json_object_get(json_object_get(message, "maze"), "goals"));
    greeting hello = {.goals = calloc(goal_count + 1, sizeof *hello.goals)};
    mazecast_event result = MAZECAST_HELLO;
    if (!hello.goals)
        result = out_of_memory(error);
    else if (!read_greeting(&hello, message, blank))
        result = malformed(error, "hello");
    else if (holds_trace(from, &hello, blank))
        result = MAZECAST_TIMEOUT;

    abandon_snapshot(from);
    from->greeted = result != MAZECAST_FAILED;
    bool replaces = result == MAZECAST_HELLO;
    free(replaces ? from->view : blank);
    free(replaces ? from->hello.goals : hello.goals);
    if (replaces) {
        from->view = blank;
        from->hello = hello;
        from->ready = false;
    }
    return result;
}

static mazecast_event read_snapshot(parser *from, fault *error) {
    const json_t *message = from->message;
    uint32_t part, parts, position;
    if (!decode_count(json_object_get(message, "parts"), 1, UINT32_MAX, &parts) ||
        !decode_count(json_object_get(message, "part"), 1, parts, &part) ||
        !decode_count(json_object_get(message, "position"), 0, from->hello.step_count, &position))
        return malformed(error, "snapshot");
    if (part == 1) {
        abandon_snapshot(from);
        from->arriving = state_new_on(state_lattice(from->view), from->view->lane_count);
        if (!from->arriving) return out_of_memory(error);
        from->arriving->position = position;
        from->part_count = parts;
        from->parts_read = from->cells_read = 0;
    }
    bool valid = from->arriving && part == ++from->parts_read && parts == from->part_count &&
                 position == from->arriving->position &&
                 decode_snapshot_part(message, from->arriving, &from->cells_read) &&
                 (part < parts || from->cells_read == from->view->cell_count);
    if (!valid) {
        abandon_snapshot(from);
        return malformed(error, "snapshot");
    }
    if (part < parts) return MAZECAST_TIMEOUT;
    free(from->view);
    from->view = from->arriving;
    from->arriving = NULL;
    from->ready = true;
    return MAZECAST_SNAPSHOT;
}

static mazecast_event read_steps(parser *from, fault *error) {
    const json_t *steps = json_object_get(from->message, "steps");
    uint32_t first, end;
    if (!decode_count(json_object_get(from->message, "from"), 0, UINT32_MAX, &first) ||
        !decode_count(json_object_get(from->message, "to"), first, from->hello.step_count, &end) ||
        json_array_size(steps) != end - first || from->arriving)
        return malformed(error, "list of steps");
    if (first != from->view->position) {
        fault_set(error, "the server sent step %u where step %u was due", first,
                  from->view->position);
        return MAZECAST_FAILED;
    }
    from->steps = steps;
    from->steps_played = 0;
    return parser_next(from, error);
}

static mazecast_event read_playback(parser *from, fault *error) {
    const json_t *paused = json_object_get(from->message, "paused");
    double speed = json_number_value(json_object_get(from->message, "speed"));
    if (!json_is_boolean(paused) || speed <= 0) return malformed(error, "clock");
    from->paused = json_is_true(paused);
    from->speed = speed;
    from->own_clock = json_is_true(json_object_get(from->message, "own"));
    return MAZECAST_PLAYBACK;
}

static mazecast_event read_viewers(parser *from, fault *error) {
    if (!decode_count(json_object_get(from->message, "count"), 0, UINT32_MAX, &from->viewers))
        return malformed(error, "count of viewers");
    return MAZECAST_VIEWERS;
}

static mazecast_event read_error(parser *from, fault *error) {
    const char *detail = text_of(from->message, "detail");
    fault_set(error, "%s", *detail ? detail : "the server reported an error");
    return MAZECAST_WARNING;
}

static const struct {
    const char *type;
    mazecast_event (*read)(parser *from, fault *error);
    bool needs_hello;
} readers[] = {
    {"steps", read_steps, true},       {"hello", read_hello, false},
    {"snapshot", read_snapshot, true}, {"maze", read_snapshot, true},
    {"playback", read_playback, true}, {"viewers", read_viewers, true},
    {"error", read_error, false},
};

mazecast_event parser_feed(parser *from, const char *text, size_t size, fault *error) {
    json_decref(from->message);
    from->steps = from->subject = NULL;
    from->message = json_loadb(text, size, 0, NULL);
    const char *type = text_of(from->message, "type");
    if (!*type) return malformed(error, "message");
    for (size_t i = 0; i < sizeof readers / sizeof *readers; i++) {
        if (strcmp(type, readers[i].type) != 0) continue;
        if (readers[i].needs_hello && !from->greeted)
            return malformed(error, "stream, with no hello");
        mazecast_event result = readers[i].read(from, error);
        if (result > MAZECAST_TIMEOUT && result != MAZECAST_STEP && result != MAZECAST_SNAPSHOT)
            from->subject = from->message;
        return result;
    }
    return MAZECAST_TIMEOUT;
}

static bool step_is_valid(const json_t *step, const state *view) {
    event happened;
    for (size_t i = 0; i < json_array_size(step); i++)
        if (!decode_event(json_array_get(step, i), view, &happened)) return false;
    return json_is_array(step);
}

mazecast_event parser_next(parser *from, fault *error) {
    const json_t *step = json_array_get(from->steps, from->steps_played);
    from->subject = NULL;
    if (!step) return MAZECAST_TIMEOUT;
    if (!step_is_valid(step, from->view)) return malformed(error, "step");
    event happened;
    for (size_t i = 0; i < json_array_size(step); i++)
        if (decode_event(json_array_get(step, i), from->view, &happened) && happened.op != OP_COUNT)
            state_apply(from->view, happened);
    from->view->position++;
    from->steps_played++;
    from->subject = step;
    from->ready = true;
    return MAZECAST_STEP;
}

void parser_disconnect(parser *from) {
    abandon_snapshot(from);
    from->greeted = false;
}

void parser_free(parser *from) {
    abandon_snapshot(from);
    json_decref(from->message);
    free(from->hello.goals);
    free(from->view);
    *from = (parser){0};
}
