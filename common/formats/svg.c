/* A sheet to print. The puzzle and its solution are separate files, so neither hides the other.
 * Only plain shapes and attributes are used, which drawing programs and cutters read alike. */
#include "common/formats/codec.h"
#include "common/formats/palette.h"
#include "common/formats/route.h"

#include <math.h>

/* Millimetres. */
static const double MARGIN = 15, LARGEST_CELL = 25, SMALLEST_CELL = 0.04;
static const struct {
    double short_side, long_side;
} papers[] = {[PAPER_A4] = {210, 297}, [PAPER_LETTER] = {215.9, 279.4}};

/* Inside the drawing a cell is 1 wide. */
typedef struct {
    const maze *grid;
    double page_width, page_height, cell_size; /* millimetres */
    double wall;                               /* cells */
    door entrance, exit;
    buffer *out;
} sheet;

static bool lay_out(sheet *page, const export_options *options, problem *error) {
    const maze *grid = page->grid;
    bool landscape = grid->width > grid->height;
    double short_side = papers[options->paper].short_side;
    double long_side = papers[options->paper].long_side;
    page->page_width = landscape ? long_side : short_side;
    page->page_height = landscape ? short_side : long_side;
    page->cell_size = fmin(LARGEST_CELL, fmin((page->page_width - 2 * MARGIN) / grid->width,
                                              (page->page_height - 2 * MARGIN) / grid->height));
    if (page->cell_size < SMALLEST_CELL)
        return problem_set(error, PROBLEM_INVALID,
                           "a %ux%u maze is too fine for one sheet, whose cells are at least %g mm "
                           "wide; use format=png",
                           grid->width, grid->height, SMALLEST_CELL);
    double thickness = options->wall_thickness, thickest = floor(page->cell_size * 80) / 100;
    if (thickness > thickest)
        return problem_set(error, PROBLEM_INVALID,
                           "wall_thickness can be at most %g mm, as the cells are %.2f mm wide",
                           thickest, page->cell_size);
    page->wall = (thickness > 0 ? thickness : fmin(page->cell_size / 7, 1)) / page->cell_size;
    return true;
}

static void draw_ground(const sheet *page, unsigned terrain) {
    const maze *grid = page->grid;
    colour fill = terrain == BLOCKED ? (colour){0, 0, 0} : ground_colour(terrain);
    bool opened = false;
    for (uint32_t y = 0; y < grid->height; y++) {
        const uint8_t *row = grid->terrain + maze_cell(grid, 0, y);
        for (uint32_t x = 0; x < grid->width; x++) {
            uint32_t first = x;
            while (x < grid->width && row[x] == terrain)
                x++;
            if (x == first) continue;
            if (!opened)
                buffer_printf(page->out, "<path fill=\"#%02x%02x%02x\" d=\"", fill.red, fill.green,
                              fill.blue);
            opened = true;
            buffer_printf(page->out, "M%u %uh%uv1H%uz", first, y, x - first, first);
        }
    }
    if (opened) buffer_add_text(page->out, "\"/>\n");
}

/* Blocked cells are filled, and need no line except the outer edge. */
static bool shows_wall(const sheet *page, cell at, direction side) {
    const maze *grid = page->grid;
    if (!(maze_inner_sides(grid, at) & 1U << side))
        return (at != page->entrance.at || side != page->entrance.side) &&
               (at != page->exit.at || side != page->exit.side);
    return grid->walls[at] & 1U << side && grid->terrain[at] != BLOCKED &&
           grid->terrain[maze_neighbour(grid, at, side)] != BLOCKED;
}

/* Whether there is a wall at some place along one of the grid's lines. */
static bool has_wall(const sheet *page, bool across, uint32_t line, uint32_t along) {
    const maze *grid = page->grid;
    bool is_last = line == (across ? grid->height : grid->width);
    direction side = across ? NORTH : WEST;
    line -= is_last;
    cell at = across ? maze_cell(grid, along, line) : maze_cell(grid, line, along);
    return shows_wall(page, at, is_last ? opposite(side) : side);
}

static void draw_wall_lines(const sheet *page, bool across) {
    uint32_t length = across ? page->grid->width : page->grid->height;
    uint32_t last_line = across ? page->grid->height : page->grid->width;
    for (uint32_t line = 0; line <= last_line; line++) {
        for (uint32_t along = 0; along < length; along++) {
            uint32_t first = along;
            while (along < length && has_wall(page, across, line, along))
                along++;
            if (along > first)
                buffer_printf(page->out, "M%u %u%c%u", across ? first : line, across ? line : first,
                              across ? 'h' : 'v', along - first);
        }
    }
}

