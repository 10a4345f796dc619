/* The image that a Tiled export names: a wall, then ground of each cost. */
#include "common/base/memory.h"
#include "common/formats/format.h"
#include "common/formats/palette.h"
#include "common/formats/tiled.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MORTAR = TILE_COUNT };

tile_style format_tile_style(const maze *grid, const export_options *options) {
    (void)grid;
    return (tile_style){.size = options->tile_size ? options->tile_size : USUAL_TILE_SIZE};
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

void format_draw_tileset(tile_style style, buffer *out) {
    colour palette[TILE_COUNT + 1] = {[BLOCKED] = {54, 62, 80}, [MORTAR] = {38, 44, 58}};
    for (unsigned price = 1; price <= MAX_TERRAIN; price++)
        palette[price] = ground_colour(price);
    uint32_t size = style.size, width = TILE_COUNT * size;
    uint8_t *pixels = xmalloc(width, size);
    for (uint32_t y = 0; y < size; y++)
        for (uint32_t x = 0; x < width; x++)
            pixels[y * width + x] = x < size && is_mortar(x, y, size) ? MORTAR : x / size;
    palette_image image = {width, size, pixels, palette, TILE_COUNT + 1};
    palette_image_write(&image, 1, out);
    free(pixels);
}

void format_write_tileset(buffer *out) {
    format_draw_tileset((tile_style){.size = USUAL_TILE_SIZE}, out);
}
