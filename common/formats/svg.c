/* A sheet to print. The puzzle and its solution are separate files, so neither hides the other.
 * Only plain shapes and attributes are used, which drawing programs and cutters read alike. */
#include "common/base/digits.h"
#include "common/base/memory.h"
#include "common/formats/codec.h"
#include "common/formats/figure.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    pen base;
    figure shown;
    const layer *drawing;
    uint32_t part;
    xy at;
    buffer *out;
} svg_pen;

/* Copies the pattern, with the next amount to three decimals for each '%'. printf takes ten times
 * as long. */
static void put(svg_pen *self, const char *pattern, const double *amounts) {
    enum { MAX_ELEMENT_BYTES = 256 };
    char *out = buffer_reserve(self->out, MAX_ELEMENT_BYTES);
    for (; *pattern; pattern++) {
        if (*pattern != '%') {
            *out++ = *pattern;
            continue;
        }
        uint32_t thousandths = (uint32_t)(fabs(*amounts) * 1000 + 0.5), rest = thousandths % 1000;
        if (*amounts++ < 0 && thousandths) *out++ = '-';
        out = put_number(out, thousandths / 1000);
        if (rest) *out++ = '.';
        for (; rest; rest = rest % 100 * 10)
            *out++ = (char)('0' + rest / 100);
    }
    self->out->size = (size_t)(out - self->out->data);
}

#define PUT(self, pattern, ...) put(self, pattern, (const double[]){__VA_ARGS__})

static void move(pen *base, xy to) {
    svg_pen *self = (svg_pen *)base;
    PUT(self, "M% %", to.x, to.y);
    self->at = to;
}

static void line(pen *base, xy to) {
    svg_pen *self = (svg_pen *)base;
    bool is_short = maze_is_square(self->shown.grid) && self->drawing->kind != LAYER_SOLUTION;
    if (!is_short)
        PUT(self, "L% %", to.x, to.y);
    else if (to.y == self->at.y)
        PUT(self, "h%", to.x - self->at.x);
    else
        PUT(self, "v%", to.y - self->at.y);
    self->at = to;
}

static void arc(pen *base, const cell_edge *along) {
    PUT((svg_pen *)base, "A% % 0 0 % % %", along->radius, along->radius,
        along->to_turn > along->from_turn, along->to.x, along->to.y);
}

static void close_outline(pen *base) {
    buffer_add_char(((svg_pen *)base)->out, 'z');
}

static void marker(pen *base, const layer *kind, xy at, double reach) {
    svg_pen *self = (svg_pen *)base;
    if (kind->kind == LAYER_LOOT)
        PUT(self, "<path d=\"M% %l% % % % % %z\"/>\n", at.x, at.y - reach, reach, reach, -reach,
            reach, -reach, -reach);
    else if (kind->kind == LAYER_GOALS)
        PUT(self, "<rect x=\"%\" y=\"%\" width=\"%\" height=\"%\"/>\n", at.x - reach, at.y - reach,
            2 * reach, 2 * reach);
    else
        PUT(self, "<circle cx=\"%\" cy=\"%\" r=\"%\"/>\n", at.x, at.y, reach);
}

static void open_layer(const svg_pen *self) {
    const layer *drawn = self->drawing;
    colour ink = drawn->ink;
    double stroke = figure_stroke(&self->shown, drawn);
    bool has_corners = drawn->kind == LAYER_WALLS && maze_is_square(self->shown.grid);
    if (stroke > 0)
        buffer_printf(self->out,
                      "<path id=\"%s\" fill=\"none\" stroke=\"#%02x%02x%02x\" "
                      "stroke-width=\"%.6g\" stroke-linecap=%s d=\"",
                      drawn->kind == LAYER_WALLS ? "walls" : "solution", ink.red, ink.green,
                      ink.blue, stroke,
                      has_corners ? "\"square\"" : "\"round\" stroke-linejoin=\"round\"");
    else
        buffer_printf(self->out, "<%s fill=\"#%02x%02x%02x\"%s",
                      drawn->kind == LAYER_GROUND ? "path" : "g", ink.red, ink.green, ink.blue,
                      drawn->kind == LAYER_GROUND ? " d=\"" : ">\n");
}

/* The parts come in order, one layer after another. */
static void write_part(void *source, uint64_t index, buffer *out) {
    (void)index;
    svg_pen *self = source;
    self->out = out;
    if (!self->part) open_layer(self);
    figure_draw(&self->shown, self->drawing, self->part++, &self->base);
    if (self->part < self->drawing->parts) return;
    buffer_add_text(out, self->drawing->kind < LAYER_LOOT ? "\"/>\n" : "</g>\n");
    self->drawing++;
    self->part = 0;
}

static void free_pen(void *source) {
    figure_free(&((svg_pen *)source)->shown);
    free(source);
}

static bool write_svg(const maze *grid, const export_options *options, const limits *allowed,
                      answer *out, problem *error) {
    sheet paper;
    if (!sheet_of(grid, options, allowed, &paper, error)) {
        figure_free(&paper.shown);
        return false;
    }
    xy page = paper.page;
    buffer_printf(&out->text,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%gmm\" height=\"%gmm\" "
                  "viewBox=\"0 0 %g %g\">\n<title>%s, %u by %u</title>\n"
                  "<rect width=\"%g\" height=\"%g\" fill=\"#ffffff\"/>\n"
                  "<g transform=\"translate(%.3f %.3f) scale(%.7g)\">\n",
                  page.x, page.y, page.x, page.y, options->solution ? "Solved maze" : "Maze",
                  grid->width, grid->height, page.x, page.y, paper.corner.x, paper.corner.y,
                  paper.cell_size);
    svg_pen *self = xmalloc(1, sizeof *self);
    *self = (svg_pen){
        {move, line, arc, close_outline, marker}, paper.shown, .drawing = self->shown.layers};
    uint64_t parts = 0;
    for (unsigned i = 0; i < self->shown.layer_count; i++)
        parts += self->shown.layers[i].parts;
    size_t kept = maze_bytes(grid) + self->shown.best.path_length * sizeof(cell);
    answer_add_list(out, (item_list){parts, write_part, self, free_pen, kept});
    buffer_add_text(&out->text, "</g>\n</svg>\n");
    return true;
}

const codec svg_codec = {
    .name = "svg",
    .title = "an SVG drawing",
    .media_type = "image/svg+xml",
    .extension = "svg",
    .takes = TAKES_PAPER | TAKES_SOLUTION,
    .other_shapes = ANY_SHAPE,
    .stream = write_svg,
};
