/* A decoded PNG image, a byte a pixel. Private to common/formats. One thread at a time. */
#ifndef COMMON_FORMATS_RASTER_H
#define COMMON_FORMATS_RASTER_H

#include "common/base/limits.h"
#include "common/base/problem.h"
#include "common/formats/palette.h"

/* The colours of an export. All but the wall are light, so other programs see open cells. */
typedef enum { INK_WALL, INK_FLOOR, INK_PATH, INK_START, INK_GOAL, INK_LOOT, INK_COUNT } ink;
extern const colour ink_colours[INK_COUNT];

typedef struct {
    uint32_t width, height;
    uint8_t *pixels; /* INK_WALL if dark, INK_FLOOR if light, or a marker's exact ink. Owned. */
    bool has_markers;
} raster;

/* Checks the size before it decodes. The caller frees `pixels` either way. */
bool raster_decode(const uint8_t *bytes, size_t size, const limits *allowed, raster *image,
                   problem *error);

/* Crops a margin round a framed maze, and makes each cell one pixel. */
void raster_reduce(raster *image);

#endif
