/* A maze as layers of lines, arcs and markers, for any pen to draw: SVG has one, and cairo another
 * for PNG and PDF. Cells are as large as docs/shapes.md says. Once made it is constant: any thread.
 */
#ifndef COMMON_FORMATS_FIGURE_H
#define COMMON_FORMATS_FIGURE_H

#include "common/formats/format.h"
#include "common/formats/palette.h"
#include "common/formats/route.h"

typedef enum {
    LAYER_GROUND,
    LAYER_WALLS,
    LAYER_SOLUTION,
    LAYER_LOOT,
    LAYER_GOALS,
    LAYER_START
} layer_kind;

typedef struct {
    layer_kind kind;
    unsigned terrain; /* of the ground */
    colour ink;
    uint32_t parts; /* each takes time in proportion to a row at most */
} layer;

typedef struct {
    maze *grid;
    xy extent;
    double wall; /* its thickness */
    door entrance, exit;
    solution best; /* has no path if it is not shown */
    layer layers[MAX_TERRAIN + 5];
    unsigned layer_count;
} figure;

typedef struct pen {
    void (*move)(struct pen *self, xy to);
    void (*line)(struct pen *self, xy to);
    /* From where it is, round the middle of the figure, and by less than half a turn. */
    void (*arc)(struct pen *self, const cell_edge *along);
    void (*close)(struct pen *self);
    /* A diamond for loot, a square for a goal and a disc for the start, which stay distinct in
     * black and white. */
    void (*marker)(struct pen *self, const layer *kind, xy centre, double reach);
} pen;

/* Retains the maze. The owner calls figure_free either way. */
bool figure_of(const maze *grid, double wall, bool solved, const limits *allowed, figure *made,
               problem *error);
void figure_free(figure *shown);

/* The width of a layer's line; 0 if it is filled. */
double figure_stroke(const figure *shown, const layer *drawn);

/* A part of the solution goes on where the last one ended. The others stand alone. */
void figure_draw(const figure *shown, const layer *drawn, uint32_t part, pen *with);

/* How large a cell can be in a box, and the wall that suits it. Lengths are in millimetres. */
double figure_cell_size(const maze *grid, xy box);
double figure_usual_wall(double cell_size);

/* A maze alone on a sheet of paper. */
typedef struct {
    xy page, corner; /* millimetres */
    double cell_size;
    figure shown;
} sheet;

/* Upright. */
xy paper_size(int paper);

/* The owner frees `shown` either way. */
bool sheet_of(const maze *grid, const export_options *options, const limits *allowed, sheet *made,
              problem *error);

#endif
