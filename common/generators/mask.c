/* A mask is asked about places from (-1, -1) at its top left to (1, 1). A cell is inside if its
 * centre is. */
#include "common/generators/mask.h"

#include "common/base/memory.h"
#include "common/generators/bridges.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const mask_names[] = {"disc", "ring", "diamond", "heart", "star", NULL};
const char *const mask_part_names[] = {"auto", "light", "dark", NULL};

static bool in_disc(xy at) {
    return at.x * at.x + at.y * at.y <= 1;
}

static bool in_ring(xy at) {
    return in_disc(at) && !in_disc((xy){at.x / 0.45, at.y / 0.45});
}

static bool in_diamond(xy at) {
    return fabs(at.x) + fabs(at.y) <= 1 + 1e-9;
}

/* Two round lobes, and the lines that touch them from the tip. */
static bool in_heart(xy at) {
    double x = fabs(at.x), y = at.y;
    if (y > -0.127) return x <= 0.785 * (1 - y) + 0.02;
    return in_disc((xy){(x - 0.46) / 0.54, (y + 0.46) / 0.54}) || (x < 0.46 && y > -0.46);
}

/* Of the five lines that draw a star, a place in it is beyond at most one. */
static bool in_star(xy at) {
    static const xy tips[] = {
        {0, -1}, {0.951, -0.309}, {0.588, 0.809}, {-0.588, 0.809}, {-0.951, -0.309}};
    double x = 0.88 * at.x, y = 0.84 * at.y - 0.09;
    int beyond = 0;
    for (size_t i = 0; i < COUNT_OF(tips); i++)
        beyond += x * tips[i].x + y * tips[i].y > 0.309;
    return beyond <= 1;
}

static bool (*const figures[])(xy at) = {in_disc, in_ring, in_diamond, in_heart, in_star};

static size_t figure_number(const char *name) {
    size_t number = 0;
    while (mask_names[number] && strcmp(mask_names[number], name) != 0)
        number++;
    return number;
}

bool is_mask_name(const char *name) {
    return mask_names[figure_number(name)];
}

typedef struct {
    size_t figure;         /* used if there are no pixels */
    const uint8_t *pixels; /* BLOCKED is dark */
    uint32_t width, height;
    bool dark_is_inside;
} sampler;

static bool is_inside(const sampler *source, xy at) {
    if (fabs(at.x) >= 1 || fabs(at.y) >= 1) return false;
    if (!source->pixels) return figures[source->figure](at);
    size_t x = LESSER((size_t)((at.x + 1) / 2 * source->width), source->width - 1);
    size_t y = LESSER((size_t)((at.y + 1) / 2 * source->height), source->height - 1);
    return (source->pixels[y * source->width + x] == BLOCKED) == source->dark_is_inside;
}

/* Whether the picture is a figure on a light ground, as most silhouettes are. */
static bool has_light_ground(const sampler *source) {
    size_t width = source->width, height = source->height, light = 0;
    const uint8_t *top = source->pixels, *bottom = top + (height - 1) * width;
    for (size_t x = 0; x < width; x++)
        light += (top[x] != BLOCKED) + (bottom[x] != BLOCKED);
    for (size_t y = 0; y < height; y++)
        light += (top[y * width] != BLOCKED) + (top[y * width + width - 1] != BLOCKED);
    return light > width + height;
}

/* A picture of a maze that is not one of squares, with a pixel to each unit of its drawing. */
static uint8_t *paint(const maze *stencil, sampler *source) {
    xy extent = stencil->shape->extent(maze_lattice(stencil));
    source->width = (uint32_t)ceil(extent.x);
    source->height = (uint32_t)ceil(extent.y);
    uint8_t *pixels = xcalloc(source->width + 1, source->height + 1);
    for (cell at = 0; at < stencil->cell_count; at++) {
        if (stencil->terrain[at] == BLOCKED) continue;
        xy centre = maze_centre(stencil, at);
        for (int corner = 0; corner < 4; corner++)
            pixels[(size_t)(centre.y + (corner & 2 ? 0.49 : -0.49)) * source->width +
                   (size_t)(centre.x + (corner & 1 ? 0.49 : -0.49))] = 1;
    }
    return pixels;
}

/* How far from the middle the mask reaches, and at least 1. */
static double reach_of(const sampler *source) {
    enum { SAMPLES = 100 };
    double furthest = 1;
    for (int y = 1 - SAMPLES; y < SAMPLES; y += 2) {
        for (int x = 1 - SAMPLES; x < SAMPLES; x += 2) {
            xy at = {(double)x / SAMPLES, (double)y / SAMPLES};
            if (is_inside(source, at)) furthest = GREATER(furthest, at.x * at.x + at.y * at.y);
        }
    }
    return sqrt(furthest);
}

/* Returns whether any cell is inside. */
static bool sample(const sampler *source, const maze *whole, bool *inside) {
    xy extent = whole->shape->extent(maze_lattice(whole));
    double scale = whole->shape == &circle_tiling ? reach_of(source) : 1;
    for (cell at = 0; at < whole->cell_count; at++) {
        if (maze_is_absent(whole, at)) continue;
        xy centre = maze_centre(whole, at);
        inside[at] = is_inside(source, (xy){(2 * centre.x / extent.x - 1) * scale,
                                            (2 * centre.y / extent.y - 1) * scale});
    }
    return memchr(inside, true, whole->cell_count);
}

static bool find_inside(const mask *outline, const maze *whole, bool *inside) {
    const maze *stencil = outline->stencil;
    if (!stencil)
        return sample(&(sampler){.figure = figure_number(outline->figure)}, whole, inside);
    sampler source = {.width = stencil->width, .height = stencil->height};
    uint8_t *painted = maze_is_square(stencil) ? NULL : paint(stencil, &source);
    source.pixels = painted ? painted : stencil->terrain;
    bool is_picture = maze_is_rectangle(stencil) && !stencil->has_thin_walls;
    source.dark_is_inside = outline->inside == INSIDE_AUTO ? is_picture && has_light_ground(&source)
                                                           : outline->inside == INSIDE_DARK;
    bool any = sample(&source, whole, inside);
    free(painted);
    return any;
}

maze *mask_cut(const mask *outline, lattice cells, problem *error) {
    if (!outline->stencil && !is_mask_name(outline->figure)) {
        problem_set(error, PROBLEM_NOT_FOUND, "mask: there is no maze \"%.60s\" here",
                    outline->figure);
        return NULL;
    }
    maze *whole = maze_new_on(cells, NULL), *cut = NULL;
    bool *flags = xcalloc(whole->cell_count, sizeof *flags);
    if (find_inside(outline, whole, flags)) {
        bridge_pieces(whole, flags);
        for (cell at = 0; at < whole->cell_count; at++)
            flags[at] = !flags[at];
        cut = maze_new_on(cells, flags);
    } else {
        problem_set(error, PROBLEM_INVALID,
                    "mask is empty: at %u by %u no cell lies inside it; give a mask with a figure "
                    "in it, a larger size, or the other mask_inside",
                    cells.width, cells.height);
    }
    free(flags);
    maze_release(whole);
    return cut;
}
