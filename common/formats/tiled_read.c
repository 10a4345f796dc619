/* Reads a Tiled map. Tiles say what they are by the properties `collides` and `cost`. */
#include "common/base/memory.h"
#include "common/formats/blocks.h"
#include "common/formats/codec.h"
#include "common/formats/tiled.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { GID_BITS = 0x0fffffff /* the rest flip the tile */, MAX_GID = 65535, MAX_LAYERS = 64 };

typedef struct {
    maze *grid;
    double tile_width, tile_height;
    uint8_t *terrain_of; /* by gid */
    problem *error;
} reader;

static bool member_is(json_t *object, const char *name, const char *text) {
    const char *value = json_string_value(json_object_get(object, name));
    return value && strcasecmp(value, text) == 0;
}

static double number_in(json_t *object, const char *name) {
    return json_number_value(json_object_get(object, name));
}

static json_t *property_of(json_t *owner, const char *name) {
    json_t *properties = json_object_get(owner, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++)
        if (member_is(json_array_get(properties, i), "name", name))
            return json_object_get(json_array_get(properties, i), "value");
    return NULL;
}

static bool read_tile(reader *from, json_t *tile, double gid) {
    json_t *price = property_of(tile, "cost");
    double value = price ? json_number_value(price) : 1;
    if (gid < 1 || gid > MAX_GID)
        return problem_set(from->error, PROBLEM_INVALID, "tile numbers must be from 1 to %d",
                           MAX_GID);
    if (value < 1 || value > MAX_TERRAIN || value != floor(value))
        return problem_set(from->error, PROBLEM_INVALID,
                           "the cost of tile %.0f must be a whole number from 1 to %d", gid,
                           MAX_TERRAIN);
    bool collides = json_is_true(property_of(tile, "collides"));
    from->terrain_of[(size_t)gid] = collides ? BLOCKED : (uint8_t)value;
    return true;
}

static bool read_tilesets(reader *from, json_t *tilesets) {
    bool has_walls = false;
    for (size_t i = 0; i < json_array_size(tilesets); i++) {
        json_t *set = json_array_get(tilesets, i), *tiles = json_object_get(set, "tiles");
        if (json_object_get(set, "source"))
            return problem_set(from->error, PROBLEM_INVALID,
                               "tilesets[%zu] is in another file; use Embed Tileset in Tiled", i);
        for (size_t j = 0; j < json_array_size(tiles); j++) {
            json_t *tile = json_array_get(tiles, j);
            has_walls |= property_of(tile, "collides") != NULL;
            if (!read_tile(from, tile, number_in(set, "firstgid") + number_in(tile, "id")))
                return false;
        }
    }
    return has_walls ||
           problem_set(from->error, PROBLEM_INVALID,
                       "no tile is marked as a wall; give those the bool property \"collides\"");
}

/* Where layers overlap, a wall wins, and then the higher cost. */
static bool read_tiles(reader *from, json_t *data) {
    maze *grid = from->grid;
    if (json_array_size(data) != grid->cell_count)
        return problem_set(from->error, PROBLEM_INVALID,
                           "a tile layer's data must be a list of %u numbers; in Tiled, set the "
                           "map's Tile Layer Format to CSV",
                           grid->cell_count);
    for (cell at = 0; at < grid->cell_count; at++) {
        json_t *gid = json_array_get(data, at);
        if (!json_is_integer(gid) || json_integer_value(gid) < 0)
            return problem_set(from->error, PROBLEM_INVALID, "data[%u] must be a tile number", at);
        json_int_t tile = json_integer_value(gid) & GID_BITS;
        uint8_t terrain = tile > MAX_GID ? 1 : from->terrain_of[tile];
        if (grid->terrain[at] != BLOCKED && (terrain == BLOCKED || terrain > grid->terrain[at]))
            grid->terrain[at] = terrain;
    }
    return true;
}

static bool is_kind(json_t *object, const char *kind) {
    return member_is(object, "type", kind) || member_is(object, "class", kind) ||
           member_is(object, "name", kind);
}

/* An object as it lies on the map, in tiles. */
typedef struct {
    double x, y, width, height;
} bounds;

static bounds bounds_of(const reader *from, json_t *object) {
    bounds box = {number_in(object, "x") / from->tile_width,
                  number_in(object, "y") / from->tile_height,
                  number_in(object, "width") / from->tile_width,
                  number_in(object, "height") / from->tile_height};
    if (json_object_get(object, "gid")) box.y -= box.height; /* it stands on its origin */
    return box;
}

static bool refuse_object(const reader *from, json_t *object, const char *cause) {
    return problem_set(from->error, PROBLEM_INVALID, "object %.0f %s", number_in(object, "id"),
                       cause);
}

