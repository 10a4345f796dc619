/* The sheet of svg.c, as a PDF of one page. */
#include "common/formats/canvas.h"
#include "common/formats/codec.h"

static bool write_pdf(const maze *grid, const export_options *options, const limits *allowed,
                      buffer *out, problem *error) {
    sheet paper = {0};
    bool written = canvas_may_draw(grid->present_count + grid->loot_count, 0, allowed,
                                   "use format=svg", error) &&
                   sheet_of(grid, options, allowed, &paper, error);
    if (written) {
        cairo_t *canvas =
            canvas_for_pdf(paper.page, options->solution ? "Solved maze" : "Maze", out);
        canvas_draw(canvas, &paper.shown, paper.corner, paper.cell_size);
        written = canvas_finish(canvas, error);
    }
    figure_free(&paper.shown);
    return written;
}

const codec pdf_codec = {
    .name = "pdf",
    .title = "a PDF to print",
    .media_type = "application/pdf",
    .extension = "pdf",
    .takes = TAKES_PAPER | TAKES_SOLUTION,
    .other_shapes = ANY_SHAPE,
    .write = write_pdf,
};
