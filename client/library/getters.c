/* Shows the internal state through the public structs, so that the two can change apart. */
#include "client/library/client.h"
#include "client/library/decode.h"

#include <math.h>
#include <stdlib.h>

static const mazecast_point nowhere = {-1, -1};

static double amount_shown(uint32_t hundredths) {
    return hundredths == NO_AMOUNT ? NAN : hundredths / 100.0;
}

static const state *view_of(const mazecast_client *client) {
    return client ? client->stream.view : NULL;
}

const char *mazecast_error(const mazecast_client *client) {
    return client ? client->error.text : "out of memory";
}

const char *mazecast_json(mazecast_client *client) {
    if (!client || !client->stream.subject) return NULL;
    if (client->json) return client->json;
    /* json_dumps would allocate with whatever functions the application has given jansson. */
    const size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(15);
    for (size_t room = 1024;;) {
        char *text = malloc(room + 1);
        size_t size = text ? json_dumpb(client->stream.subject, text, room, flags) : 0;
        if (size && size <= room) {
            text[size] = '\0';
            return client->json = text;
        }
        free(text);
        if (!size) return NULL;
        room = size;
    }
}

static const char *phase_at(const greeting *hello, uint32_t position) {
    for (uint32_t i = 0; i < hello->phase_count; i++)
        if (position > hello->phases[i].from && position <= hello->phases[i].to)
            return hello->phases[i].name;
    return "";
}

const mazecast_state *mazecast_get_state(mazecast_client *client) {
    const state *view = view_of(client);
    if (!view) return NULL;
    const parser *stream = &client->stream;
    client->shown_state = (mazecast_state){
        .trace = stream->hello.trace,
        .phase = phase_at(&stream->hello, view->position),
        .width = view->width,
        .height = view->height,
        .moves = stream->hello.moves,
        .lane_count = view->lane_count,
        .start = stream->hello.start,
        .goals = stream->hello.goals,
        .goal_count = stream->hello.goal_count,
        .position = view->position,
        .step_count = stream->hello.step_count,
        .viewers = stream->viewers,
        .head = point_of(view, view->head),
        .focus_from = point_of(view, view->focus_from),
        .focus_to = point_of(view, view->focus_to),
        .speed = stream->speed,
        .paused = stream->paused,
        .own_clock = stream->own_clock,
        .connected = stream->greeted,
        .ready = stream->ready,
        .shape = view->shape->name,
    };
    return &client->shown_state;
}

const mazecast_lane *mazecast_get_lane(mazecast_client *client, uint32_t lane) {
    const state *view = view_of(client);
    if (!view || lane >= view->lane_count) return NULL;
    const lane_state *shown_lane = &view->lanes[lane];
    client->shown_lanes[lane] = (mazecast_lane){
        .solver = client->stream.hello.lanes[lane].solver,
        .title = client->stream.hello.lanes[lane].title,
        .status =
            shown_lane->status == LANE_RUNNING ? "running" : solve_status_names[shown_lane->status],
        .cost = amount_shown(shown_lane->cost),
        .bound = amount_shown(shown_lane->bound),
        .head = point_of(view, shown_lane->head),
        .expanded = shown_lane->expanded,
        .frontier = shown_lane->frontier,
        .peak_frontier = shown_lane->peak_frontier,
    };
    return &client->shown_lanes[lane];
}

static mazecast_seen seen_shown(char letter) {
    switch (letter) {
    case SEEN_NUMBERED:
        return MAZECAST_SEEN_NUMBERED;
    case SEEN_SCANNED:
        return MAZECAST_SEEN_SCANNED;
    case SEEN_FRONTIER:
    case SEEN_FRONTIER_BACKWARD:
        return MAZECAST_SEEN_FRONTIER;
    case SEEN_EXPLORED:
    case SEEN_EXPLORED_BACKWARD:
        return MAZECAST_SEEN_EXPLORED;
    case SEEN_DROPPED:
        return MAZECAST_SEEN_DROPPED;
    default:
        return MAZECAST_SEEN_NOT;
    }
}

static bool is_present(const state *view, point at) {
    return lattice_has(state_lattice(view), at) &&
           !(view->items[at.y * view->width + at.x] & ITEM_ABSENT);
}