static bool read_room(reader *from, json_t *object) {
    bounds box = bounds_of(from, object);
    double x = round(box.x), y = round(box.y);
    double right = round(box.x + box.width), bottom = round(box.y + box.height);
    if (!(x >= 0 && y >= 0 && right > x && bottom > y && right <= from->grid->width &&
          bottom <= from->grid->height))
        return refuse_object(from, object, "is a room, and must be a rectangle inside the map");
    maze_add_room(from->grid, (rectangle){x, y, right - x, bottom - y});
    return true;
}

static bool read_object(reader *from, json_t *object) {
    if (is_kind(object, "room")) return read_room(from, object);
    bool names_start = is_kind(object, "start"), names_goal = is_kind(object, "goal");
    if (!names_start && !names_goal && !is_kind(object, "loot")) return true;
    maze *grid = from->grid;
    bounds box = bounds_of(from, object);
    double x = box.x + box.width / 2, y = box.y + box.height / 2;
    if (!(x >= 0 && y >= 0 && x < grid->width && y < grid->height))
        return refuse_object(from, object, "lies outside the map");
    cell at = maze_cell(grid, (uint32_t)x, (uint32_t)y);
    if (grid->terrain[at] == BLOCKED) return refuse_object(from, object, "lies inside a wall");
    if (names_start && grid->start != NO_CELL)
        return refuse_object(from, object, "is a second start; a maze has one");
    if (names_goal && grid->goal_count == MAZE_MAX_GOALS)
        return refuse_object(from, object, "is one goal more than a maze can have");
    if (names_start)
        grid->start = at;
    else
        (names_goal ? maze_add_goal : maze_add_loot)(grid, at);
    return true;
}

/* Lists the layers, and those inside groups. Returns how many, or 0 if there are too many. */
static size_t list_layers(json_t *document, json_t *layers[MAX_LAYERS + 1]) {
    size_t count = 0;
    layers[count++] = document;
    for (size_t i = 0; i < count; i++) {
        json_t *inside = json_object_get(layers[i], "layers");
        if (json_array_size(inside) > MAX_LAYERS + 1 - count) return 0;
        for (size_t j = 0; j < json_array_size(inside); j++)
            layers[count++] = json_array_get(inside, j);
    }
    return count;
}

static bool read_layers(reader *from, json_t *document) {
    json_t *layers[MAX_LAYERS + 1];
    size_t count = list_layers(document, layers), tile_layers = 0;
    for (size_t i = 1; i < count; i++) {
        if (!member_is(layers[i], "type", "tilelayer")) continue;
        if (!read_tiles(from, json_object_get(layers[i], "data"))) return false;
        tile_layers++;
    }
    if (!tile_layers)
        return problem_set(from->error, PROBLEM_INVALID,
                           "the map needs a tile layer, and can have up to %d layers", MAX_LAYERS);
    for (size_t i = 1; i < count; i++) {
        json_t *objects = json_object_get(layers[i], "objects");
        for (size_t j = 0; j < json_array_size(objects); j++)
            if (!read_object(from, json_array_get(objects, j))) return false;
    }
    return true;
}

static maze *read_header(json_t *document, reader *from, const limits *allowed) {
    fields header = fields_of(document, "map member", from->error);
    uint32_t width = 0, height = 0;
    bool whole = fields_count(&header, "width", 1, MAZE_MAX_SIDE, &width) &&
                 fields_count(&header, "height", 1, MAZE_MAX_SIDE, &height) &&
                 fields_number(&header, "tilewidth", 1, 65535, &from->tile_width) &&
                 fields_number(&header, "tileheight", 1, 65535, &from->tile_height);
    if (!whole) fields_fail(&header, "a map needs width, height, tilewidth and tileheight");
    if (!member_is(document, "orientation", "orthogonal"))
        fields_fail(&header, "orientation must be orthogonal");
    if (json_is_true(json_object_get(document, "infinite")))
        fields_fail(&header, "the map is infinite; turn that off in Tiled's map properties");
    json_t *property = property_of(document, "moves");
    double moves = property ? json_number_value(property) : 4;
    if (moves != 4 && moves != 8) fields_fail(&header, "the property moves must be 4 or 8");
    if (header.failed || !maze_check_size(width, height, allowed->cells, from->error)) return NULL;
    maze *grid = maze_new(width, height, false);
    grid->moves = (unsigned)moves;
    return grid;
}

maze *tiled_read(json_t *document, const limits *allowed, problem *error) {
    reader from = {.error = error};
    from.grid = read_header(document, &from, allowed);
    if (!from.grid) return NULL;
    from.terrain_of = memset(xmalloc(MAX_GID + 1, 1), 1, MAX_GID + 1);
    bool read =
        read_tilesets(&from, json_object_get(document, "tilesets")) && read_layers(&from, document);
    free(from.terrain_of);
    /* A map that was edited out of the pattern of thin walls stays as its tiles are. */
    bool was_expanded = read && json_is_true(property_of(document, "thin_walls"));
    maze *thin = was_expanded ? blocks_collapse(from.grid) : NULL;
    if (!thin) return keep_if(read, from.grid);
    maze_release(from.grid);
    return thin;
}
