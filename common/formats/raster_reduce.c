/* Finds the cells in a picture whose cells are several pixels wide. */
#include "common/base/memory.h"
#include "common/formats/bands.h"
#include "common/formats/lines.h"
#include "common/formats/raster.h"
#include "common/maze/maze.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SPECKS = 4 };

static size_t count_dark(const uint8_t *first, size_t count, size_t stride) {
    size_t dark = 0;
    for (size_t i = 0; i < count; i++)
        dark += first[i * stride] == INK_WALL;
    return dark;
}

bool raster_is_walled(const raster *image, rectangle frame) {
    size_t stride = image->width, around = 2 * ((size_t)frame.width + frame.height);
    const uint8_t *corner = image->pixels + frame.y * stride + frame.x;
    size_t dark = count_dark(corner, frame.width, 1) + count_dark(corner, frame.height, stride) +
                  count_dark(corner + (frame.height - 1) * stride, frame.width, 1) +
                  count_dark(corner + frame.width - 1, frame.height, stride);
    bool is_hollow = false;
    for (size_t y = 0; y < frame.height && !is_hollow; y++)
        is_hollow = memchr(corner + y * stride, INK_FLOOR, frame.width) != NULL;
    return is_hollow && dark * 4 >= around * 3;
}

/* The whole image, unless it is a mostly solid frame with light all round it. */
static rectangle find_frame(const raster *image) {
    rectangle whole = {0, 0, image->width, image->height};
    uint32_t left = image->width, right = 0, top = image->height, bottom = 0;
    for (uint32_t y = 0; y < image->height; y++) {
        const uint8_t *row = image->pixels + (size_t)y * image->width;
        const uint8_t *first = memchr(row, INK_WALL, image->width);
        if (!first) continue;
        const uint8_t *last = row + image->width - 1;
        while (*last != INK_WALL)
            last--;
        left = LESSER(left, (uint32_t)(first - row));
        right = GREATER(right, (uint32_t)(last - row));
        top = LESSER(top, y);
        bottom = y;
    }
    if (left >= right || top >= bottom || !left || !top || right + 1 == image->width ||
        bottom + 1 == image->height)
        return whole;
    rectangle frame = {left, top, right - left + 1, bottom - top + 1};
    return raster_is_walled(image, frame) ? frame : whole;
}

static size_t count_differences(const uint8_t *a, const uint8_t *b, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += a[i] != b[i];
    return count;
}

/* Runs of rows, and of columns, that differ from the one before in at most `specks` pixels. */
static void find_bands(const raster *image, rectangle area, size_t specks, bands *across,
                       bands *down) {
    uint32_t *changes = xcalloc(area.width, sizeof *changes);
    across->count = down->count = 0;
    for (uint32_t y = 0; y < area.height; y++) {
        const uint8_t *row = image->pixels + (size_t)(area.y + y) * image->width + area.x;
        size_t differences = y ? count_differences(row, row - image->width, area.width) : SIZE_MAX;
        if (differences > specks) down->edges[down->count++] = y;
        for (uint32_t x = 1; (differences || specks) && x < area.width; x++)
            changes[x] += row[x] != row[x - 1];
    }
    for (uint32_t x = 0; x < area.width; x++)
        if (!x || changes[x] > specks) across->edges[across->count++] = x;
    across->edges[across->count] = area.width;
    down->edges[down->count] = area.height;
    free(changes);
}

/* Whether walls of one thickness alternate with passages of another. Resizing an image leaves
 * either a pixel out. */
static bool alternates(const bands *axis) {
    uint32_t least[2] = {UINT32_MAX, UINT32_MAX}, most[2] = {0, 0};
    for (uint32_t i = 0; i < axis->count; i++) {
        uint32_t size = axis->edges[i + 1] - axis->edges[i];
        least[i % 2] = LESSER(least[i % 2], size);
        most[i % 2] = GREATER(most[i % 2], size);
    }
    uint32_t slack = least[1] >= 3;
    return axis->count >= 5 && least[1] >= 2 && most[0] <= most[1] + slack &&
           most[0] - least[0] <= slack && most[1] - least[1] <= slack;
}

static uint32_t common_divisor(const bands *axis, uint32_t divisor) {
    for (uint32_t i = 1; i <= axis->count; i++)
        divisor = greatest_divisor(divisor, axis->edges[i]);
    return divisor;
}

static void split_evenly(bands *axis, uint32_t size) {
    uint32_t length = axis->edges[axis->count];
    for (axis->count = 0; axis->count * size < length; axis->count++)
        axis->edges[axis->count] = axis->count * size;
    axis->edges[axis->count] = length;
}

static uint32_t band_at(const bands *axis, uint32_t origin, uint32_t pixel) {
    uint32_t band = 0;
    while (band + 1 < axis->count && origin + axis->edges[band + 1] <= pixel)
        band++;
    return band;
}

static uint32_t middle_of(const bands *axis, uint32_t band) {
    return (axis->edges[band] + axis->edges[band + 1]) / 2;
}

