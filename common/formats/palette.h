/* Images of a few colours, written as PNG. Any thread. */
#ifndef COMMON_FORMATS_PALETTE_H
#define COMMON_FORMATS_PALETTE_H

#include "common/base/buffer.h"

#include <png.h>
#include <stdint.h>

typedef png_color colour;

typedef struct {
    uint32_t width, height;
    const uint8_t *pixels; /* indexes into the palette */
    const colour *palette;
    int colour_count; /* at most 16 */
} palette_image;

/* Each pixel becomes a square of side `scale`. */
void palette_image_write(const palette_image *image, uint32_t scale, buffer *out);

/* From pale sand for a cost of 1 to brown for 9. */
colour ground_colour(unsigned price);

#endif
