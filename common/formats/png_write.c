/* Draws a maze as a PNG image, a square of pixels for each block. */
#include "common/base/memory.h"
#include "common/formats/blocks.h"
#include "common/formats/codec.h"
#include "common/formats/raster.h"
#include "common/formats/route.h"

#include <stdlib.h>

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

bool write_png(const maze *grid, const export_options *options, const limits *allowed, buffer *out,
               problem *error) {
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