/* Narrows the area to its longest run of rows, or of columns, that have some of this ink. */
static void keep_longest_run(const raster *image, rectangle *area, bool of_rows, bool of_walls) {
    const uint8_t *corner = image->pixels + (size_t)area->y * image->width + area->x;
    uint32_t *first = of_rows ? &area->y : &area->x,
             *count = of_rows ? &area->height : &area->width;
    uint32_t length = of_rows ? area->width : area->height, run = 0, longest = 0, end = 0;
    for (size_t i = 0; i < *count; i++) {
        size_t dark = of_rows ? count_dark(corner + i * image->width, length, 1)
                              : count_dark(corner + i, length, image->width);
        run = (of_walls ? dark > 0 : dark < length) ? run + 1 : 0;
        if (run <= longest) continue;
        longest = run;
        end = (uint32_t)i + 1;
    }
    if (!longest) return;
    *first += end - longest;
    *count = longest;
}

/* The largest drawing on the largest sheet, away from titles and from a window round it. */
static bool find_drawing(const raster *image, rectangle *area) {
    enum { SMALLEST = 16 };
    rectangle drawing = {0, 0, image->width, image->height}, sheet;
    for (int of_walls = 0; of_walls < 2; of_walls++) {
        sheet = drawing;
        keep_longest_run(image, &drawing, true, of_walls);
        keep_longest_run(image, &drawing, false, of_walls);
    }
    bool has_margin = drawing.x >= sheet.x + 2 && drawing.y >= sheet.y + 2 &&
                      drawing.x + drawing.width + 2 <= sheet.x + sheet.width &&
                      drawing.y + drawing.height + 2 <= sheet.y + sheet.height;
    if (!has_margin || LESSER(drawing.width, drawing.height) < SMALLEST ||
        (uint64_t)drawing.width * drawing.height * 8 < (uint64_t)sheet.width * sheet.height ||
        !raster_is_walled(image, drawing))
        return false;
    *area = drawing;
    return true;
}

/* A pale wall wanders, so it counts anywhere across its band. */
static uint8_t ink_of_cell(const raster *image, const uint8_t *corner, const bands *across,
                           const bands *down, point at) {
    size_t stride = image->width, x = middle_of(across, at.x), y = middle_of(down, at.y);
    if (!image->has_pale_walls || (at.x % 2 && at.y % 2)) return corner[y * stride + x];
    uint32_t left = across->edges[at.x], top = down->edges[at.y];
    size_t level = count_dark(corner + y * stride + left, across->edges[at.x + 1] - left, 1);
    size_t upright = count_dark(corner + top * stride + x, down->edges[at.y + 1] - top, stride);
    return (at.x % 2 ? 0 : level) + (at.y % 2 ? 0 : upright) ? INK_WALL : INK_FLOOR;
}

static void keep_cells(raster *image, rectangle area, const bands *across, const bands *down) {
    const uint8_t *corner = image->pixels + (size_t)area.y * image->width + area.x;
    uint8_t *cells = xmalloc(across->count, down->count);
    for (uint32_t y = 0; y < down->count; y++)
        for (uint32_t x = 0; x < across->count; x++)
            cells[(size_t)y * across->count + x] =
                ink_of_cell(image, corner, across, down, (point){x, y});
    for (colour_spot *spot = image->spots; spot < image->spots + HUE_COUNT; spot++)
        spot->centre =
            (point){band_at(across, area.x, spot->centre.x), band_at(down, area.y, spot->centre.y)};
    free(image->pixels);
    image->pixels = cells;
    image->width = across->count;
    image->height = down->count;
}

static void find_cells(raster *image, rectangle area, bands *across, bands *down) {
    find_bands(image, area, 0, across, down);
    if (!image->has_markers && alternates(across) && alternates(down)) return;
    bool is_blank = across->count == 1 && down->count == 1 && !image->has_markers;
    image->cell_pixels = is_blank ? 1 : common_divisor(down, common_divisor(across, 0));
    /* JPEG leaves specks, which are far smaller than a passage. */
    if (image->cell_pixels == 1 && !image->has_markers) {
        find_bands(image, area, MOST_SPECKS, across, down);
        if (alternates(across) && alternates(down) &&
            across->edges[2] - across->edges[1] >= 2 * MOST_SPECKS &&
            across->edges[1] > MOST_SPECKS) {
            image->cell_pixels = 0;
            return;
        }
    }
    split_evenly(across, image->cell_pixels);
    split_evenly(down, image->cell_pixels);
}

static bool reduce_area(raster *image, rectangle area) {
    bands across = {xcalloc(area.width + 1, sizeof(uint32_t)), 0};
    bands down = {xcalloc(area.height + 1, sizeof(uint32_t)), 0};
    image->cell_pixels = 0;
    image->has_grid_lines = !image->has_markers && bands_between_lines(image, area, &across, &down);
    if (!image->has_grid_lines) find_cells(image, area, &across, &down);
    bool is_unclear = image->cell_pixels == 1 && !image->has_markers, found = true;
    rectangle drawing;
    if (is_unclear && !image->was_framed && find_drawing(image, &drawing) &&
        drawing.height < area.height) {
        image->was_framed = true;
        area = drawing;
        image->cell_pixels = 0;
        find_cells(image, area, &across, &down);
        is_unclear = image->cell_pixels == 1;
    }
    image->has_pale_walls &= is_unclear && raster_is_walled(image, area);
    if (image->has_pale_walls) {
        image->cell_pixels = 0;
        found = bands_of_thin_walls(image, area, &across, &down);
    }
    if (found) keep_cells(image, area, &across, &down);
    free(across.edges);
    free(down.edges);
    return found;
}

bool raster_reduce(raster *image) {
    /* Markers mean an export, whose cells are equal squares that fill the image. */
    return reduce_area(image,
                       image->has_markers || image->was_framed ? image->area : find_frame(image));
}
