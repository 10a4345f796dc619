/* A decoded PNG image, a byte a pixel. Private to common/formats. One thread at a time. */
#ifndef COMMON_FORMATS_RASTER_H
#define COMMON_FORMATS_RASTER_H

#include "common/base/limits.h"
#include "common/base/problem.h"
#include "common/formats/palette.h"
#include "common/maze/maze.h"

/* The colours of an export. All but the wall are light, so other programs see open cells. */
typedef enum { INK_WALL, INK_FLOOR, INK_PATH, INK_START, INK_GOAL, INK_LOOT, INK_COUNT } ink;
extern const colour ink_colours[INK_COUNT];

/* Plain colours that people mark the ends with. */
typedef enum { HUE_GREEN, HUE_RED, HUE_BLUE, HUE_COUNT } hue;

/* A decoded pixel is a shade up to WHITE, which is odd if it has a tint; or one of these plus the
 * exact ink of a marker, or plus a hue. */
enum {
    WHITE = 244,
    EXACT_INK = WHITE + 1,
    PLAIN_HUE = EXACT_INK + INK_COUNT,
    CLEAR_PIXEL = PLAIN_HUE + HUE_COUNT
};

typedef struct {
    bool is_there;
    point centre; /* in pixels, and once the image is reduced, in cells */
} colour_spot;

typedef struct {
    uint32_t width, height;
    uint8_t *pixels; /* owned */

    /* Set by raster_sort, which makes each pixel INK_WALL, INK_FLOOR or a marker's exact ink. */
    bool has_markers;
    bool has_pale_walls; /* thin grey lines, which are lighter than halfway */
    bool was_framed;
    rectangle area; /* inside any frame */
    colour_spot spots[HUE_COUNT];

    /* Set by raster_reduce. */
    bool has_grid_lines;
    uint32_t cell_pixels; /* from one cell to the next; 0 where walls and passages differ */
} raster;

/* Checks the size before it decodes. A transparent pixel is white, or with `marks_clear`
 * CLEAR_PIXEL. The caller frees `pixels` either way. */
bool raster_decode(const uint8_t *bytes, size_t size, bool marks_clear, const limits *allowed,
                   raster *image, problem *error);

void raster_sort(raster *image, bool invert);

/* For a mask: by shade alone, or where some pixels are clear, all the others are dark. */
void raster_sort_outline(raster *image);

/* Crops a margin round a framed maze, and makes each cell one pixel. Fails if it has pale walls
 * that lie on no even grid. */
bool raster_reduce(raster *image);

/* Whether the edge of this part of a sorted image is mostly wall, and there is floor inside. */
bool raster_is_walled(const raster *image, rectangle area);

#endif
