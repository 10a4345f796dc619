#include "common/formats/blocks.h"

#include "common/base/memory.h"
#include "common/formats/walls.h"

#include <stdlib.h>
#include <string.h>

static uint8_t *expand_squares(const maze *grid) {
    size_t width = 2 * (size_t)grid->width + 1;
    uint8_t *squares = xcalloc(width, 2 * (size_t)grid->height + 1);
    for (cell at = 0; at < grid->cell_count; at++) {
        uint8_t *square = squares + (2 * maze_y(grid, at) + 1) * width + 2 * maze_x(grid, at) + 1;
        uint8_t here = *square = grid->terrain[at];
        if (!(grid->walls[at] & 1 << WEST)) square[-1] = LESSER(here, grid->terrain[at - 1]);
        if (grid->walls[at] & 1 << NORTH) continue;
        uint8_t *north = square - width;
        *north = LESSER(here, grid->terrain[at - grid->width]);
        /* A post that no wall touches is left out, so that rooms are clear. */
        if (*north && square[-1] && north[-2] && (north - width)[-1])
            north[-1] = LESSER(*north, north[-2]);
    }
    return squares;
}

/* A view with no squares yet. */
static blocks view_of(const maze *grid, bool expanded) {
    lattice size = expanded ? blocks_lattice(maze_lattice(grid)) : maze_lattice(grid);
    return (blocks){grid, expanded, size.width, size.height, NULL};
}

/* The block on one side of a cell's own. */
static size_t block_beside(const blocks *view, cell at, direction side) {
    point place = view->grid->shape->beyond(blocks_point(view, at), side);
    return (size_t)place.y * view->width + place.x;
}

static uint8_t *expand(const maze *grid) {
    if (maze_is_square(grid)) return expand_squares(grid);
    blocks view = view_of(grid, true);
    uint8_t *squares = xcalloc(view.width, view.height);
    for (cell at = 0; at < grid->cell_count; at++) {
        squares[blocks_square(&view, at)] = grid->terrain[at];
        for (unsigned sides = maze_open_sides(grid, at); sides;) {
            direction side = take_direction(&sides);
            squares[block_beside(&view, at, side)] =
                LESSER(grid->terrain[at], grid->terrain[maze_neighbour(grid, at, side)]);
        }
    }
    return squares;
}

bool blocks_of(const maze *grid, const limits *allowed, blocks *out, problem *error) {
    *out = view_of(grid, grid->has_thin_walls);
    if ((uint64_t)out->width * out->height > allowed->pixels)
        return problem_coded(error, CODE_OVER_LIMIT,
                             "in this format the maze is %ux%u squares, over the limit of %llu "
                             "pixels; format=json has no such limit",
                             out->width, out->height, (unsigned long long)allowed->pixels);
    out->squares = out->expanded ? expand(grid) : xmemdup(grid->terrain, grid->cell_count, 1);
    return true;
}

bool blocks_have_open_edge(const maze *grid) {
    if (grid->has_thin_walls) return false;
    const uint8_t *last_row = grid->terrain + grid->cell_count - grid->width;
    for (size_t x = 0; x < grid->width; x++)
        if (grid->terrain[x] || last_row[x]) return true;
    for (const uint8_t *row = grid->terrain; row < last_row; row += grid->width)
        if (row[0] || row[grid->width - 1]) return true;
    return false;
}

rectangle blocks_area(const blocks *view, rectangle cells) {
    uint32_t x = blocks_coordinate(view, cells.x), y = blocks_coordinate(view, cells.y);
    bool staggered = view->expanded && !maze_is_square(view->grid);
    return (rectangle){x, y, blocks_coordinate(view, cells.x + cells.width - 1) - x + 1 + staggered,
                       blocks_coordinate(view, cells.y + cells.height - 1) - y + 1};
}

maze *maze_as_blocks(maze *grid) {
    return grid->has_thin_walls ? maze_doubled(grid) : maze_retain(grid);
}

maze *maze_doubled(const maze *grid) {
    blocks view = view_of(grid, true);
    view.squares = expand(grid);
    maze *solid = maze_new_open((lattice){grid->shape, view.width, view.height});
    memcpy(solid->terrain, view.squares, solid->cell_count);
    free(view.squares);
    solid->moves = grid->moves;
    solid->start = (cell)blocks_square(&view, grid->start);
    solid->start_assumed = grid->start_assumed;
    solid->goals_assumed = grid->goals_assumed;
    for (uint32_t i = 0; i < grid->goal_count; i++)
        maze_add_goal(solid, (cell)blocks_square(&view, grid->goals[i]));
    for (uint32_t i = 0; i < grid->loot_count; i++)
        maze_add_loot(solid, (cell)blocks_square(&view, grid->loot[i]));
    for (uint32_t i = 0; i < grid->room_count; i++)
        maze_add_room(solid, blocks_area(&view, grid->rooms[i]));
    problem never; /* the ends were open, and still are */
    maze_finish(solid, &never);
    return solid;
}

