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
static void place_ends_in_gaps(maze *grid, reading *in) {
    border edge = border_of(grid);
    grid->start = edge.first;
    if (edge.gaps > 1) maze_add_goal(grid, edge.last);
    grid->start_assumed = grid->goals_assumed = edge.gaps != 2;
    if (edge.gaps == 2) reading_found(in, "the two gaps in the border are the ends");
    in->guessed |= GUESSED_START | GUESSED_GOALS;
}

/* Green is the start, but CS50, which draws lines between its cells, starts at red. */
static void place_ends_at_colours(const raster *image, maze *grid, reading *in) {
    static const char *const names[] = {
        [HUE_GREEN] = "green", [HUE_RED] = "red", [HUE_BLUE] = "blue"};
    hue order[] = {HUE_GREEN, HUE_BLUE, HUE_RED}, ends[HUE_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < HUE_COUNT; i++) {
        hue each = order[image->has_grid_lines ? HUE_COUNT - 1 - i : i];
        if (image->spots[each].is_there) ends[count++] = each;
    }
    if (count == 1)
        reading_note(
            in, NULL,
            "The %s mark was read as floor, since there is no second; start and goal give the ends",
            names[ends[0]]);
    if (count < 2) return;
    point start = image->spots[ends[0]].centre, goal = image->spots[ends[count - 1]].centre;
    grid->start = maze_nearest_open(grid, start.x, start.y);
    if (grid->start == NO_CELL) return;
    maze_add_goal(grid, maze_nearest_open(grid, goal.x, goal.y));
    in->guessed |= GUESSED_START | GUESSED_GOALS;
    reading_found(in, "%s is the start and %s the goal", names[ends[0]], names[ends[count - 1]]);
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

static maze *maze_of(const raster *image, reading *in) {
    if (!maze_check_size(image->width, image->height, in->allowed->cells, in->error)) return NULL;
    maze *grid = maze_new(image->width, image->height, false);
    for (cell at = 0; at < grid->cell_count; at++)
        grid->terrain[at] = image->pixels[at] != INK_WALL;
    if (image->has_markers) place_markers(image, grid);
    if (grid->start == NO_CELL) place_ends_at_colours(image, grid, in);
    if (grid->start == NO_CELL) place_ends_in_gaps(grid, in);
    return grid;
}

static void report_cells(const raster *image, reading *in) {
    reading_found(in, in->options->invert ? "light is wall" : "dark is wall");
    if (image->has_pale_walls) reading_found(in, "so are pale lines");
    if (image->was_framed) reading_found(in, "what is round the maze is left out");
    if (image->has_grid_lines)
        reading_found(in, "lines run between the cells");
    else if (!image->cell_pixels)
        reading_found(in, "each wall and each passage is a cell");
    else
        reading_found(in, "a cell is %u pixel%s wide", image->cell_pixels,
                      image->cell_pixels > 1 ? "s" : "");
    if (!image->has_markers) in->guessed |= GUESSED_SIZE;
}

static maze *read_picture(const uint8_t *bytes, size_t size, bool invert, reading *in) {
    raster image;
    maze *grid = NULL;
    if (raster_decode(bytes, size, false, in->allowed, &image, in->error)) {
        raster_sort(&image, invert);
        if (raster_reduce(&image)) {
            report_cells(&image, in);
            grid = maze_of(&image, in);
        } else {
            problem_set(
                in->error, PROBLEM_INVALID,
                "some walls are pale lines, as in a picture that was shrunk with smoothing, "
                "and they lie on no even grid; use the picture at its full size, or make it "
                "black and white");
        }
    }
    free(image.pixels);
    return grid;
}

/* Pixel for pixel, or every so many in a picture that is finer than any maze needs. */
static maze *read_mask(const uint8_t *bytes, size_t size, reading *in) {
    enum { LONGEST_SIDE = 2048 };
    raster image;
    maze *grid = NULL;
    bool decoded = raster_decode(bytes, size, true, in->allowed, &image, in->error);
    size_t step = GREATER(image.width, image.height) / (LONGEST_SIDE + 1) + 1;
    size_t width = (image.width + step - 1) / step, height = (image.height + step - 1) / step;
    if (decoded && maze_check_size(width, height, in->allowed->cells, in->error)) {
        raster_sort_outline(&image);
        reading_found(in, "it is an outline, and mask_inside says whether light or dark is filled");
        grid = maze_new(width, height, false);
        for (cell at = 0; at < grid->cell_count; at++)
            grid->terrain[at] =
                image.pixels[(maze_y(grid, at) * (size_t)image.width + maze_x(grid, at)) * step] !=
                INK_WALL;
    }
    free(image.pixels);
    return grid;
}

/* The other way round, a picture's margin and cells may differ, so it is read again. */
static maze *read_png(const uint8_t *bytes, size_t size, reading *in) {
    enum { LARGEST_OPEN_FIELD = 64 * 64 };
    if (in->options->is_mask) return read_mask(bytes, size, in);
    bool invert = in->options->invert;
    json_object_set_new(in->members, "swap",
                        json_pack("{ss}", "invert", invert ? "false" : "true"));
    maze *grid = read_picture(bytes, size, invert, in);
    if (!grid) return NULL;
    if (!border_of(grid).blocked && grid->cell_count > LARGEST_OPEN_FIELD)
        reading_note(
            in, NULL,
            "No wall lies along the picture's edge, so a path may go round the outside of the "
            "maze; only a level maze of squares is cropped to its outer wall");
    swap_doubt doubt = reading_doubt(in, grid, border_of(grid).blocked == 0);
    if (doubt == SWAP_UNLIKELY) return grid;
    problem ignored;
    reading unheard = reading_begin(in->options, in->allowed, &ignored);
    maze *swapped = read_picture(bytes, size, !invert, &unheard);
    reading_note_swap(in, doubt, swapped, invert ? "invert=false" : "invert=true (--invert)");
    maze_release(swapped);
    reading_free(&unheard);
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
    .other_shapes = ANY_SHAPE,
    .doubles = true,
    .write = write_png,
};
