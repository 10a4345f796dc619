/* Writes a Tiled map: a layer of tiles, a layer of objects and an embedded tileset. */
#include "common/formats/tiled.h"

#include "common/formats/blocks.h"
#include "common/formats/codec.h"

#include <stdlib.h>

enum { FIRST_GID = 1 };

static json_t *property(const char *name, const char *type, json_t *value) {
    return json_pack("{ss ss so}", "name", name, "type", type, "value", value);
}

static json_t *tileset(void) {
    json_t *tiles = json_array();
    for (int id = 0; id < TILE_COUNT; id++) {
        json_t *properties = json_pack("[o]", property("collides", "bool", json_boolean(!id)));
        if (id) json_array_append_new(properties, property("cost", "int", json_integer(id)));
        json_array_append_new(tiles, json_pack("{si so}", "id", id, "properties", properties));
    }
    return json_pack("{si ss ss si si si si si si si si so}", "firstgid", FIRST_GID, "name",
                     "mazecast", "image", TILESET_FILE_NAME, "imagewidth", TILE_COUNT * TILE_PIXELS,
                     "imageheight", TILE_PIXELS, "tilewidth", TILE_PIXELS, "tileheight",
                     TILE_PIXELS, "tilecount", TILE_COUNT, "columns", TILE_COUNT, "margin", 0,
                     "spacing", 0, "tiles", tiles);
}

static json_t *header(const blocks *view) {
    const maze *grid = view->grid;
    json_int_t objects = 1 + (json_int_t)grid->goal_count + grid->room_count + grid->loot_count;
    return json_pack("{ss ss ss ss sb si si si si si sI s[oo] s[o]}", "type", "map", "version",
                     "1.8", "orientation", "orthogonal", "renderorder", "right-down", "infinite",
                     false, "width", (int)view->width, "height", (int)view->height, "tilewidth",
                     TILE_PIXELS, "tileheight", TILE_PIXELS, "nextlayerid", 3, "nextobjectid",
                     objects + 1, "properties", property("moves", "int", json_integer(grid->moves)),
                     property("thin_walls", "bool", json_boolean(view->expanded)), "tilesets",
                     tileset());
}

static void open_layer(int id, const char *name, const char *type, buffer *out) {
    buffer_open_json(out, json_pack("{si ss ss si si si sb}", "id", id, "name", name, "type", type,
                                    "x", 0, "y", 0, "opacity", 1, "visible", true));
}

static void write_tiles(const blocks *view, buffer *out) {
    open_layer(1, "maze", "tilelayer", out);
    buffer_printf(out, ",\"width\":%u,\"height\":%u,\"data\":[", view->width, view->height);
    for (size_t i = 0; i < (size_t)view->width * view->height; i++) {
        unsigned gid = view->squares[i] + FIRST_GID;
        if (i) buffer_add_char(out, ',');
        if (i % view->width == 0) buffer_add_char(out, '\n');
        if (gid > 9) buffer_add_char(out, '1');
        buffer_add_char(out, (char)('0' + gid % 10));
    }
    buffer_add_text(out, "]}");
}

/* A rectangle, whose origin every engine puts at the top left; a tile object's varies. */
static void write_object(const blocks *view, const char *kind, rectangle area, uint32_t *id,
                         buffer *out) {
    uint32_t x = blocks_coordinate(view, area.x), y = blocks_coordinate(view, area.y);
    uint32_t width = blocks_coordinate(view, area.x + area.width - 1) - x + 1;
    uint32_t height = blocks_coordinate(view, area.y + area.height - 1) - y + 1;
    ++*id;
    buffer_printf(out,
                  "%s\n{\"id\":%u,\"name\":\"%s\",\"type\":\"%s\",\"x\":%u,\"y\":%u,\"width\":%u,"
                  "\"height\":%u,\"rotation\":0,\"visible\":true}",
                  *id > 1 ? "," : "", *id, kind, kind, x * TILE_PIXELS, y * TILE_PIXELS,
                  width * TILE_PIXELS, height * TILE_PIXELS);
}

static rectangle area_of(const maze *grid, cell at) {
    return (rectangle){maze_x(grid, at), maze_y(grid, at), 1, 1};
}

static void write_objects(const blocks *view, buffer *out) {
    const maze *grid = view->grid;
    uint32_t id = 0;
    open_layer(2, "objects", "objectgroup", out);
    buffer_add_text(out, ",\"color\":\"#e0409a\",\"draworder\":\"index\",\"objects\":[");
    write_object(view, "start", area_of(grid, grid->start), &id, out);
    for (uint32_t i = 0; i < grid->goal_count; i++)
        write_object(view, "goal", area_of(grid, grid->goals[i]), &id, out);
    for (uint32_t i = 0; i < grid->room_count; i++)
        write_object(view, "room", grid->rooms[i], &id, out);
    for (uint32_t i = 0; i < grid->loot_count; i++)
        write_object(view, "loot", area_of(grid, grid->loot[i]), &id, out);
    buffer_add_text(out, "]}");
}

static bool write_tiled(const maze *grid, const export_options *options, const limits *allowed,
                        buffer *out, problem *error) {
    (void)options;
    blocks view;
    if (!blocks_of(grid, allowed, &view, error)) return false;
    buffer_open_json(out, header(&view));
    buffer_add_text(out, ",\"layers\":[\n");
    write_tiles(&view, out);
    buffer_add_text(out, ",\n");
    write_objects(&view, out);
    buffer_add_text(out, "]}\n");
    free(view.squares);
    return true;
}

static bool claims(json_t *document) {
    return json_object_get(document, "layers") != NULL;
}

const codec tiled_codec = {
    .name = "tiled",
    .title = "a Tiled map",
    .claims_json = claims,
    .read_json = tiled_read,
    .media_type = "application/json",
    .extension = "tmj",
    .write = write_tiled,
};
