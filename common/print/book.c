/* Lays out the pages: the title, a puzzle to a page, and the answers. Lengths are in millimetres.
 */
#include "common/print/puzzles.h"

#include "common/formats/canvas.h"
#include "common/print/lettering.h"

#include <stdio.h>
#include <string.h>

enum {
    MARGIN = 15,
    HEAD = 32,
    FOOT = 24,
    ANSWER_COLUMNS = 2,
    ANSWER_ROWS = 3,
    ANSWER_LABEL = 7,
    GUTTER = 8
};

static const type_style heading = {8, 0, true}, label = {4, 0, true}, plain = {4, 0.25, false},
                        small_print = {2.8, 0.4, false};

typedef struct {
    book made;
    cairo_t *canvas;
    xy page;
    unsigned page_number;
} press;

static void write_across(press *self, const char *text, type_style style, double y) {
    self->made.watcher->lacked_font |= !letter_centred(
        self->canvas, text, style, (xy){self->page.x / 2, y}, self->page.x - 2 * MARGIN);
}

static void end_page(press *self) {
    char number[16];
    snprintf(number, sizeof number, "\u2013 %u \u2013", ++self->page_number);
    if (self->page_number > 1) write_across(self, number, small_print, self->page.y - 13);
    cairo_show_page(self->canvas);
}

/* In the middle of a box. */
static bool draw_puzzle(press *self, uint32_t index, bool solved, xy corner, xy box) {
    book *made = &self->made;
    spec request = puzzle_spec(made, &made->puzzles[index]);
    uint64_t budget = made->allowed->work; /* it has been paid for once */
    maze *grid = spec_build_maze(&request, &budget, NULL, made->error);
    if (!grid) return false;
    double size = figure_cell_size(grid, box);
    figure shown;
    bool is_drawn =
        figure_of(grid, figure_usual_wall(size) / size, solved, made->allowed, &shown, made->error);
    xy spare = {box.x - shown.extent.x * size, box.y - shown.extent.y * size};
    if (is_drawn)
        canvas_draw(self->canvas, &shown,
                    (xy){corner.x + spare.x / 2, corner.y + (solved ? 0 : spare.y / 2)}, size);
    figure_free(&shown);
    maze_release(grid);
    book_advance(made);
    return is_drawn;
}

static void print_title_page(press *self) {
    const book_options *options = self->made.options;
    char line[SEED_SIZE + 100];
    type_style title = {strlen(options->title) > 60 ? 9 : 16, 0, true};
    write_across(self, options->title, title, self->page.y * 0.25);
    snprintf(line, sizeof line, options->count > 1 ? "%u puzzles that grow harder" : "%u puzzle",
             options->count);
    write_across(self, line, label, self->page.y * 0.68);
    write_across(self, "Find the way from the disc to the square. The solutions are at the back.",
                 plain, self->page.y * 0.68 + 9);
    snprintf(line, sizeof line, "Made with Mazecast from the seed %s",
             self->made.request->recipe.seed);
    text_make_printable(line);
    write_across(self, line, small_print, self->page.y - FOOT);
    end_page(self);
}

static bool print_puzzle_page(press *self, uint32_t index) {
    const puzzle *chosen = &self->made.puzzles[index];
    char line[SEED_SIZE + 100];
    snprintf(line, sizeof line, "Puzzle %u", index + 1);
    write_across(self, line, heading, 12);
    snprintf(line, sizeof line, "Difficulty %u", chosen->difficulty);
    write_across(self, line, plain, 22.5);
    recipe plan = puzzle_spec(&self->made, chosen).recipe;
    snprintf(line, sizeof line, "%s, width %u, height %u, seed %s", shape_names[plan.shape],
             plan.width, plan.height, plan.seed);
    text_make_printable(line);
    if (strlen(line) < 110) write_across(self, line, small_print, self->page.y - 19);
    bool is_drawn = draw_puzzle(self, index, false, (xy){MARGIN, HEAD},
                                (xy){self->page.x - 2 * MARGIN, self->page.y - HEAD - FOOT});
    end_page(self);
    return is_drawn;
}

static bool print_answer(press *self, uint32_t index) {
    uint32_t place = index % (ANSWER_COLUMNS * ANSWER_ROWS), column = place % ANSWER_COLUMNS,
             row = place / ANSWER_COLUMNS;
    if (!place) write_across(self, "Answers", heading, 12);
    xy pitch = {(self->page.x - 2 * MARGIN + GUTTER) / ANSWER_COLUMNS,
                (self->page.y - HEAD - FOOT + 2 * GUTTER) / ANSWER_ROWS};
    xy corner = {MARGIN + column * pitch.x, HEAD - 4 + row * pitch.y};
    xy box = {pitch.x - GUTTER, pitch.y - GUTTER - ANSWER_LABEL};
    char line[32];
    snprintf(line, sizeof line, "Answer %u", index + 1);
    letter_centred(self->canvas, line, label, (xy){corner.x + box.x / 2, corner.y}, box.x);
    bool is_drawn = draw_puzzle(self, index, true, (xy){corner.x, corner.y + ANSWER_LABEL}, box);
    if (place + 1 == ANSWER_COLUMNS * ANSWER_ROWS || index + 1 == self->made.options->count)
        end_page(self);
    return is_drawn;
}

bool book_write(const spec *request, const book_options *options, const limits *allowed,
                book_watcher *watcher, buffer *out, problem *error) {
    if (!request->has_recipe || !request->recipe.generator)
        return problem_set(
            error, PROBLEM_INVALID,
            "a book is made from a recipe; one maze can be exported with format=pdf");
    problem trouble = {0};
    press self = {{request, options, allowed, watcher, allowed->work / 2, .error = &trouble},
                  .page = paper_size(options->paper)};
    bool is_well = book_choose(&self.made);
    if (is_well) {
        self.canvas = canvas_for_pdf(self.page, options->title, out);
        print_title_page(&self);
        for (uint32_t i = 0; i < options->count && is_well; i++)
            is_well = print_puzzle_page(&self, i);
        for (uint32_t i = 0; i < options->count && is_well; i++)
            is_well = print_answer(&self, i);
        is_well &= canvas_finish(self.canvas, &trouble);
    }
    if (!is_well) *error = trouble;
    return is_well;
}
