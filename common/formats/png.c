/* Pictures of mazes: dark is wall, light is open, and the gaps in the border are the ends. */
#include "common/base/memory.h"
#include "common/formats/blocks.h"
#include "common/formats/codec.h"
#include "common/formats/raster.h"
#include "common/formats/route.h"

#include <stdlib.h>

static bool claims(const uint8_t *bytes, size_t size) {
    return size >= 4 && png_sig_cmp(bytes, 0, 4) == 0;
}

/* Clockwise from the top left, for a maze of at least 2x2. */
static cell border_cell(const maze *grid, uint32_t step) {
    uint32_t right = grid->width - 1, bottom = grid->height - 1;
    step %= 2 * (right + bottom);
    if (step < right) return maze_cell(grid, step, 0);
    if (step < right + bottom) return maze_cell(grid, right, step - right);
    if (step < 2 * right + bottom) return maze_cell(grid, 2 * right + bottom - step, bottom);
    return maze_cell(grid, 0, 2 * (right + bottom) - step);
}

/* The first gap in reading order is the start and the last the goal. Only two leave no doubt. */
static void place_ends_in_gaps(maze *grid) {
    if (grid->width < 2 || grid->height < 2) return;
    uint32_t around = 2 * (grid->width + grid->height - 2), gaps = 0;
    cell first = NO_CELL, last = 0;
    for (uint32_t step = 1; step <= around; step++) {
        if (grid->terrain[border_cell(grid, step - 1)] || !grid->terrain[border_cell(grid, step)])
            continue;
        uint32_t length = 1;
        while (grid->terrain[border_cell(grid, step + length)])
            length++;
        cell middle = border_cell(grid, step + length / 2);
        first = LESSER(first, middle);
        last = GREATER(last, middle);
        gaps++;
    }
    grid->start = first;
    if (gaps > 1) maze_add_goal(grid, last);
    grid->start_assumed = grid->goals_assumed = gaps != 2;
}

/* Markers are single cells. Many of the start's colour are a drawing that happens to use it. */
static void place_markers(const raster *image, maze *grid) {
    uint32_t counts[INK_COUNT] = {0};
    for (cell at = 0; at < grid->cell_count; at++)
        counts[image->pixels[at]]++;
    if (counts[INK_START] != 1 || counts[INK_GOAL] > MAZE_MAX_GOALS) return;
    for (cell at = 0; at < grid->cell_count; at++) {
        if (image->pixels[at] == INK_START) grid->start = at;
        if (image->pixels[at] == INK_GOAL) maze_add_goal(grid, at);
        if (image->pixels[at] == INK_LOOT) maze_add_loot(grid, at);
    }
}

static maze *read_png(const uint8_t *bytes, size_t size, const limits *allowed, problem *error) {
    raster image;
    maze *grid = NULL;
    bool decoded = raster_decode(bytes, size, allowed, &image, error);
    if (decoded) raster_reduce(&image);
    if (decoded && maze_check_size(image.width, image.height, allowed->cells, error)) {
        grid = maze_new(image.width, image.height, false);
        for (cell at = 0; at < grid->cell_count; at++)
            grid->terrain[at] = image.pixels[at] != INK_WALL;
        if (image.has_markers) place_markers(&image, grid);
        if (grid->start == NO_CELL) place_ends_in_gaps(grid);
    }
    free(image.pixels);
    return grid;
}

static void open_door(blocks *view, door gap) {
    if (!view->expanded || gap.at == NO_CELL) return;
    ptrdiff_t outwards = direction_dy[gap.side] * (ptrdiff_t)view->width + direction_dx[gap.side];
    (view->squares + blocks_square(view, gap.at))[outwards] = INK_FLOOR;
}

static void paint(blocks *view, const solution *best) {
    const maze *grid = view->grid;
    for (size_t i = 0; i < (size_t)view->width * view->height; i++)
        view->squares[i] = view->squares[i] == BLOCKED ? INK_WALL : INK_FLOOR;
    open_door(view, route_entrance(grid));
    open_door(view, route_exit(grid));
    for (uint32_t i = 1; i < best->path_length; i++) {
        size_t from = blocks_square(view, best->path[i - 1]);
        size_t to = blocks_square(view, best->path[i]);
        view->squares[to] = view->squares[view->expanded ? (from + to) / 2 : from] = INK_PATH;
    }
    for (uint32_t i = 0; i < grid->loot_count; i++)
        view->squares[blocks_square(view, grid->loot[i])] = INK_LOOT;
    for (uint32_t i = 0; i < grid->goal_count; i++)
        view->squares[blocks_square(view, grid->goals[i])] = INK_GOAL;
    view->squares[blocks_square(view, grid->start)] = INK_START;
}

static bool choose_scale(const blocks *view, const limits *allowed, uint32_t *scale,
                         problem *error) {
    enum { USUAL_SIDE = 1024, USUAL_SCALE = 16 };
    uint64_t squares = (uint64_t)view->width * view->height;
    uint32_t most = 1;
    while (squares * (most + 1) * (most + 1) <= allowed->pixels)
        most++;
    if (!*scale) {
        uint32_t fitting = GREATER(1, USUAL_SIDE / GREATER(view->width, view->height));
        *scale = LESSER(fitting, USUAL_SCALE);
    }
    return *scale <= most ||
           problem_coded(error, CODE_OVER_LIMIT,
                         "scale can be at most %u for this maze; the limit is %llu pixels", most,
                         (unsigned long long)allowed->pixels);
}

static bool write_png(const maze *grid, const export_options *options, const limits *allowed,
                      buffer *out, problem *error) {
    blocks view;
    solution best = {0};
    uint32_t scale = options->scale;
    bool ready = blocks_of(grid, allowed, &view, error) &&
                 choose_scale(&view, allowed, &scale, error) &&
                 (!options->solution || route_solve(grid, allowed, &best, error));
    if (ready) {
        paint(&view, &best);
        palette_image image = {view.width, view.height, view.squares, ink_colours, INK_COUNT};
        palette_image_write(&image, scale, out);
    }
    solution_free(&best);
    free(view.squares);
    return ready;
}

const codec png_codec = {
    .name = "png",
    .title = "a PNG image",
    .claims_bytes = claims,
    .read_bytes = read_png,
    .media_type = "image/png",
    .extension = "png",
    .takes = TAKES_SCALE | TAKES_SOLUTION,
    .write = write_png,
};
