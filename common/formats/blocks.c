#include "common/formats/blocks.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

static uint8_t *expand(const maze *grid) {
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

bool blocks_of(const maze *grid, const limits *allowed, blocks *out, problem *error) {
    *out = (blocks){.grid = grid, .expanded = grid->has_thin_walls};
    out->width = blocks_coordinate(out, grid->width);
    out->height = blocks_coordinate(out, grid->height);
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
    return (rectangle){x, y, blocks_coordinate(view, cells.x + cells.width - 1) - x + 1,
                       blocks_coordinate(view, cells.y + cells.height - 1) - y + 1};
}

maze *maze_as_blocks(maze *grid) {
    if (!grid->has_thin_walls) return maze_retain(grid);
    blocks view = {grid, true, 2 * grid->width + 1, 2 * grid->height + 1, expand(grid)};
    maze *solid = maze_new(view.width, view.height, false);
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
    uint32_t x = maze_x(expanded, square), y = maze_y(expanded, square);
    *at = maze_cell(grid, x / 2, y / 2);
    return x % 2 && y % 2;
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
        if (!(room.x & room.y & room.width & room.height & 1)) return false;
        maze_add_room(grid,
                      (rectangle){room.x / 2, room.y / 2, room.width / 2 + 1, room.height / 2 + 1});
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
    if (expanded->width < 3 || expanded->height < 3 || !(expanded->width & expanded->height & 1))
        return NULL;
    maze *grid = maze_new(expanded->width / 2, expanded->height / 2, false);
    grid->moves = expanded->moves;
    for (cell at = 0; at < grid->cell_count; at++) {
        cell square = maze_cell(expanded, 2 * maze_x(grid, at) + 1, 2 * maze_y(grid, at) + 1);
        grid->terrain[at] = expanded->terrain[square];
        for (unsigned sides = maze_inner_sides(grid, at) & (1 << NORTH | 1 << WEST); sides;) {
            direction side = take_direction(&sides);
            bool both_open = grid->terrain[at] && grid->terrain[maze_neighbour(grid, at, side)];
            if (both_open && expanded->terrain[maze_neighbour(expanded, square, side)] == BLOCKED)
                maze_set_wall(grid, at, side, true);
        }
    }
    if (expands_to(grid, expanded) && collapse_contents(expanded, grid)) return grid;
    maze_release(grid);
    return NULL;
}
