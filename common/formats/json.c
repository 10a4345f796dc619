/* The maze document: the one format that holds all of a maze. */
#include "common/base/memory.h"
#include "common/formats/codec.h"
#include "common/formats/document.h"
#include "common/formats/walls.h"
#include "common/maze/ends.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name, *digits, *valid;
    size_t per_cell; /* digits */
} layer;

static const layer square_walls = {"walls", WALL_DIGITS,
                                   "a hex digit (north 1, east 2, south 4, west 8)", 1};
static const layer other_walls = {"walls", WALL_DIGITS, "a hex digit, two to a cell", 2};
static const layer terrain_layer = {"terrain", TERRAIN_DIGITS, "# or a cost from 1 to 9", 1};
static const layer absent_layer = {"absent", ABSENT_DIGITS, "x for an absent cell, or .", 1};

static const layer *wall_layer(const tiling *shape) {
    return shape == &square_tiling ? &square_walls : &other_walls;
}

static bool check_rows(json_t *rows, const layer *kind, lattice cells, problem *error) {
    if (!rows) return true;
    if (!json_is_array(rows) || json_array_size(rows) != cells.height)
        return problem_set(error, PROBLEM_INVALID,
                           "%s must be a list of %u strings, one for each row of the height",
                           kind->name, cells.height);
    for (uint32_t y = 0; y < cells.height; y++) {
        json_t *row = json_array_get(rows, y);
        if (!json_is_string(row) || json_string_length(row) != cells.width * kind->per_cell)
            return problem_set(error, PROBLEM_INVALID,
                               "%s[%u] must be a string of %zu characters (for the width), each %s",
                               kind->name, y, cells.width * kind->per_cell, kind->valid);
    }
    return true;
}

static bool read_rows(json_t *rows, const layer *kind, lattice cells, uint8_t *values,
                      problem *error) {
    for (uint32_t y = 0; y < cells.height; y++) {
        const char *row = json_string_value(json_array_get(rows, y));
        for (uint32_t x = 0; x < cells.width; x++, values++) {
            *values = 0;
            for (size_t i = 0; i < kind->per_cell; i++, row++) {
                const char *digit = strchr(kind->digits, tolower((unsigned char)*row));
                if (!digit || !*digit)
                    return problem_set(error, PROBLEM_INVALID,
                                       "%s[%u] has \"%c\" for cell %u,%u; each must be %s",
                                       kind->name, y, *row, x, y, kind->valid);
                *values = (uint8_t)(*values << 4 | (digit - kind->digits));
            }
        }
    }
    return true;
}

static const char *side_name(const maze *grid, cell at, direction side) {
    return maze_is_square(grid) ? side_names[side]
                                : grid->shape->side_name(maze_point(grid, at), side);
}

/* With no rows the maze is open ground. */
static bool read_walls(json_t *rows, maze *grid, problem *error) {
    if (rows && !read_rows(rows, wall_layer(grid->shape), maze_lattice(grid), grid->walls, error))
        return false;
    cell at;
    for (at = 0; at < grid->cell_count; at++)
        walls_put(grid, at, rows ? grid->walls[at] : 0);
    direction side;
    if (!walls_find_one_sided(grid, &at, &side)) return true;
    cell other = maze_neighbour(grid, at, side);
    return problem_set(error, PROBLEM_INVALID,
                       "walls: cell %u,%u has a wall to the %s, but cell %u,%u has none to the %s; "
                       "both cells of a wall must have it%s",
                       maze_x(grid, at), maze_y(grid, at), side_name(grid, at, side),
                       maze_x(grid, other), maze_y(grid, other),
                       side_name(grid, other, opposite(side)),
                       maze_is_square(grid) ? " (north 1, east 2, south 4, west 8)" : "");
}

static bool read_terrain(json_t *rows, maze *grid, problem *error) {
    if (!read_rows(rows, &terrain_layer, maze_lattice(grid), grid->terrain, error)) return false;
    for (cell at = 0; grid->absent && at < grid->cell_count; at++)
        if (grid->absent[at]) grid->terrain[at] = BLOCKED;
    return true;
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
    lattice cells;
    json_t *walls, *terrain, *absent, *rooms, *loot;
    maze_ends ends;
} members;

static bool read_members(json_t *document, members *found, const limits *allowed, problem *error) {
    fields from = fields_of(document, "maze member", error);
    fields_count(&from, "width", 1, MAZE_MAX_SIDE, &found->cells.width);
    fields_count(&from, "height", 1, MAZE_MAX_SIDE, &found->cells.height);
    int shape = SHAPE_SQUARE;
    fields_choice(&from, "shape", shape_names, &shape);
    found->cells.shape = tilings[shape];
    found->absent = fields_get(&from, "absent");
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
    lattice *cells = &found->cells;
    const layer *walls = wall_layer(cells->shape);
    size_t length = json_string_length(json_array_get(rows, 0));
    uint64_t width = cells->width ? cells->width : length / (found->walls ? walls->per_cell : 1);
    uint64_t height = cells->height ? cells->height : json_array_size(rows);
    if (!maze_check_size(width, height, allowed->cells, error)) return false;
    *cells = (lattice){cells->shape, (uint32_t)width, (uint32_t)height};
    return maze_check_lattice(*cells, error) && check_rows(found->walls, walls, *cells, error) &&
           check_rows(found->terrain, &terrain_layer, *cells, error) &&
           check_rows(found->absent, &absent_layer, *cells, error);
}

static maze *new_maze(const members *found, problem *error) {
    if (!found->absent) return maze_new_on(found->cells, NULL);
    bool *absent = xmalloc(found->cells.width, found->cells.height);
    bool read = read_rows(found->absent, &absent_layer, found->cells, (uint8_t *)absent, error);
    maze *grid = read ? maze_new_on(found->cells, absent) : NULL;
    free(absent);
    return grid;
}

static bool fill(const members *found, maze *grid, problem *error) {
    return read_walls(found->walls, grid, error) &&
           (!found->terrain || read_terrain(found->terrain, grid, error)) &&
           maze_ends_place(&found->ends, grid, error) &&
           read_list(found->rooms, "rooms", read_room, grid, error) &&
           read_list(found->loot, "loot", read_loot, grid, error);
}

maze *document_read(json_t *document, reading *in) {
    members found = {0};
    maze *grid =
        read_members(document, &found, in->allowed, in->error) ? new_maze(&found, in->error) : NULL;
    if (grid) grid = keep_if(fill(&found, grid, in->error), grid);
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
    .other_shapes = ANY_SHAPE,
    .stream = write_json,
};