typedef struct {
    blocks view;
    block_spelling spelling;
    uint8_t sizes[BLOCK_TEXT_COUNT];
} spelled_blocks;

static void write_line(void *source, uint64_t y, buffer *out) {
    const spelled_blocks *from = source;
    const block_spelling *spelling = &from->spelling;
    const uint8_t *square = from->view.squares + y * from->view.width;
    char *end = buffer_reserve(out, (size_t)from->view.width * (BLOCK_TEXT_SIZE + 1) + 1);
    for (uint32_t x = 0; x < from->view.width; x++) {
        memcpy(end, spelling->texts[square[x]], BLOCK_TEXT_SIZE);
        end += from->sizes[square[x]];
        if (spelling->separator) *end++ = spelling->separator;
    }
    if (spelling->separator && !(spelling->joins_rows && y + 1 < from->view.height)) end--;
    *end++ = '\n';
    out->size = (size_t)(end - out->data);
}

static void release_spelled(void *source) {
    free(((spelled_blocks *)source)->view.squares);
    free(source);
}

void answer_add_blocks(answer *out, blocks view, const block_spelling *spelling) {
    spelled_blocks source = {view, *spelling, {0}};
    for (size_t i = 0; i < BLOCK_TEXT_COUNT; i++)
        source.sizes[i] = (uint8_t)strlen(spelling->texts[i]);
    answer_add_list(out, (item_list){view.height, write_line, xmemdup(&source, 1, sizeof source),
                                     release_spelled, (size_t)view.width * view.height});
}

static bool collapse_cell(const maze *expanded, const maze *grid, cell square, cell *at) {
    point place = maze_point(expanded, square);
    if (!place.x || !place.y) return false;
    *at = maze_cell(grid, LESSER((place.x - 1) / 2, grid->width - 1), (place.y - 1) / 2);
    blocks view = view_of(grid, true);
    return blocks_square(&view, *at) == square;
}

static bool collapse_contents(const maze *expanded, maze *grid) {
    cell at;
    if (expanded->start != NO_CELL && !collapse_cell(expanded, grid, expanded->start, &grid->start))
        return false;
    for (uint32_t i = 0; i < expanded->goal_count; i++) {
        if (!collapse_cell(expanded, grid, expanded->goals[i], &at)) return false;
        maze_add_goal(grid, at);
    }
    for (uint32_t i = 0; i < expanded->loot_count; i++) {
        if (!collapse_cell(expanded, grid, expanded->loot[i], &at)) return false;
        maze_add_loot(grid, at);
    }
    for (uint32_t i = 0; i < expanded->room_count; i++) {
        rectangle room = expanded->rooms[i];
        rectangle cells = {room.x / 2, room.y / 2, (room.width + 1) / 2, (room.height + 1) / 2};
        blocks view = view_of(grid, true);
        rectangle again = blocks_area(&view, cells);
        if (memcmp(&again, &room, sizeof room) != 0 || cells.x + cells.width > grid->width ||
            cells.y + cells.height > grid->height)
            return false;
        maze_add_room(grid, cells);
    }
    return true;
}

static bool expands_to(const maze *grid, const maze *expanded) {
    uint8_t *squares = expand(grid);
    bool same = true;
    for (cell at = 0; same && at < expanded->cell_count; at++)
        same = squares[at] == expanded->terrain[at];
    free(squares);
    return same;
}

maze *blocks_collapse(const maze *expanded) {
    lattice cells = {expanded->shape, (expanded->width - 1) / 2, expanded->height / 2};
    lattice again = blocks_lattice(cells);
    if (!cells.width || !cells.height || again.width != expanded->width ||
        again.height != expanded->height)
        return NULL;
    maze *grid = maze_new_open(cells);
    blocks view = view_of(grid, true);
    grid->moves = expanded->moves;
    for (cell at = 0; at < grid->cell_count; at++)
        grid->terrain[at] = expanded->terrain[blocks_square(&view, at)];
    for (cell at = 0; at < grid->cell_count; at++) {
        for (unsigned sides = maze_open_sides(grid, at); sides;) {
            direction side = take_direction(&sides);
            if (expanded->terrain[block_beside(&view, at, side)] == BLOCKED)
                maze_set_wall(grid, at, side, true);
        }
    }
    if (expands_to(grid, expanded) && collapse_contents(expanded, grid)) return grid;
    maze_release(grid);
    return NULL;
}