static void draw_walls(const sheet *page) {
    buffer_printf(page->out,
                  "<path id=\"walls\" fill=\"none\" stroke=\"#000000\" stroke-width=\"%.6g\" "
                  "stroke-linecap=\"square\" d=\"",
                  page->wall);
    draw_wall_lines(page, true);
    draw_wall_lines(page, false);
    buffer_add_text(page->out, "\"/>\n");
}

static void draw_solution(const sheet *page, const solution *best) {
    buffer_printf(page->out,
                  "<path id=\"solution\" fill=\"none\" stroke=\"#1f6feb\" stroke-width=\"%.3g\" "
                  "stroke-linecap=\"round\" stroke-linejoin=\"round\" d=\"",
                  0.35 * (1 - page->wall));
    const cell *path = best->path;
    for (uint32_t i = 0; i < best->path_length; i++) {
        bool goes_straight =
            i && i + 1 < best->path_length && path[i] - path[i - 1] == path[i + 1] - path[i];
        if (!goes_straight)
            buffer_printf(page->out, "%c%u.5 %u.5", i ? 'L' : 'M', maze_x(page->grid, path[i]),
                          maze_y(page->grid, path[i]));
    }
    buffer_add_text(page->out, "\"/>\n");
}

/* A disc, squares and diamonds, which stay distinct in black and white. */
static void draw_markers(const sheet *page) {
    const maze *grid = page->grid;
    double reach = 0.34 * (1 - page->wall);
    for (uint32_t i = 0; i < grid->loot_count; i++)
        buffer_printf(
            page->out,
            "<path fill=\"#e0409a\" d=\"M%u.5 %u.5m0 %.3fl%.3f %.3f %.3f %.3f %.3f %.3fz\"/>\n",
            maze_x(grid, grid->loot[i]), maze_y(grid, grid->loot[i]), -reach, reach, reach, -reach,
            reach, -reach, -reach);
    for (uint32_t i = 0; i < grid->goal_count; i++)
        buffer_printf(
            page->out,
            "<rect x=\"%.3f\" y=\"%.3f\" width=\"%.3f\" height=\"%.3f\" fill=\"#8250df\"/>\n",
            maze_x(grid, grid->goals[i]) + 0.5 - reach, maze_y(grid, grid->goals[i]) + 0.5 - reach,
            2 * reach, 2 * reach);
    buffer_printf(page->out, "<circle cx=\"%u.5\" cy=\"%u.5\" r=\"%.3f\" fill=\"#1a9850\"/>\n",
                  maze_x(grid, grid->start), maze_y(grid, grid->start), reach);
}

static void draw(const sheet *page, const solution *best) {
    const maze *grid = page->grid;
    double width = page->page_width, height = page->page_height;
    buffer_printf(page->out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%gmm\" height=\"%gmm\" "
                  "viewBox=\"0 0 %g %g\">\n<title>%s, %u by %u</title>\n"
                  "<rect width=\"%g\" height=\"%g\" fill=\"#ffffff\"/>\n"
                  "<g transform=\"translate(%.3f %.3f) scale(%.7g)\">\n",
                  width, height, width, height, best->path_length ? "Solved maze" : "Maze",
                  grid->width, grid->height, width, height,
                  (width - grid->width * page->cell_size) / 2,
                  (height - grid->height * page->cell_size) / 2, page->cell_size);
    for (unsigned price = 2; grid->has_costs && price <= MAX_TERRAIN; price++)
        draw_ground(page, price);
    draw_ground(page, BLOCKED);
    draw_walls(page);
    if (best->path_length) draw_solution(page, best);
    draw_markers(page);
    buffer_add_text(page->out, "</g>\n</svg>\n");
}

static bool write_svg(const maze *grid, const export_options *options, const limits *allowed,
                      buffer *out, problem *error) {
    sheet page = {
        .grid = grid, .entrance = route_entrance(grid), .exit = route_exit(grid), .out = out};
    solution best = {0};
    bool ready = lay_out(&page, options, error) &&
                 (!options->solution || route_solve(grid, allowed, &best, error));
    if (ready) draw(&page, &best);
    solution_free(&best);
    return ready;
}

const codec svg_codec = {
    .name = "svg",
    .title = "an SVG drawing",
    .media_type = "image/svg+xml",
    .extension = "svg",
    .takes = TAKES_PAPER | TAKES_SOLUTION,
    .write = write_svg,
};
