/* Even grids in a sorted picture, found from how much wall each row and column of pixels has.
 * Private to common/formats. Any thread. */
#ifndef COMMON_FORMATS_BANDS_H
#define COMMON_FORMATS_BANDS_H

#include "common/formats/raster.h"

/* The cells along one axis of an area: band i is [edges[i], edges[i + 1]). The caller gives room
 * for an edge at every pixel, and one more. */
typedef struct {
    uint32_t *edges;
    uint32_t count;
} bands;

/* Whether thin lines, dark or light, run between all the cells. */
bool bands_between_lines(const raster *image, rectangle area, bands *across, bands *down);

/* Whether thin walls stand at even distances. Then walls and passages are bands by turns. */
bool bands_of_thin_walls(const raster *image, rectangle area, bands *across, bands *down);

#endif
