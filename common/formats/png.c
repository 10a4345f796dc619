/* Pictures of mazes: dark is wall, light is open, and the gaps in the border are the ends. */
#include "common/base/memory.h"
#include "common/formats/border.h"
#include "common/formats/codec.h"
#include "common/formats/raster.h"

#include <stdlib.h>

static bool claims(const uint8_t *bytes, size_t size) {
    return size >= 4 && png_sig_cmp(bytes, 0, 4) == 0;
}

/* The first gap in reading order is the start and the last the goal. Only two leave no doubt. */
static void place_ends_in_gaps(maze *grid) {
    border edge = border_of(grid);
    grid->start = edge.first;
    if (edge.gaps > 1) maze_add_goal(grid, edge.last);
    grid->start_assumed = grid->goals_assumed = edge.gaps != 2;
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

/* Pixel for pixel, or every so many in a picture that is finer than any maze needs. */
static maze *read_mask(const uint8_t *bytes, size_t size, const limits *allowed, problem *error) {
    enum { LONGEST_SIDE = 2048 };
    raster image;
    maze *grid = NULL;
    bool decoded = raster_decode(bytes, size, allowed, &image, error);
    size_t step = GREATER(image.width, image.height) / (LONGEST_SIDE + 1) + 1;
    size_t width = (image.width + step - 1) / step, height = (image.height + step - 1) / step;
    if (decoded && maze_check_size(width, height, allowed->cells, error)) {
        grid = maze_new(width, height, false);
        for (cell at = 0; at < grid->cell_count; at++)
            grid->terrain[at] =
                image.pixels[(maze_y(grid, at) * (size_t)image.width + maze_x(grid, at)) * step] !=
                INK_WALL;
    }
    free(image.pixels);
    return grid;
}

const codec mask_codec = {
    .name = "mask", .title = "the picture of a mask", .read_bytes = read_mask};

const codec png_codec = {
    .name = "png",
    .title = "a PNG image",
    .claims_bytes = claims,
    .read_bytes = read_png,
    .media_type = "image/png",
    .extension = "png",
    .takes = TAKES_SCALE | TAKES_SOLUTION,
    .drops = DROPS_COSTS | DROPS_MOVES | DROPS_ROOMS,
    .doubles = true,
    .write = write_png,
};
