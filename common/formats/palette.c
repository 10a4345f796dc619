#include "common/formats/palette.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

colour ground_colour(unsigned price) {
    unsigned depth = price > 1 ? price + 1 : 0;
    return (colour){246 - 8 * depth, 243 - 12 * depth, 234 - 16 * depth};
}

static void append(png_structp png, png_bytep bytes, size_t size) {
    buffer_add(png_get_io_ptr(png), bytes, size);
}

static void flush_nothing(png_structp png) {
    (void)png;
}

/* The header is valid and the output is memory, so only allocation can fail. With no setjmp
 * libpng then aborts, as xmalloc does. */
void palette_image_write(const palette_image *image, uint32_t scale, buffer *out) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    if (!info) abort();
    png_set_write_fn(png, out, append, flush_nothing);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, image->width * scale, image->height * scale, 4, PNG_COLOR_TYPE_PALETTE,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, image->palette, image->colour_count);
    /* On mazes the higher levels take several times as long, for little gain. */
    png_set_compression_level(png, 3);
    png_write_info(png, info);
    png_set_packing(png);

    uint8_t *row = xmalloc(image->width, scale);
    const uint8_t *pixel = image->pixels;
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++)
            memset(row + (size_t)x * scale, *pixel++, scale);
        for (uint32_t i = 0; i < scale; i++)
            png_write_row(png, row);
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    free(row);
}
