#include "common/formats/canvas.h"

#include <cairo-pdf.h>
#include <math.h>

/* In events, each of which stands for about 30 ns. */
enum { WORK_A_CELL = 500, WORK_A_PIXEL = 4 };

typedef struct {
    pen base;
    cairo_t *canvas;
    xy middle;
} cairo_pen;

static cairo_t *canvas_of(pen *base) {
    return ((cairo_pen *)base)->canvas;
}

static void move(pen *base, xy to) {
    cairo_move_to(canvas_of(base), to.x, to.y);
}

static void line(pen *base, xy to) {
    cairo_line_to(canvas_of(base), to.x, to.y);
}

static void arc(pen *base, const cell_edge *along) {
    xy middle = ((cairo_pen *)base)->middle;
    double from = (along->from_turn - 0.25) * 2 * M_PI, to = (along->to_turn - 0.25) * 2 * M_PI;
    (to > from ? cairo_arc : cairo_arc_negative)(canvas_of(base), middle.x, middle.y, along->radius,
                                                 from, to);
}

static void close_outline(pen *base) {
    cairo_close_path(canvas_of(base));
}

static void marker(pen *base, const layer *kind, xy at, double reach) {
    cairo_t *canvas = canvas_of(base);
    if (kind->kind == LAYER_LOOT) {
        cairo_move_to(canvas, at.x, at.y - reach);
        cairo_rel_line_to(canvas, reach, reach);
        cairo_rel_line_to(canvas, -reach, reach);
        cairo_rel_line_to(canvas, -reach, -reach);
    } else if (kind->kind == LAYER_GOALS) {
        cairo_rectangle(canvas, at.x - reach, at.y - reach, 2 * reach, 2 * reach);
    } else {
        cairo_arc(canvas, at.x, at.y, reach, 0, 2 * M_PI);
    }
}

/* cairo is far quicker with many short paths than with one long one. */
static bool ends_batch(const layer *drawn, uint32_t part) {
    return part + 1 == drawn->parts || drawn->kind == LAYER_WALLS || drawn->kind == LAYER_GROUND ||
           part % 64 == 63;
}

static void draw_layer(cairo_pen *self, const figure *shown, const layer *drawn) {
    cairo_t *canvas = self->canvas;
    double stroke = figure_stroke(shown, drawn);
    bool has_corners = drawn->kind == LAYER_WALLS && maze_is_square(shown->grid);
    cairo_set_source_rgb(canvas, drawn->ink.red / 255.0, drawn->ink.green / 255.0,
                         drawn->ink.blue / 255.0);
    cairo_set_line_cap(canvas, has_corners ? CAIRO_LINE_CAP_SQUARE : CAIRO_LINE_CAP_ROUND);
    /* The ground is outlined too, or a hair of white would show between its rows. */
    cairo_set_line_width(canvas, stroke > 0 ? stroke : shown->wall / 2);
    for (uint32_t part = 0; part < drawn->parts; part++) {
        figure_draw(shown, drawn, part, &self->base);
        if (!ends_batch(drawn, part)) continue;
        xy end;
        cairo_get_current_point(canvas, &end.x, &end.y);
        if (stroke == 0) cairo_fill_preserve(canvas);
        if (drawn->kind < LAYER_LOOT) cairo_stroke(canvas);
        cairo_new_path(canvas);
        if (drawn->kind == LAYER_SOLUTION) move(&self->base, end);
    }
    cairo_new_path(canvas);
}

void canvas_draw(cairo_t *canvas, const figure *shown, xy corner, double cell_size) {
    cairo_pen self = {{move, line, arc, close_outline, marker},
                      canvas,
                      {shown->extent.x / 2, shown->extent.y / 2}};
    cairo_save(canvas);
    cairo_new_path(canvas);
    cairo_translate(canvas, corner.x, corner.y);
    cairo_scale(canvas, cell_size, cell_size);
    cairo_set_line_join(canvas, CAIRO_LINE_JOIN_ROUND);
    for (unsigned i = 0; i < shown->layer_count; i++)
        draw_layer(&self, shown, &shown->layers[i]);
    cairo_restore(canvas);
}

bool canvas_may_draw(uint64_t cells, uint64_t pixels, const limits *allowed, const char *advice,
                     problem *error) {
    uint64_t work = cells * WORK_A_CELL + pixels * WORK_A_PIXEL;
    return work <= allowed->work ||
           problem_coded(error, CODE_OVER_LIMIT,
                         "drawing this takes the work of %llu events, and the limit is %llu; %s",
                         (unsigned long long)work, (unsigned long long)allowed->work, advice);
}

cairo_status_t canvas_append(void *out, const unsigned char *bytes, unsigned size) {
    buffer_add(out, bytes, size);
    return CAIRO_STATUS_SUCCESS;
}

cairo_t *canvas_for_pdf(xy page, const char *title, buffer *out) {
    const double points = 72 / 25.4;
    cairo_surface_t *surface =
        cairo_pdf_surface_create_for_stream(canvas_append, out, page.x * points, page.y * points);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "Mazecast");
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "1970-01-01T00:00:00Z");
    cairo_t *canvas = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_scale(canvas, points, points);
    return canvas;
}

bool canvas_finish(cairo_t *canvas, problem *error) {
    cairo_surface_t *surface = cairo_get_target(canvas);
    cairo_status_t status = cairo_status(canvas);
    cairo_surface_finish(surface);
    if (!status) status = cairo_surface_status(surface);
    cairo_destroy(canvas);
    return !status ||
           problem_set(error, PROBLEM_INTERNAL, "cannot draw: %s", cairo_status_to_string(status));
}
