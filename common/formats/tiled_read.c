/* Reads a Tiled map. Tiles say what they are by the properties `collides` and `cost`. */
#include "common/base/memory.h"
#include "common/formats/blocks.h"
#include "common/formats/codec.h"
#include "common/formats/tiled_map.h"
#include "common/formats/walls.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LAYERS = 64 };

static json_t *property_of(json_t *owner, const char *name) {
    json_t *properties = json_object_get(owner, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++)
        if (member_is(json_array_get(properties, i), "name", name))
            return json_object_get(json_array_get(properties, i), "value");
    return NULL;
}

/* A new property is a string in Tiled, and people leave it so. */
static double number_of(json_t *value) {
    const char *text = json_string_value(value);
    if (!text) return json_is_boolean(value) ? json_is_true(value) : json_number_value(value);
    return strcasecmp(text, "true") == 0 || strcasecmp(text, "yes") == 0 ? 1 : strtod(text, NULL);
}

static bool read_tile(tiled_map *from, json_t *tile, double gid) {
    json_t *price = property_of(tile, "cost");
    double value = price ? number_of(price) : 1;
    if (gid < 1 || gid > MAX_GID)
        return problem_set(from->error, PROBLEM_INVALID, "tile numbers must be from 1 to %d",
                           MAX_GID);
    if (value < 1 || value > MAX_TERRAIN || value != floor(value))
        return problem_set(from->error, PROBLEM_INVALID,
                           "the cost of tile %.0f must be a whole number from 1 to %d", gid,
                           MAX_TERRAIN);
    bool collides = number_of(property_of(tile, "collides")) != 0;
    from->tiles[(size_t)gid] = tile;
    from->terrain_of[(size_t)gid] = collides ? BLOCKED : (uint8_t)value;
    return true;
}

