/* Figures drawn by cairo. Each canvas on one thread at a time. */
#ifndef COMMON_FORMATS_CANVAS_H
#define COMMON_FORMATS_CANVAS_H

#include "common/formats/figure.h"

#include <cairo.h>

/* With its top left at `corner`, in the canvas's own units. */
void canvas_draw(cairo_t *canvas, const figure *shown, xy corner, double cell_size);

/* Fails unless `allowed->work` covers drawing that many cells and pixels. `advice` ends the
 * refusal. */
bool canvas_may_draw(uint64_t cells, uint64_t pixels, const limits *allowed, const char *advice,
                     problem *error);

/* A cairo_write_func_t whose closure is a buffer. */
cairo_status_t canvas_append(void *out, const unsigned char *bytes, unsigned size);

/* A PDF in millimetres, whose bytes are appended to `out`. The same drawing gives the same bytes.
 */
cairo_t *canvas_for_pdf(xy page, const char *title, buffer *out);

/* Ends the file and frees the canvas. */
bool canvas_finish(cairo_t *canvas, problem *error);

#endif