static void show_search(const state *view, const lane_state *shown_lane, cell at,
                        mazecast_cell *shown) {
    char seen = shown_lane->seen[at], path = shown_lane->path[at];
    shown->seen = seen_shown(seen);
    shown->backward = seen == SEEN_FRONTIER_BACKWARD || seen == SEEN_EXPLORED_BACKWARD;
    shown->parent = point_of(view, shown_lane->parent[at]);
    shown->g = amount_shown(shown_lane->g[at]);
    shown->h = amount_shown(shown_lane->h[at]);
    shown->on_path = path != PATH_NOT;
    if (!shown->on_path || path == PATH_END) return;
    point next = view->shape->beyond(state_point(view, at), (direction)(path - '0'));
    shown->next = (mazecast_point){(int32_t)next.x, (int32_t)next.y};
}

const mazecast_cell *mazecast_get_cell(mazecast_client *client, uint32_t lane, int32_t x,
                                       int32_t y) {
    const state *view = view_of(client);
    if (!view || (uint32_t)x >= view->width || (uint32_t)y >= view->height) return NULL;
    if (lane > 0 && lane >= view->lane_count) return NULL;
    cell at = (uint32_t)y * view->width + (uint32_t)x;
    xy centre = view->shape->centre(state_lattice(view), state_point(view, at));
    client->shown_cell = (mazecast_cell){
        .walls = view->walls[at],
        .terrain = view->terrain[at],
        .set = view->sets[at],
        .mark = view->marks[at],
        .in_room = view->items[at] & ITEM_ROOM,
        .has_loot = view->items[at] & ITEM_LOOT,
        .absent = view->items[at] & ITEM_ABSENT,
        .parent = nowhere,
        .next = nowhere,
        .centre_x = centre.x,
        .centre_y = centre.y,
        .g = NAN,
        .h = NAN,
    };
    if (view->lane_count) show_search(view, &view->lanes[lane], at, &client->shown_cell);
    return &client->shown_cell;
}

mazecast_point mazecast_get_neighbour(mazecast_client *client, int32_t x, int32_t y,
                                      uint32_t side) {
    const state *view = view_of(client);
    point at = {(uint32_t)x, (uint32_t)y};
    if (!view || side >= 8 || !is_present(view, at) || !(view->shape->sides_of(at) >> side & 1))
        return nowhere;
    point next = view->shape->beyond(at, side);
    return is_present(view, next) ? (mazecast_point){(int32_t)next.x, (int32_t)next.y} : nowhere;
}

static mazecast_point point_member(const json_t *object, const char *name, const state *view) {
    cell at;
    return decode_cell(json_object_get(object, name), view, &at) ? point_of(view, at) : nowhere;
}

/* The first of the named members that is there; the names end with NULL. */
static const json_t *first_member(const json_t *object, const char *const *names) {
    while (names[1] && !json_object_get(object, *names))
        names++;
    return json_object_get(object, *names);
}

static double number_shown(const json_t *value) {
    return json_is_number(value) ? json_number_value(value) : NAN;
}

/* Read from the JSON, so that an op that is newer than this library is shown too. */
const mazecast_op *mazecast_get_op(mazecast_client *client, uint32_t index) {
    const state *view = view_of(client);
    const json_t *object = view ? json_array_get(client->stream.subject, index) : NULL;
    if (!object) return NULL;
    uint32_t lane;
    bool has_lane = decode_count(json_object_get(object, "lane"), 0, MAX_LANES, &lane) &&
                    lane < view->lane_count;
    const json_t *label = first_member(object, (const char *[]){"mark", "status", NULL});
    client->shown_op = (mazecast_op){
        .name = json_string_value(json_object_get(object, "op")),
        .lane = has_lane ? (int32_t)lane : -1,
        .at = point_member(object, "at", view),
        .to = point_member(object, "to", view),
        .parent = point_member(object, "parent", view),
        .g = number_shown(json_object_get(object, "g")),
        .h = number_shown(json_object_get(object, "h")),
        .value = number_shown(first_member(object, (const char *[]){"cost", "set", "bound", NULL})),
        .label = json_is_string(label) ? json_string_value(label) : "",
        .backward = json_is_true(json_object_get(object, "backward")),
    };
    return &client->shown_op;
}
