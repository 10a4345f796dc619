/* Draws a maze as a PNG image. Squares get a square of pixels for each block, so that the image can
 * be read back; other shapes are drawn in lines. */
#include "common/base/memory.h"
#include "common/formats/blocks.h"
#include "common/formats/canvas.h"
#include "common/formats/codec.h"
#include "common/formats/raster.h"
#include "common/formats/route.h"

#include <math.h>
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

static bool write_figure(const figure *shown, xy size, uint32_t cell_size, buffer *out,
                         problem *error) {
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)size.x, (int)size.y);
    cairo_t *canvas = cairo_create(image);
    cairo_set_source_rgb(canvas, 1, 1, 1);
    cairo_paint(canvas);
    canvas_draw(canvas, shown, (xy){cell_size / 2.0, cell_size / 2.0}, cell_size);
    cairo_status_t status = cairo_surface_write_to_png_stream(image, canvas_append, out);
    cairo_surface_destroy(image);
    return canvas_finish(canvas, error) &&
           (!status || problem_set(error, PROBLEM_INTERNAL, "cannot draw: %s",
                                   cairo_status_to_string(status)));
}

/* `scale` is for half a cell, as it is where walls are blocks. */
static bool write_lines(const maze *grid, const export_options *options, const limits *allowed,
                        buffer *out, problem *error) {
    enum { USUAL_SIDE = 1024, USUAL_SCALE = 16, LEAST_USUAL_SCALE = 3, MAX_SIDE = 32767 };
    xy extent = grid->shape->extent(maze_lattice(grid));
    double fitting = floor(USUAL_SIDE / 2.0 / fmax(extent.x, extent.y));
    uint32_t cell_size =
        2 * (options->scale ? options->scale
                            : (uint32_t)fmax(LEAST_USUAL_SCALE, fmin(fitting, USUAL_SCALE)));
    xy size = {ceil((extent.x + 1) * cell_size), ceil((extent.y + 1) * cell_size)};
    if (size.x * size.y > (double)allowed->pixels || fmax(size.x, size.y) > MAX_SIDE)
        return problem_coded(error, CODE_OVER_LIMIT,
                             "the image would be %.0fx%.0f; the limit is %llu pixels, and %d a "
                             "side. Lower scale, or use format=svg",
                             size.x, size.y, (unsigned long long)allowed->pixels, MAX_SIDE);
    figure shown = {0};
    bool written =
        canvas_may_draw(grid->present_count + grid->loot_count, (uint64_t)(size.x * size.y),
                        allowed, "lower scale, or use format=svg", error) &&
        figure_of(grid, 1.0 / 7, options->solution, allowed, &shown, error) &&
        write_figure(&shown, size, cell_size, out, error);
    figure_free(&shown);
    return written;
}

bool write_png(const maze *grid, const export_options *options, const limits *allowed, buffer *out,
               problem *error) {
    if (!maze_is_square(grid)) return write_lines(grid, options, allowed, out, error);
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
