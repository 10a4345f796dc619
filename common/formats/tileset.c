/* The image that a Tiled export names: a wall, then ground of each cost. */
#include "common/formats/tiled.h"

#include "common/formats/format.h"
#include "common/formats/palette.h"

enum { MORTAR = TILE_COUNT, WIDTH = TILE_COUNT * TILE_PIXELS };

static bool is_mortar(unsigned x, unsigned y) {
    unsigned course = TILE_PIXELS / 2;
    return y % course == course - 1 || x == (y < course ? course / 2 : course + course / 2);
}

void format_write_tileset(buffer *out) {
    colour palette[TILE_COUNT + 1] = {[BLOCKED] = {54, 62, 80}, [MORTAR] = {38, 44, 58}};
    for (unsigned price = 1; price <= MAX_TERRAIN; price++)
        palette[price] = ground_colour(price);
    uint8_t pixels[TILE_PIXELS][WIDTH];
    for (unsigned y = 0; y < TILE_PIXELS; y++)
        for (unsigned x = 0; x < WIDTH; x++)
            pixels[y][x] = x < TILE_PIXELS && is_mortar(x, y) ? MORTAR : x / TILE_PIXELS;
    palette_image image = {WIDTH, TILE_PIXELS, &pixels[0][0], palette, TILE_COUNT + 1};
    palette_image_write(&image, 1, out);
}
