/* Tells walls from floor in a decoded picture, and finds its frame and its coloured ends. */
#include "common/base/memory.h"
#include "common/formats/raster.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_CONTRAST = 48, SAME_SHADE = 12, PALE = INK_COUNT /* while sorting */ };

static const uint8_t hue_shades[HUE_COUNT] = {[HUE_GREEN] = 127, [HUE_RED] = 73, [HUE_BLUE] = 35};

typedef struct {
    size_t of[256];
} histogram;

typedef struct {
    unsigned darkest, middle, lightest;
    bool hues_are_marks; /* rather than the colour of the walls or of the floor */
} tones;

static uint8_t *pixel_at(const raster *image, size_t x, size_t y) {
    return image->pixels + y * image->width + x;
}

static histogram histogram_of(const raster *image, rectangle area) {
    histogram counts = {0};
    for (size_t y = area.y; y < area.y + area.height; y++)
        for (const uint8_t *at = pixel_at(image, area.x, y), *end = at + area.width; at < end; at++)
            counts.of[*at]++;
    return counts;
}

/* Dark and light part halfway between the image's own extremes, so that grey walls count. */
static tones split(const histogram *counts, bool adapts) {
    tones found = {.darkest = WHITE};
    for (unsigned shade = 0; shade <= WHITE; shade++) {
        if (!counts->of[shade]) continue;
        found.darkest = LESSER(found.darkest, shade);
        found.lightest = shade;
    }
    adapts &= found.lightest >= found.darkest + LEAST_CONTRAST;
    found.middle = adapts ? (found.darkest + found.lightest) / 2 : WHITE / 2;
    return found;
}

static tones tones_of(histogram counts, bool has_markers) {
    tones found = split(&counts, !has_markers);
    size_t dark = 0, light = 0, coloured = 0;
    for (unsigned shade = 0; shade <= WHITE; shade++)
        *(shade > found.middle ? &light : &dark) += counts.of[shade];
    for (hue each = 0; each < HUE_COUNT; each++) {
        coloured += counts.of[PLAIN_HUE + each];
        counts.of[hue_shades[each]] += counts.of[PLAIN_HUE + each];
    }
    found.hues_are_marks = coloured < dark && light * 4 > coloured;
    return found.hues_are_marks ? found : split(&counts, !has_markers);
}

/* The shade of a side of the area, or -1 if it has several. */
static int shade_of_side(const raster *image, rectangle area, direction side) {
    const uint8_t *first = pixel_at(image, area.x + (side == EAST ? area.width - 1 : 0),
                                    area.y + (side == SOUTH ? area.height - 1 : 0));
    bool is_level = side == NORTH || side == SOUTH;
    for (size_t i = 1; i < (is_level ? area.width : area.height); i++)
        if (abs(first[i * (is_level ? 1 : image->width)] - *first) > SAME_SHADE) return -1;
    return *first;
}

static rectangle without_side(rectangle area, direction side) {
    area.x += side == WEST;
    area.y += side == NORTH;
    area.width -= side == EAST || side == WEST;
    area.height -= side == NORTH || side == SOUTH;
    return area;
}

static bool is_ink_of_walls(int shade, tones shades) {
    return (unsigned)shade <= shades.darkest + SAME_SHADE;
}

/* Takes even lines off the sides, while they are the ink of the walls or while they are not.
 * Returns the least number that any side lost; `dark` learns whether one was dark. */
static uint32_t peel(const raster *image, rectangle *area, tones shades, bool of_walls,
                     bool *dark) {
    uint32_t lost[4] = {0};
    /* A side may be even only once its neighbours are gone. */
    for (unsigned turn = 0; turn < 3 * 4; turn++) {
        direction side = turn % 4;
        while (LESSER(area->width, area->height) > 3) {
            int shade = shade_of_side(image, *area, side);
            if (shade < 0 || is_ink_of_walls(shade, shades) != of_walls) break;
            *area = without_side(*area, side);
            *dark |= (unsigned)shade <= shades.middle;
            lost[side]++;
        }
    }
    return LESSER(LESSER(lost[0], lost[1]), LESSER(lost[2], lost[3]));
}

/* What is inside a screenshot's frame. One in the walls' own ink needs a margin inside it, and of
 * another thickness, or it would be a wall with a passage. */
static bool find_inside_frame(const raster *image, tones shades, rectangle *area) {
    bool dark = false;
    *area = (rectangle){0, 0, image->width, image->height};
    peel(image, area, shades, false, &dark);
    rectangle inner = *area;
    bool ignored = false;
    uint32_t frame = peel(image, &inner, shades, true, &ignored);
    uint32_t margin = frame ? peel(image, &inner, shades, false, &ignored) : 0;
    if (!margin || margin == frame) return dark;
    *area = inner;
    return true;
}

/* A colour marks an end if it is one small patch. */
static colour_spot find_spot(const raster *image, hue which, size_t count) {
    uint32_t left = UINT32_MAX, right = 0, top = UINT32_MAX, bottom = 0;
    for (uint32_t y = 0; y < image->height; y++) {
        const uint8_t *row = pixel_at(image, 0, y);
        const uint8_t *first = memchr(row, PLAIN_HUE + which, image->width);
        if (!first) continue;
        left = LESSER(left, (uint32_t)(first - row));
        right =
            GREATER(right, (uint32_t)((const uint8_t *)memrchr(row, *first, image->width) - row));
        top = LESSER(top, y);
        bottom = y;
    }
    uint64_t width = right - left + 1, height = bottom - top + 1;
    bool is_patch =
        width * height <= count * 4 && width * 2 <= image->width && height * 2 <= image->height;
    return (colour_spot){is_patch, {(left + right) / 2, (top + bottom) / 2}};
}

