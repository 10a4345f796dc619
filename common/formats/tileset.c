/* The image that a Tiled export names: a wall, then ground of each cost. */
#include "common/base/memory.h"
#include "common/formats/format.h"
#include "common/formats/palette.h"
#include "common/formats/tiled.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MORTAR = TILE_COUNT, CLEAR, SHADE_COUNT };

tile_style format_tile_style(const maze *grid, const export_options *options) {

    return (tile_style){options->tile_size ? options->tile_size : USUAL_TILE_SIZE,
                        !maze_is_square(grid)};
}

void format_tileset_name(tile_style style, char name[TILESET_NAME_SIZE]) {
    char size[16] = "";
    if (style.size != USUAL_TILE_SIZE) snprintf(size, sizeof size, "-%u", style.size);
    snprintf(name, TILESET_NAME_SIZE, "mazecast-tiles%s%s.png", style.is_hex ? "-hex" : "", size);
}

bool format_tileset_named(const char *name, tile_style *style) {
    const char *digits = strpbrk(name, "0123456789");
    unsigned long size = digits ? strtoul(digits, NULL, 10) : USUAL_TILE_SIZE;
    if (size < MIN_TILE_SIZE || size > MAX_TILE_SIZE) return false;
    *style = (tile_style){(uint32_t)size, strstr(name, "-hex") != NULL};
    char proper[TILESET_NAME_SIZE];
    format_tileset_name(*style, proper);
    return strcmp(name, proper) == 0;
}

static bool is_mortar(uint32_t x, uint32_t y, uint32_t size) {
    uint32_t course = size / 2;
    return y == course - 1 || y == size - 1 || x == (y < course ? course / 2 : course + course / 2);
}

/* A pixel on a sloping side belongs to both tiles, so that no seam shows. */
static bool is_in_tile(uint32_t x, uint32_t y, tile_style style) {
    tile_measures tile = tile_measures_of(style);
    uint32_t cap = tile.height - tile.row_pitch;
    uint32_t across = LESSER(x, style.size - 1 - x) + 1, down = LESSER(y, tile.height - 1 - y) + 1;
    return 2 * across * cap + down * style.size > cap * style.size;
}

void format_draw_tileset(tile_style style, buffer *out) {
    uint8_t palette[SHADE_COUNT][4] = {[BLOCKED] = {54, 62, 80, 255}, [MORTAR] = {38, 44, 58, 255}};
    for (unsigned price = 1; price <= MAX_TERRAIN; price++) {
        colour ground = ground_colour(price);
        memcpy(palette[price], (uint8_t[]){ground.red, ground.green, ground.blue, 255}, 4);
    }
    uint32_t size = style.size, width = TILE_COUNT * size, height = tile_measures_of(style).height;
    uint8_t *pixels = xmalloc(width, height);
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            uint8_t shade = x < size && !style.is_hex && is_mortar(x, y, size) ? MORTAR : x / size;
            pixels[y * width + x] = is_in_tile(x % size, y, style) ? shade : CLEAR;
        }
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = width,
                       .height = height,
                       .format = PNG_FORMAT_RGBA_COLORMAP,
                       .flags = PNG_IMAGE_FLAG_FAST,
                       .colormap_entries = SHADE_COUNT};
    png_alloc_size_t bytes = PNG_IMAGE_PNG_SIZE_MAX(image);
    if (!png_image_write_to_memory(&image, buffer_reserve(out, bytes), &bytes, 0, pixels, 0,
                                   palette))
        out_of_memory();
    out->size += bytes;
    free(pixels);
}