static bool read_tilesets(tiled_map *from, json_t *tilesets) {
    bool has_walls = false;
    if (json_array_size(tilesets) > MAX_TILESETS)
        return problem_set(from->error, PROBLEM_INVALID, "a map can have up to %d tilesets",
                           MAX_TILESETS);
    for (size_t i = 0; i < json_array_size(tilesets); i++) {
        json_t *set = json_array_get(tilesets, i), *tiles = json_object_get(set, "tiles");
        json_t *source = json_object_get(set, "source");
        if (source)
            return problem_set(
                from->error, PROBLEM_INVALID,
                "tilesets[%zu] is in another file, %.60s; use Embed Tileset in Tiled", i,
                json_is_string(source) ? json_string_value(source) : "");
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

/* Where layers overlap, a wall wins, and then the higher cost. A tile counts where most of it
 * is drawn. */
static bool read_tiles(tiled_map *from, tiled_layer layer) {
    json_t *data = json_object_get(layer.members, "data");
    xy shift = {round(layer.offset.x / from->tile_width), round(layer.offset.y / from->row_pitch)};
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
        double x = maze_x(grid, at) + shift.x, y = maze_y(grid, at) + shift.y;
        if (!(x >= 0 && y >= 0 && x < grid->width && y < grid->height)) continue;
        uint8_t *ground = &grid->terrain[maze_cell(grid, (uint32_t)x, (uint32_t)y)];
        if (*ground != BLOCKED && (terrain == BLOCKED || terrain > *ground)) *ground = terrain;
    }
    return true;
}

/* Lists the layers, and those inside groups. Returns how many, or 0 if there are too many. */
static size_t list_layers(json_t *document, tiled_layer layers[MAX_LAYERS + 1]) {
    size_t count = 0;
    layers[count++] = (tiled_layer){.members = document};
    for (size_t i = 0; i < count; i++) {
        json_t *inside = json_object_get(layers[i].members, "layers");
        if (json_array_size(inside) > MAX_LAYERS + 1 - count) return 0;
        for (size_t j = 0; j < json_array_size(inside); j++) {
            json_t *members = json_array_get(inside, j);
            layers[count++] = (tiled_layer){members,
                                            {layers[i].offset.x + number_in(members, "offsetx"),
                                             layers[i].offset.y + number_in(members, "offsety")}};
        }
    }
    return count;
}

/* With both ends found, what came from a template is likely scenery. */
static bool check_templates(const tiled_map *from) {
    if (!from->template) return true;
    const char *name = json_string_value(from->template);
    if (from->grid->start == NO_CELL || !from->grid->goal_count)
        return problem_set(from->error, PROBLEM_INVALID,
                           "an object that may be an end " TEMPLATE_ADVICE, name);
    reading_note(from->in, NULL, "An object was passed over that " TEMPLATE_ADVICE, name);
    return true;
}

static bool read_layers(tiled_map *from, json_t *document) {
    tiled_layer layers[MAX_LAYERS + 1];
    size_t count = list_layers(document, layers), tile_layers = 0;
    for (size_t i = 1; i < count; i++) {
        if (!member_is(layers[i].members, "type", "tilelayer")) continue;
        if (!read_tiles(from, layers[i])) return false;
        tile_layers++;
    }
    if (!tile_layers)
        return problem_set(from->error, PROBLEM_INVALID,
                           "the map needs a tile layer, and can have up to %d layers", MAX_LAYERS);
    for (size_t i = 1; i < count; i++)
        if (!tiled_read_objects(from, layers[i])) return false;
    return check_templates(from);
}

static maze *read_header(json_t *document, tiled_map *from, const limits *allowed) {
    fields header = fields_of(document, "map member", from->error);
    uint32_t width = 0, height = 0;
    double tile_height = 1;
    bool whole = fields_count(&header, "width", 1, MAZE_MAX_SIDE, &width) &&
                 fields_count(&header, "height", 1, MAZE_MAX_SIDE, &height) &&
                 fields_number(&header, "tilewidth", 1, 65535, &from->tile_width) &&
                 fields_number(&header, "tileheight", 1, 65535, &tile_height);
    if (!whole) fields_fail(&header, "a map needs width, height, tilewidth and tileheight");
    bool is_hex = member_is(document, "orientation", "hexagonal") &&
                  member_is(document, "staggeraxis", "y") &&
                  member_is(document, "staggerindex", "odd");
    if (!is_hex && !member_is(document, "orientation", "orthogonal"))
        fields_fail(
            &header,
            "orientation must be orthogonal, or hexagonal with stagger axis Y and index odd");
    from->row_pitch =
        is_hex ? (tile_height + fabs(number_in(document, "hexsidelength"))) / 2 : tile_height;
    from->row_margin = (tile_height - from->row_pitch) / 2;
    if (json_is_true(json_object_get(document, "infinite")))
        fields_fail(&header, "the map is infinite; turn that off in Tiled's map properties");
    json_t *property = property_of(document, "moves");
    double moves = property ? number_of(property) : 4;
    if (moves != 4 && moves != 8) fields_fail(&header, "the property moves must be 4 or 8");
    if (header.failed || !maze_check_size(width, height, allowed->cells, from->error)) return NULL;
    maze *grid = maze_new_open((lattice){is_hex ? &hex_tiling : &square_tiling, width, height});
    grid->moves = (unsigned)moves;
    return grid;
}

maze *tiled_read(json_t *document, reading *in) {
    tiled_map from = {
        .tilesets = json_object_get(document, "tilesets"), .in = in, .error = in->error};
    from.grid = read_header(document, &from, in->allowed);
    if (!from.grid) return NULL;
    from.terrain_of = memset(xmalloc(MAX_GID + 1, 1), 1, MAX_GID + 1);
    from.tiles = (json_t **)xcalloc(MAX_GID + 1, sizeof *from.tiles);
    bool read = read_tilesets(&from, from.tilesets) && read_layers(&from, document);
    free((void *)from.tiles);
    free(from.terrain_of);
    /* A map that was edited out of the pattern of thin walls stays as its tiles are. */
    bool was_expanded = read && number_of(property_of(document, "thin_walls")) != 0;
    maze *thin = was_expanded ? blocks_collapse(from.grid) : NULL;
    if (!thin) return keep_if(read, from.grid);
    maze_release(from.grid);
    return thin;
}
