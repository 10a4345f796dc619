/* The maze document: the one format that holds all of a maze. */
#include "common/formats/codec.h"
#include "common/formats/document.h"
#include "common/formats/walls.h"
#include "common/maze/ends.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name, *digits, *valid;
} layer;

static const layer wall_layer = {"walls", WALL_DIGITS,
                                 "a hex digit (north 1, east 2, south 4, west 8)"};
static const layer terrain_layer = {"terrain", TERRAIN_DIGITS, "# or a cost from 1 to 9"};

static bool check_rows(json_t *rows, const layer *kind, uint32_t width, uint32_t height,
                       problem *error) {
    if (!json_is_array(rows) || json_array_size(rows) != height)
        return problem_set(error, PROBLEM_INVALID,
                           "%s must be a list of %u strings, one for each row of the height",
                           kind->name, height);
    for (uint32_t y = 0; y < height; y++) {
        json_t *row = json_array_get(rows, y);
        if (!json_is_string(row) || json_string_length(row) != width)
            return problem_set(error, PROBLEM_INVALID,
                               "%s[%u] must be a string of %u characters (the width), each %s",
                               kind->name, y, width, kind->valid);
    }
    return true;
}

static bool read_rows(json_t *rows, const layer *kind, const maze *grid, uint8_t *values,
                      problem *error) {
    for (uint32_t y = 0; y < grid->height; y++) {
        const char *row = json_string_value(json_array_get(rows, y));
        for (uint32_t x = 0; x < grid->width; x++) {
            const char *digit = strchr(kind->digits, tolower((unsigned char)row[x]));
            if (!digit || !*digit)
                return problem_set(error, PROBLEM_INVALID,
                                   "%s[%u] has \"%c\" for cell %u,%u; each must be %s", kind->name,
                                   y, row[x], x, y, kind->valid);
            *values++ = (uint8_t)(digit - kind->digits);
        }
    }
    return true;
}

static bool read_walls(json_t *rows, maze *grid, problem *error) {
    if (!read_rows(rows, &wall_layer, grid, grid->walls, error)) return false;
    cell at;
    for (at = 0; at < grid->cell_count; at++)
        walls_put(grid, at, grid->walls[at]);
    direction side;
    if (!walls_find_one_sided(grid, &at, &side)) return true;
    cell other = maze_neighbour(grid, at, side);
    return problem_set(error, PROBLEM_INVALID,
                       "walls: cell %u,%u has a wall to the %s, but cell %u,%u has none to the %s; "
                       "both cells of a wall must have it (north 1, east 2, south 4, west 8)",
                       maze_x(grid, at), maze_y(grid, at), side_names[side], maze_x(grid, other),
                       maze_y(grid, other), side_names[opposite(side)]);
}

static bool read_room(json_t *item, maze *grid, problem *error) {
    fields from = fields_of(item, "room member", error);
    rectangle room = {0};
    bool whole = fields_count(&from, "x", 0, grid->width - 1, &room.x);
    whole &= fields_count(&from, "y", 0, grid->height - 1, &room.y);
    whole &= fields_count(&from, "width", 1, grid->width - room.x, &room.width);
    whole &= fields_count(&from, "height", 1, grid->height - room.y, &room.height);
    if (!fields_finish(&from)) return false;
    if (!whole) return fields_fail(&from, "a room needs x, y, width and height");
    maze_add_room(grid, room);
    return true;
}

static bool is_index(double number, uint32_t count) {
    return number >= 0 && number < count && number == (uint32_t)number;
}

static bool read_loot(json_t *item, maze *grid, problem *error) {
    fields from = fields_of(item, "loot member", error);
    json_t *place = fields_get(&from, "at");
    fields_get(&from, "distance");
    if (!fields_finish(&from)) return false;
    double x = -1, y = -1;
    if (!place || json_unpack(place, "[FF!]", &x, &y) != 0 || !is_index(x, grid->width) ||
        !is_index(y, grid->height))
        return fields_fail(&from, "at must be a cell [x, y] from [0, 0] to [%u, %u]",
                           grid->width - 1, grid->height - 1);
    cell at = maze_cell(grid, (uint32_t)x, (uint32_t)y);
    if (grid->terrain[at] == BLOCKED)
        return fields_fail(&from, "cell %d,%d is blocked; loot lies on open cells", (int)x, (int)y);
    maze_add_loot(grid, at);
    return true;
}

static bool read_list(json_t *list, const char *name, bool (*read)(json_t *, maze *, problem *),
                      maze *grid, problem *error) {
    if (list && !json_is_array(list))
        return problem_set(error, PROBLEM_INVALID, "%s must be a list of objects", name);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read(json_array_get(list, i), grid, error))
            return problem_reword(error, "%s[%zu]: %s", name, i, error->detail);
    return true;
}

typedef struct {
    uint32_t width, height;
    json_t *walls, *terrain, *rooms, *loot;
    maze_ends ends;
} members;

static bool read_members(json_t *document, members *found, const limits *allowed, problem *error) {
    fields from = fields_of(document, "maze member", error);
    fields_count(&from, "width", 1, MAZE_MAX_SIDE, &found->width);
    fields_count(&from, "height", 1, MAZE_MAX_SIDE, &found->height);
    found->walls = fields_get(&from, "walls");
    found->terrain = fields_get(&from, "terrain");
    maze_ends_read(&from, &found->ends);
    found->rooms = fields_get(&from, "rooms");
    found->loot = fields_get(&from, "loot");
    /* Worked out from the rest, so never believed. */
    fields_get(&from, "id");
    fields_get(&from, "stats");
    fields_get(&from, "assumed");
    if (!fields_finish(&from)) return false;

    json_t *rows = found->walls ? found->walls : found->terrain;
    if (!json_is_string(json_array_get(rows, 0)))
        return fields_fail(&from, "a maze needs walls or terrain: a list with a string for each "
                                  "row, such as \"walls\": [\"d53\", \"d56\"]");
    uint64_t width = found->width ? found->width : json_string_length(json_array_get(rows, 0));
    uint64_t height = found->height ? found->height : json_array_size(rows);
    if (!maze_check_size(width, height, allowed->cells, error)) return false;
    found->width = (uint32_t)width;
    found->height = (uint32_t)height;
    return (!found->walls || check_rows(found->walls, &wall_layer, width, height, error)) &&
           (!found->terrain || check_rows(found->terrain, &terrain_layer, width, height, error));
}

static bool fill(const members *found, maze *grid, problem *error) {
    if (found->walls && !read_walls(found->walls, grid, error)) return false;
    if (found->terrain && !read_rows(found->terrain, &terrain_layer, grid, grid->terrain, error))
        return false;
    return maze_ends_place(&found->ends, grid, error) &&
           read_list(found->rooms, "rooms", read_room, grid, error) &&
           read_list(found->loot, "loot", read_loot, grid, error);
}

maze *document_read(json_t *document, const limits *allowed, problem *error) {
    members found = {0};
    maze *grid = NULL;
    if (read_members(document, &found, allowed, error)) {
        grid = maze_new(found.width, found.height, false);
        grid = keep_if(fill(&found, grid, error), grid);
    }
    maze_ends_free(&found.ends);
    return grid;
}

const codec json_codec = {
    .name = "json",
    .title = "maze JSON",
    .read_json = document_read,
    .media_type = "application/json",
    .extension = "json",
    .takes = TAKES_STATS,
    .stream = write_json,
};
