#include "common/formats/bands.h"

#include "common/base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { THICKEST_WALL = 4 }; /* in pixels, of those that smoothing makes pale */

/* For each line of pixels across one axis, how many are wall. */
typedef struct {
    uint32_t *walls;
    uint32_t count, length; /* of the lines; of each */
} profile;

/* Counts a pixel only once it is the `least_run`th in a run along the line. */
static void find_profiles(const raster *image, rectangle area, uint32_t least_run, profile *columns,
                          profile *rows) {
    *columns = (profile){xcalloc(area.width, sizeof(uint32_t)), area.width, area.height};
    *rows = (profile){xcalloc(area.height, sizeof(uint32_t)), area.height, area.width};
    uint32_t *runs_down = xcalloc(area.width, sizeof *runs_down);
    for (uint32_t y = 0; y < area.height; y++) {
        const uint8_t *row = image->pixels + (size_t)(area.y + y) * image->width + area.x;
        uint32_t run = 0, in_row = 0;
        for (uint32_t x = 0; x < area.width; x++) {
            run = row[x] == INK_WALL ? run + 1 : 0;
            runs_down[x] = run ? runs_down[x] + 1 : 0;
            in_row += run >= least_run;
            columns->walls[x] += runs_down[x] >= least_run;
        }
        rows->walls[y] = in_row;
    }
    free(runs_down);
}

/* Runs of lines that have from `least` to `most` pixels of wall. */
typedef struct {
    uint32_t least, most;
} share;

typedef struct {
    uint32_t first, size;
} stretch;

static bool next_run(const profile *lines, share wanted, stretch *run) {
    uint32_t at = run->first + run->size;
    while (at < lines->count && (lines->walls[at] < wanted.least || lines->walls[at] > wanted.most))
        at++;
    *run = (stretch){at, 0};
    for (; at < lines->count && lines->walls[at] >= wanted.least && lines->walls[at] <= wanted.most;
         at++)
        run->size++;
    return run->size > 0;
}

static double centre_of(stretch run) {
    return run.first + run.size / 2.0;
}

/* Runs whose centres lie on an even grid, though some of its places may have none. */
typedef struct {
    double first, pitch;
    uint32_t steps, runs, least_size, most_size;
} rhythm;

static bool find_rhythm(const profile *lines, share wanted, rhythm *beat) {
    *beat = (rhythm){.least_size = UINT32_MAX};
    double last = 0, shortest = INFINITY;
    for (stretch run = {0}; next_run(lines, wanted, &run); last = centre_of(run)) {
        if (beat->runs++)
            shortest = fmin(shortest, centre_of(run) - last);
        else
            beat->first = centre_of(run);
        beat->least_size = LESSER(beat->least_size, run.size);
        beat->most_size = GREATER(beat->most_size, run.size);
    }
    if (beat->runs < 2) return false;
    double previous = beat->first;
    for (stretch run = {0}; next_run(lines, wanted, &run); previous = centre_of(run))
        beat->steps += (uint32_t)lround((centre_of(run) - previous) / (shortest + 0.5));
    beat->pitch = (last - beat->first) / beat->steps;
    for (stretch run = {0}; next_run(lines, wanted, &run);)
        if (fabs(remainder(centre_of(run) - beat->first, beat->pitch)) > fmin(1.5, beat->pitch / 5))
            return false;
    return true;
}

static bool split_between_lines(const profile *lines, bool are_dark, bands *axis, double *pitch) {
    rhythm cells;
    share of_cell = are_dark ? (share){0, lines->length - 1} : (share){1, lines->length};
    if (!find_rhythm(lines, of_cell, &cells) || cells.least_size < 3 ||
        cells.most_size > cells.least_size + 1 || cells.pitch > cells.most_size * 1.5)
        return false;
    /* Rows of cells in the lines' own ink do not show, so the grid goes on to both edges. */
    double half = cells.least_size / 2.0 - 1,
           first = cells.first - floor((cells.first - half) / cells.pitch) * cells.pitch;
    axis->count = (uint32_t)((lines->count - half - first) / cells.pitch) + 1;
    for (uint32_t i = 0; i <= axis->count; i++)
        axis->edges[i] =
            (uint32_t)fmin(fmax(round(first + (i - 0.5) * cells.pitch), 0), lines->count);
    *pitch = cells.pitch;
    return true;
}

bool bands_between_lines(const raster *image, rectangle area, bands *across, bands *down) {
    profile columns, rows;
    find_profiles(image, area, 1, &columns, &rows);
    bool found = false;
    double wide, tall;
    for (int are_dark = 1; are_dark >= 0 && !found; are_dark--)
        found = split_between_lines(&columns, are_dark, across, &wide) &&
                split_between_lines(&rows, are_dark, down, &tall) && fabs(wide - tall) <= wide / 4;
    free(columns.walls);
    free(rows.walls);
    return found;
}

/* Only a line along the walls has runs that are longer than a wall is thick. */
static bool split_at_walls(const profile *lines, bands *axis) {
    rhythm walls;
    share of_wall = {1, lines->length};
    if (!find_rhythm(lines, of_wall, &walls) || walls.pitch < walls.most_size + 1.5 ||
        walls.first > walls.most_size ||
        walls.first + walls.steps * walls.pitch + walls.most_size < lines->count)
        return false;
    axis->count = 2 * walls.steps + 1;
    for (uint32_t i = 0; i <= axis->count; i++) {
        uint32_t step = i / 2;
        double edge = walls.first + step * walls.pitch + (i % 2 ? 0.5 : -0.5) * walls.most_size;
        axis->edges[i] = (uint32_t)fmin(fmax(round(edge), 0), lines->count);
    }
    return true;
}

/* A wall that the grid has missed would cross the middle of a passage. */
static bool passages_are_clear(const raster *image, rectangle area, const bands *across,
                               const bands *down) {
    for (uint32_t row = 1; row < down->count; row += 2)
        for (uint32_t y = down->edges[row] + 1; y + 1 < down->edges[row + 1]; y++)
            for (uint32_t column = 1; column < across->count; column += 2)
                for (uint32_t x = across->edges[column] + 1; x + 1 < across->edges[column + 1]; x++)
                    if (image->pixels[(size_t)(area.y + y) * image->width + area.x + x] == INK_WALL)
                        return false;
    return true;
}

bool bands_of_thin_walls(const raster *image, rectangle area, bands *across, bands *down) {
    profile columns, rows;
    find_profiles(image, area, THICKEST_WALL + 1, &columns, &rows);
    bool found = split_at_walls(&columns, across) && split_at_walls(&rows, down) &&
                 passages_are_clear(image, area, across, down);
    free(columns.walls);
    free(rows.walls);
    return found;
}
