/* Writes a Tiled map: a layer of tiles, a layer of objects and an embedded tileset. */
#include "common/formats/tiled.h"

#include "common/base/digits.h"
#include "common/base/memory.h"
#include "common/formats/blocks.h"
#include "common/formats/codec.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_GID = 1 };

static json_t *property(const char *name, const char *type, json_t *value) {
    return json_pack("{ss ss so}", "name", name, "type", type, "value", value);
}

static json_t *tileset(tile_style style) {
    int size = (int)style.size, height = (int)tile_measures_of(style).height;
    char image[TILESET_NAME_SIZE];
    format_tileset_name(style, image);
    json_t *tiles = json_array();
    for (int id = 0; id < TILE_COUNT; id++) {
        json_t *properties = json_pack("[o]", property("collides", "bool", json_boolean(!id)));
        if (id) json_array_append_new(properties, property("cost", "int", json_integer(id)));
        json_array_append_new(tiles, json_pack("{si so}", "id", id, "properties", properties));
    }
    return json_pack("{si ss ss si si si si si si si si so}", "firstgid", FIRST_GID, "name",
                     "mazecast", "image", image, "imagewidth", TILE_COUNT * size, "imageheight",
                     height, "tilewidth", size, "tileheight", height, "tilecount", TILE_COUNT,
                     "columns", TILE_COUNT, "margin", 0, "spacing", 0, "tiles", tiles);
}

static uint32_t count_objects(const maze *grid) {
    return 1 + grid->goal_count + grid->room_count + grid->loot_count;
}

static json_t *header(const blocks *view, tile_style style) {
    tile_measures tile = tile_measures_of(style);
    const maze *grid = view->grid;
    json_int_t objects = count_objects(grid);
    json_t *map = json_pack(
        "{ss ss ss ss sb si si si si si sI s[oo] s[o]}", "type", "map", "version", "1.8",
        "orientation", style.is_hex ? "hexagonal" : "orthogonal", "renderorder", "right-down",
        "infinite", false, "width", (int)view->width, "height", (int)view->height, "tilewidth",
        (int)style.size, "tileheight", (int)tile.height, "nextlayerid", 3, "nextobjectid",
        objects + 1, "properties", property("moves", "int", json_integer(grid->moves)),
        property("thin_walls", "bool", json_boolean(view->expanded)), "tilesets", tileset(style));
    if (style.is_hex)
        json_object_update_new(map, json_pack("{si ss ss}", "hexsidelength", (int)tile.upright_side,
                                              "staggeraxis", "y", "staggerindex", "odd"));
    return map;
}

static void open_layer(int id, const char *name, const char *type, buffer *out) {
    buffer_open_json(out, json_pack("{si ss ss si si si sb}", "id", id, "name", name, "type", type,
                                    "x", 0, "y", 0, "opacity", 1, "visible", true));
}

static void add_tiles(blocks view, answer *out) {
    block_spelling gids = {{"1", "2", "3", "4", "5", "6", "7", "8", "9", "10"}, ',', true};
    open_layer(1, "maze", "tilelayer", &out->text);
    buffer_printf(&out->text, ",\"width\":%u,\"height\":%u,\"data\":[\n", view.width, view.height);
    answer_add_blocks(out, view, &gids);
    buffer_add_text(&out->text, "]}");
}

typedef struct {
    blocks view; /* without its squares; retains the maze */
    tile_style style;
} object_list;

static rectangle area_of(const blocks *view, cell at) {
    point place = blocks_point(view, at);
    return (rectangle){place.x, place.y, 1, 1};
}

/* One hexagon's rectangle has the same centre as its tile. */
static rectangle in_pixels(rectangle tiles, tile_style style, bool is_one_tile) {
    tile_measures tile = tile_measures_of(style);
    uint32_t stagger = style.is_hex && is_one_tile && tiles.y % 2 ? style.size / 2 : 0;
    return (rectangle){tiles.x * style.size + stagger,
                       tiles.y * tile.row_pitch + (tile.height - tile.row_pitch) / 2,
                       tiles.width * style.size, tiles.height * tile.row_pitch};
}

/* The start, then the goals, the rooms and the loot. */
static const char *find_object(const blocks *view, uint64_t index, rectangle *area) {
    const maze *grid = view->grid;
    *area = area_of(view, grid->start);
    if (!index--) return "start";
    if (index < grid->goal_count) {
        *area = area_of(view, grid->goals[index]);
        return "goal";
    }
    index -= grid->goal_count;
    bool is_room = index < grid->room_count;
    *area = is_room ? blocks_area(view, grid->rooms[index])
                    : area_of(view, grid->loot[index - grid->room_count]);
    return is_room ? "room" : "loot";
}

/* A rectangle, whose origin every engine puts at the top left; a tile object's varies. */
static void write_object(void *source, uint64_t index, buffer *out) {
    enum { MOST_BYTES = 200 };
    const object_list *list = source;
    rectangle area;
    const char *kind = find_object(&list->view, index, &area);
    area = in_pixels(area, list->style, strcmp(kind, "room") != 0);
    char *end = buffer_reserve(out, MOST_BYTES);
    if (index) *end++ = ',';
    end = put_number(PUT_LITERAL(end, "\n{\"id\":"), (uint32_t)index + 1);
    end = stpcpy(PUT_LITERAL(end, ",\"name\":\""), kind);
    end = stpcpy(PUT_LITERAL(end, "\",\"type\":\""), kind);
    end = put_number(PUT_LITERAL(end, "\",\"x\":"), area.x);
    end = put_number(PUT_LITERAL(end, ",\"y\":"), area.y);
    end = put_number(PUT_LITERAL(end, ",\"width\":"), area.width);
    end = put_number(PUT_LITERAL(end, ",\"height\":"), area.height);
    end = PUT_LITERAL(end, ",\"rotation\":0,\"visible\":true}");
    out->size = (size_t)(end - out->data);
}

static void release_objects(void *source) {
    maze_release((maze *)((object_list *)source)->view.grid);
    free(source);
}

static void add_objects(object_list list, answer *out) {
    const maze *grid = maze_retain((maze *)list.view.grid);
    open_layer(2, "objects", "objectgroup", &out->text);
    buffer_add_text(&out->text, ",\"color\":\"#e0409a\",\"draworder\":\"index\",\"objects\":[");
    answer_add_list(out,
                    (item_list){count_objects(grid), write_object, xmemdup(&list, 1, sizeof list),
                                release_objects, maze_bytes(grid)});
    buffer_add_text(&out->text, "]}");
}

static bool write_tiled(const maze *grid, const export_options *options, const limits *allowed,
                        answer *out, problem *error) {
    tile_style style = format_tile_style(grid, options);
    if (style.is_hex && style.size % 2)
        return problem_set(error, PROBLEM_INVALID, "tile_size must be even for hexagons");
    blocks view;
    if (!blocks_of(grid, allowed, &view, error)) return false;
    buffer_open_json(&out->text, header(&view, style));
    buffer_add_text(&out->text, ",\"layers\":[\n");
    add_tiles(view, out);
    view.squares = NULL;
    buffer_add_text(&out->text, ",\n");
    add_objects((object_list){view, style}, out);
    buffer_add_text(&out->text, "]}\n");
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
    .drops = DROPS_MASK,
    .other_shapes = 1 << SHAPE_HEX,
    .doubles = true,
    .takes = TAKES_TILE_SIZE,
    .stream = write_tiled,
};
