/* The objects of a Tiled map: what each is, and where it lies. */
#include "common/base/memory.h"
#include "common/formats/tiled_map.h"

#include <math.h>
#include <string.h>

static uint32_t gid_of(json_t *object) {
    return (uint32_t)(json_integer_value(json_object_get(object, "gid")) & GID_BITS);
}

static bool has_class(json_t *owner, const char *kind) {
    return member_is(owner, "type", kind) || member_is(owner, "class", kind);
}

/* A tile object with no class of its own has its tile's. */
static bool is_kind(const tiled_map *map, json_t *object, const char *kind) {
    if (has_class(object, kind) || member_is(object, "name", kind)) return true;
    bool has_own = json_string_length(json_object_get(object, "type")) ||
                   json_string_length(json_object_get(object, "class"));
    uint32_t gid = gid_of(object);
    return !has_own && gid <= MAX_GID && has_class(map->tiles[gid], kind);
}

/* The share of its width and height by which an object's origin lies from its top left. A tile
 * object stands on its bottom left corner, unless its tileset says otherwise. */
static xy origin_of(const tiled_map *map, json_t *object) {
    uint32_t gid = gid_of(object);
    if (!gid) return (xy){0, 0};
    const char *alignment = NULL;
    for (size_t i = 0; i < json_array_size(map->tilesets); i++) {
        json_t *set = json_array_get(map->tilesets, i);
        if (number_in(set, "firstgid") <= gid)
            alignment = json_string_value(json_object_get(set, "objectalignment"));
    }
    if (!alignment || strcmp(alignment, "unspecified") == 0) return (xy){0, 1};
    return (xy){strstr(alignment, "left")    ? 0
                : strstr(alignment, "right") ? 1
                                             : 0.5,
                strstr(alignment, "top")      ? 0
                : strstr(alignment, "bottom") ? 1
                                              : 0.5};
}

/* A place in an object, given as shares of its width and height, in tiles. It turns about its
 * origin. */
static xy place_in(const tiled_map *map, tiled_layer layer, json_t *object, xy share) {
    xy origin = origin_of(map, object);
    double across = (share.x - origin.x) * number_in(object, "width");
    double down = (share.y - origin.y) * number_in(object, "height");
    double angle = number_in(object, "rotation") * M_PI / 180;
    double x = layer.offset.x + number_in(object, "x") + across * cos(angle) - down * sin(angle);
    double y = layer.offset.y + number_in(object, "y") + across * sin(angle) + down * cos(angle);
    return (xy){x / map->tile_width, (y - map->row_margin) / map->row_pitch};
}

static bool refuse(const tiled_map *map, json_t *object, const char *cause) {
    return problem_set(map->error, PROBLEM_INVALID, "object %.0f %s", number_in(object, "id"),
                       cause);
}

static bool read_room(tiled_map *map, tiled_layer layer, json_t *object) {
    xy a = place_in(map, layer, object, (xy){0, 0}), b = place_in(map, layer, object, (xy){1, 1});
    double x = round(fmin(a.x, b.x)), y = round(fmin(a.y, b.y));
    double right = round(fmax(a.x, b.x)), bottom = round(fmax(a.y, b.y));
    if (!(x >= 0 && y >= 0 && right > x && bottom > y && right <= map->grid->width &&
          bottom <= map->grid->height) ||
        fabs(remainder(number_in(object, "rotation"), 90)) > 1)
        return refuse(map, object, "is a room, and must be an upright rectangle inside the map");
    maze_add_room(map->grid, (rectangle){x, y, right - x, bottom - y});
    return true;
}

static bool read_object(tiled_map *map, tiled_layer layer, json_t *object) {
    bool names_start = is_kind(map, object, "start"), names_goal = is_kind(map, object, "goal");
    bool names_room = is_kind(map, object, "room");
    bool is_ours = names_start || names_goal || names_room || is_kind(map, object, "loot");
    json_t *template = json_object_get(object, "template");
    if (json_is_string(template)) map->template = template;
    if (template && is_ours)
        return problem_set(map->error, PROBLEM_INVALID, "object %.0f " TEMPLATE_ADVICE,
                           number_in(object, "id"),
                           json_is_string(template) ? json_string_value(template) : "");
    if (!is_ours) return true;
    if (names_room) return read_room(map, layer, object);
    maze *grid = map->grid;
    xy centre = place_in(map, layer, object, (xy){0.5, 0.5});
    if (!maze_is_square(grid) && fmod(centre.y, 2) >= 1) centre.x -= 0.5;
    if (!(centre.x >= 0 && centre.y >= 0 && centre.x < grid->width && centre.y < grid->height))
        return refuse(map, object, "lies outside the map");
    cell at = maze_cell(grid, (uint32_t)centre.x, (uint32_t)centre.y);
    if (grid->terrain[at] == BLOCKED) return refuse(map, object, "lies inside a wall");
    if (names_start && grid->start != NO_CELL)
        return refuse(map, object, "is a second start; a maze has one");
    if (names_goal && grid->goal_count == MAZE_MAX_GOALS)
        return refuse(map, object, "is one goal more than a maze can have");
    if (names_start)
        grid->start = at;
    else
        (names_goal ? maze_add_goal : maze_add_loot)(grid, at);
    return true;
}

bool tiled_read_objects(tiled_map *map, tiled_layer layer) {
    json_t *objects = json_object_get(layer.members, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++)
        if (!read_object(map, layer, json_array_get(objects, i))) return false;
    return true;
}
