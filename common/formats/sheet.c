/* Fits a figure to paper. Lengths are in millimetres. */
#include "common/formats/figure.h"

#include <math.h>

static const double MARGIN = 15, LARGEST_CELL = 25, SMALLEST_CELL = 0.04;

xy paper_size(int paper) {
    return paper == PAPER_LETTER ? (xy){215.9, 279.4} : (xy){210, 297};
}

double figure_cell_size(const maze *grid, xy box) {
    xy extent = grid->shape->extent(maze_lattice(grid));
    return fmin(LARGEST_CELL, fmin(box.x / extent.x, box.y / extent.y));
}

double figure_usual_wall(double cell_size) {
    return fmin(cell_size / 7, 1);
}

bool sheet_of(const maze *grid, const export_options *options, const limits *allowed, sheet *made,
              problem *error) {
    xy extent = grid->shape->extent(maze_lattice(grid)), page = paper_size(options->paper);
    if (extent.x > extent.y) page = (xy){page.y, page.x};
    double size = figure_cell_size(grid, (xy){page.x - 2 * MARGIN, page.y - 2 * MARGIN});
    *made = (sheet){
        page, {(page.x - extent.x * size) / 2, (page.y - extent.y * size) / 2}, .cell_size = size};
    if (size < SMALLEST_CELL)
        return problem_set(error, PROBLEM_INVALID,
                           "a %ux%u maze is too fine for one sheet, whose cells are at least %g mm "
                           "wide; use format=png",
                           grid->width, grid->height, SMALLEST_CELL);
    double thickness = options->wall_thickness, thickest = floor(size * 80) / 100;
    if (thickness > thickest)
        return problem_set(error, PROBLEM_INVALID,
                           "wall_thickness can be at most %g mm, as the cells are %.2f mm wide",
                           thickest, size);
    double wall = (thickness > 0 ? thickness : figure_usual_wall(size)) / size;
    return figure_of(grid, wall, options->solution, allowed, &made->shown, error);
}
