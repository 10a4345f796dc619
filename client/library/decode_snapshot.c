#include "client/library/decode.h"

#include <string.h>

typedef struct {
    uint32_t first, count;
} cell_range;

/* A string with one of `alphabet` for each cell; or NULL. */
static const char *letters_of(const json_t *object, const char *name, const char *alphabet,
                              cell_range cells) {
    const json_t *value = json_object_get(object, name);
    const char *text = json_string_value(value);
    bool valid = text && json_string_length(value) == cells.count;
    return valid && strspn(text, alphabet) == cells.count ? text : NULL;
}

/* Stores each letter as its place in the alphabet. */
static bool read_layer(const json_t *message, const char *name, const char *alphabet,
                       cell_range cells, uint8_t *layer) {
    const char *text = letters_of(message, name, alphabet, cells);
    for (uint32_t i = 0; text && i < cells.count; i++)
        layer[cells.first + i] = (uint8_t)(strchr(alphabet, text[i]) - alphabet);
    return text;
}

static bool read_walls(const json_t *message, cell_range cells, state *view) {
    static const char digits[] = "0123456789abcdef";
    if (view->shape == &square_tiling)
        return read_layer(message, "walls", digits, cells, view->walls);
    const char *text = letters_of(message, "walls", digits, (cell_range){0, 2 * cells.count});
    for (size_t i = 0; text && i < cells.count; i++)
        view->walls[cells.first + i] = (uint8_t)((strchr(digits, text[2 * i]) - digits) << 4 |
                                                 (strchr(digits, text[2 * i + 1]) - digits));
    return text;
}

static bool read_absent(const json_t *message, cell_range cells, state *view) {
    const char *text = letters_of(message, "absent", ".x", cells);
    for (uint32_t i = 0; text && i < cells.count; i++)
        if (text[i] == 'x') view->items[cells.first + i] = ITEM_ABSENT;
    return text || !json_object_get(message, "absent");
}

static bool read_sets(const json_t *sets, cell_range cells, state *view) {
    if (!sets) return true;
    for (uint32_t i = 0; i < cells.count; i++)
        if (!decode_count(json_array_get(sets, i), 0, UINT32_MAX, &view->sets[cells.first + i]))
            return false;
    return json_array_size(sets) == cells.count;
}

static bool read_focus(const json_t *focus, state *view) {
    if (!focus || json_is_null(focus)) return true;
    return decode_cell(json_array_get(focus, 0), view, &view->focus_from) &&
           decode_cell(json_array_get(focus, 1), view, &view->focus_to);
}

static bool read_parent(const json_t *value, const state *view, cell at, cell *parent) {
    json_int_t offset = json_integer_value(value);
    if (!json_is_integer(value) || offset < -(json_int_t)at || offset >= view->cell_count - at)
        return false;
    *parent = offset ? (cell)(at + offset) : NO_CELL;
    return true;
}

static bool path_stays_inside(char letter, const state *view, cell at) {
    if (letter == PATH_NOT || letter == PATH_END) return true;
    direction way = (direction)(letter - '0');
    point from = state_point(view, at);
    return (view->shape == &square_tiling || view->shape->sides_of(from) >> way & 1) &&
           lattice_has(state_lattice(view), view->shape->beyond(from, way));
}

static bool read_lane_cells(const json_t *object, cell_range cells, const state *view,
                            lane_state *lane) {
    const char *seen = letters_of(object, "seen", ".nsfexFE", cells);
    const char *path = letters_of(object, "path", ".*01234567", cells);
    if (!seen || !path) return false;
    const json_t *g = json_object_get(object, "g"), *h = json_object_get(object, "h");
    const json_t *parents = json_object_get(object, "parent");
    size_t entry = 0;
    for (uint32_t i = 0; i < cells.count; i++) {
        cell at = cells.first + i;
        lane->seen[at] = seen[i];
        lane->path[at] = path[i];
        if (!path_stays_inside(path[i], view, at)) return false;
        if (seen[i] == SEEN_NOT) continue;
        if (!decode_amount(json_array_get(g, entry), &lane->g[at]) ||
            !decode_amount(json_array_get(h, entry), &lane->h[at]) ||
            !read_parent(json_array_get(parents, entry), view, at, &lane->parent[at]))
            return false;
        entry++;
    }
    return json_array_size(g) == entry && json_array_size(h) == entry &&
           json_array_size(parents) == entry;
}

static bool read_lane_totals(const json_t *object, const state *view, lane_state *lane) {
    const json_t *status = json_object_get(object, "status");
    int finished = decode_name(status, solve_status_names);
    lane->status = finished >= 0 ? finished : LANE_RUNNING;
    return json_is_string(status) &&
           decode_cell_or_none(json_object_get(object, "head"), view, &lane->head) &&
           decode_count(json_object_get(object, "expanded"), 0, UINT32_MAX, &lane->expanded) &&
           decode_count(json_object_get(object, "frontier"), 0, view->cell_count,
                        &lane->frontier) &&
           decode_count(json_object_get(object, "peak_frontier"), 0, view->cell_count,
                        &lane->peak_frontier) &&
           decode_amount(json_object_get(object, "bound"), &lane->bound) &&
           decode_amount(json_object_get(object, "cost"), &lane->cost);
}

static bool read_lanes(const json_t *lanes, cell_range cells, state *view) {
    if (json_array_size(lanes) != view->lane_count) return false;
    for (uint32_t i = 0; i < view->lane_count; i++)
        if (!read_lane_cells(json_array_get(lanes, i), cells, view, &view->lanes[i]) ||
            !read_lane_totals(json_array_get(lanes, i), view, &view->lanes[i]))
            return false;
    return true;
}

bool decode_snapshot_part(const json_t *message, state *view, uint32_t *next_cell) {
    cell_range cells;
    if (!decode_count(json_object_get(message, "first"), *next_cell, *next_cell, &cells.first) ||
        !decode_count(json_object_get(message, "count"), 0, view->cell_count - cells.first,
                      &cells.count))
        return false;
    *next_cell += cells.count;
    return read_walls(message, cells, view) &&
           read_layer(message, "terrain", "#123456789", cells, view->terrain) &&
           read_layer(message, "marks", ".ac", cells, view->marks) &&
           read_layer(message, "items", ".rlb", cells, view->items) &&
           read_absent(message, cells, view) &&
           read_sets(json_object_get(message, "sets"), cells, view) &&
           decode_cell_or_none(json_object_get(message, "head"), view, &view->head) &&
           read_focus(json_object_get(message, "focus"), view) &&
           read_lanes(json_object_get(message, "lanes"), cells, view);
}