/* Runs of up to three pale pixels with floor at both ends, across or down. */
static size_t count_pale_lines(const raster *image) {
    size_t count = 0, size = (size_t)image->width * image->height;
    for (const uint8_t *at = image->pixels;
         (at = memchr(at, PALE, size - (size_t)(at - image->pixels))); at++) {
        size_t place = (size_t)(at - image->pixels), strides[] = {1, image->width};
        for (size_t i = 0; i < COUNT_OF(strides); i++) {
            size_t stride = strides[i], length = 1;
            if (place < stride || place + 3 * stride >= size || *(at - stride) != INK_FLOOR)
                continue;
            while (length < 3 && at[length * stride] == PALE)
                length++;
            count += at[length * stride] == INK_FLOOR;
        }
    }
    return count;
}

/* How many pale lines JPEG may have added. Among thick walls, none is thin enough to fade. */
static size_t likely_noise(const raster *image) {
    enum { THICK_RUN = 8 };
    size_t dark = 0, runs = 0;
    for (size_t i = 1; i < (size_t)image->width * image->height; i++) {
        dark += image->pixels[i] == INK_WALL;
        runs += image->pixels[i] == INK_WALL && image->pixels[i - 1] != INK_WALL;
    }
    return dark > runs * THICK_RUN ? dark / 50 : 2 + (image->width + image->height) / 200;
}

static void recolour(raster *image, const uint8_t inks[256]) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        image->pixels[i] = inks[image->pixels[i]];
}

static void sort_pixels(raster *image, tones shades) {
    uint8_t inks[256] = {0};
    unsigned palest =
        shades.lightest - (shades.lightest - LESSER(shades.middle, shades.lightest)) / 4;
    for (unsigned shade = shades.middle + 1; shade <= WHITE; shade++)
        inks[shade] = shade < palest && shade % 2 == 0 && !image->has_markers ? PALE : INK_FLOOR;
    for (ink marker = INK_START; marker < INK_COUNT; marker++)
        inks[EXACT_INK + marker] = (uint8_t)marker;
    for (hue each = 0; each < HUE_COUNT; each++)
        inks[PLAIN_HUE + each] = shades.hues_are_marks ? INK_FLOOR : inks[hue_shades[each]];
    recolour(image, inks);
    if (!memchr(image->pixels, PALE, (size_t)image->width * image->height)) return;

    image->has_pale_walls = count_pale_lines(image) > likely_noise(image);
    recolour(image,
             (const uint8_t[256]){
                 [INK_FLOOR] = INK_FLOOR, [PALE] = image->has_pale_walls ? INK_WALL : INK_FLOOR});
}

static void invert_shades(raster *image) {
    uint8_t opposites[256];
    for (unsigned value = 0; value < COUNT_OF(opposites); value++)
        opposites[value] = (uint8_t)(value > WHITE ? value : WHITE - value);
    recolour(image, opposites);
}

/* An export has few colours. In a JPEG copy of one, a few pixels match by chance. */
static bool settle_markers(raster *image, histogram *counts) {
    enum { MOST_COLOURS = 8, MARKER_SHADE = 165 };
    size_t colours = 0, marked = 0;
    uint8_t values[256];
    for (unsigned value = 0; value < COUNT_OF(values); value++) {
        bool is_marker = value >= EXACT_INK && value < PLAIN_HUE;
        colours += counts->of[value] > 0;
        marked += is_marker ? counts->of[value] : 0;
        values[value] = is_marker ? MARKER_SHADE : (uint8_t)value;
    }
    if (!marked || colours <= MOST_COLOURS) return marked > 0;
    recolour(image, values);
    counts->of[MARKER_SHADE] += marked;
    return false;
}

void raster_sort(raster *image, bool invert) {
    if (invert) invert_shades(image);
    rectangle whole = {0, 0, image->width, image->height}, inside;
    histogram counts = histogram_of(image, whole);
    image->has_markers = settle_markers(image, &counts);
    tones shades = tones_of(counts, image->has_markers);
    bool has_frame = !image->has_markers && find_inside_frame(image, shades, &inside);
    for (hue each = 0; shades.hues_are_marks && each < HUE_COUNT; each++)
        if (counts.of[PLAIN_HUE + each])
            image->spots[each] = find_spot(image, each, counts.of[PLAIN_HUE + each]);
    sort_pixels(image, shades);
    image->was_framed = has_frame && raster_is_walled(image, inside);
    image->area = image->was_framed ? inside : whole;
}

void raster_sort_outline(raster *image) {
    uint8_t inks[256];
    if (memchr(image->pixels, CLEAR_PIXEL, (size_t)image->width * image->height)) {
        recolour(image, (const uint8_t[256]){[CLEAR_PIXEL] = INK_FLOOR});
        return;
    }
    for (unsigned value = 0; value < COUNT_OF(inks); value++)
        inks[value] = (uint8_t)LESSER(value, WHITE);
    memcpy(inks + PLAIN_HUE, hue_shades, HUE_COUNT);
    recolour(image, inks);
    histogram counts = histogram_of(image, (rectangle){0, 0, image->width, image->height});
    tones shades = split(&counts, true);
    for (unsigned shade = 0; shade <= WHITE; shade++)
        inks[shade] = shade > shades.middle ? INK_FLOOR : INK_WALL;
    recolour(image, inks);
}
