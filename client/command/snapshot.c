#include "client/command/snapshot.h"

#include "common/base/buffer.h"
#include "common/base/fields.h"
#include "common/shapes/shape.h"

#include <math.h>

static json_t *amount_to_json(double amount) {
    return isnan(amount) ? json_null() : number_to_json(amount);
}

static json_t *point_to_json(mazecast_point at) {
    return at.x < 0 ? json_null() : json_pack("[ii]", at.x, at.y);
}

/* Frees the buffer. */
static json_t *letters_to_json(buffer *letters) {
    json_t *text = json_string(buffer_text(letters));
    buffer_free(letters);
    return text;
}

static char path_letter(const mazecast_state *run, const mazecast_cell *spot, int32_t x,
                        int32_t y) {
    if (!spot->on_path) return '.';
    if (spot->next.x < 0) return '*';
    lattice cells = {tiling_named(run->shape), run->width, run->height};
    point next = {(uint32_t)spot->next.x, (uint32_t)spot->next.y};
    return (char)('0' + lattice_direction_to(cells, (point){(uint32_t)x, (uint32_t)y}, next));
}

static json_t *lane_to_json(mazecast_client *client, const mazecast_state *run, uint32_t index) {
    int32_t width = (int32_t)run->width;
    buffer seen = {0}, path = {0};
    json_t *g = json_array(), *h = json_array(), *parents = json_array();
    for (int32_t y = 0; y < (int32_t)run->height; y++) {
        for (int32_t x = 0; x < width; x++) {
            const mazecast_cell *spot = mazecast_get_cell(client, index, x, y);
            buffer_add_char(&seen, (spot->backward ? ".nsFEx" : ".nsfex")[spot->seen]);
            buffer_add_char(&path, path_letter(run, spot, x, y));
            if (spot->seen == MAZECAST_SEEN_NOT) continue;
            int32_t offset = (spot->parent.y - y) * width + spot->parent.x - x;
            json_array_append_new(g, amount_to_json(spot->g));
            json_array_append_new(h, amount_to_json(spot->h));
            json_array_append_new(parents, json_integer(spot->parent.x < 0 ? 0 : offset));
        }
    }
    const mazecast_lane *lane = mazecast_get_lane(client, index);
    return json_pack("{so so so so so so sI sI sI so ss so}", "seen", letters_to_json(&seen),
                     "path", letters_to_json(&path), "g", g, "h", h, "parent", parents, "head",
                     point_to_json(lane->head), "expanded", (json_int_t)lane->expanded, "frontier",
                     (json_int_t)lane->frontier, "peak_frontier", (json_int_t)lane->peak_frontier,
                     "bound", amount_to_json(lane->bound), "status", lane->status, "cost",
                     amount_to_json(lane->cost));
}

static void add_cells(json_t *message, mazecast_client *client, const mazecast_state *run) {
    buffer walls = {0}, terrain = {0}, marks = {0}, items = {0}, absent = {0};
    json_t *sets = json_array();
    bool has_sets = false, has_absent = false,
         is_square = tiling_named(run->shape) == &square_tiling;
    for (int32_t y = 0; y < (int32_t)run->height; y++) {
        for (int32_t x = 0; x < (int32_t)run->width; x++) {
            const mazecast_cell *spot = mazecast_get_cell(client, 0, x, y);
            if (!is_square) buffer_add_char(&walls, "0123456789abcdef"[spot->walls >> 4]);
            buffer_add_char(&walls, "0123456789abcdef"[spot->walls & 15]);
            buffer_add_char(&absent, spot->absent ? 'x' : '.');
            has_absent |= spot->absent;
            buffer_add_char(&terrain, "#123456789"[spot->terrain]);
            buffer_add_char(&marks, ".ac"[spot->mark]);
            buffer_add_char(&items, ".rlb"[spot->in_room + 2 * spot->has_loot]);
            json_array_append_new(sets, json_integer(spot->set));
            has_sets |= spot->set != 0;
        }
    }
    json_object_set_new(message, "walls", letters_to_json(&walls));
    json_object_set_new(message, "terrain", letters_to_json(&terrain));
    json_object_set_new(message, "marks", letters_to_json(&marks));
    json_object_set_new(message, "items", letters_to_json(&items));
    if (has_absent) json_object_set_new(message, "absent", json_string(buffer_text(&absent)));
    buffer_free(&absent);
    if (has_sets) json_object_set(message, "sets", sets);
    json_decref(sets);
}

json_t *snapshot_of(mazecast_client *client) {
    const mazecast_state *run = mazecast_get_state(client);
    json_t *message =
        json_pack("{ss sI si si si sI}", "type", "snapshot", "position", (json_int_t)run->position,
                  "part", 1, "parts", 1, "first", 0, "count", (json_int_t)run->width * run->height);
    add_cells(message, client, run);
    json_object_set_new(message, "head", point_to_json(run->head));
    json_object_set_new(message, "focus",
                        run->focus_from.x < 0 ? json_null()
                                              : json_pack("[oo]", point_to_json(run->focus_from),
                                                          point_to_json(run->focus_to)));
    json_t *lanes = json_array();
    for (uint32_t i = 0; i < run->lane_count; i++)
        json_array_append_new(lanes, lane_to_json(client, run, i));
    json_object_set_new(message, "lanes", lanes);
    return message;
}
