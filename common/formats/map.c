/* Moving AI benchmark maps. Water is open, but walled off from the ground. */
#include "common/base/memory.h"
#include "common/formats/blocks.h"
#include "common/formats/codec.h"

#include <ctype.h>
#include <stdlib.h>

typedef enum { UNKNOWN, GROUND, WATER, SOLID } surface;

static surface surface_of(char character) {
    int upper = toupper((unsigned char)character);
    if (upper == '.' || upper == 'G' || upper == 'S') return GROUND;
    if (upper == '@' || upper == 'O' || upper == 'T') return SOLID;
    return upper == 'W' ? WATER : UNKNOWN;
}

static bool is_header(span line) {
    span name = span_take_word(&line), value = span_take_word(&line);
    bool is_size = span_is(name, "height") || span_is(name, "width");
    return (is_size || span_is(name, "type")) && span_size(value) && !span_size(line);
}

static bool is_type(span line) {
    return is_header(line) && span_is(span_take_word(&line), "type");
}

static bool is_map_line(span line) {
    return span_is(span_trimmed(line), "map");
}

/* A title above another format may well say "width 20", or "type perfect". */
static unsigned resemblance(lines sample) {
    unsigned headers = lines_count(sample, is_header);
    if (headers && lines_count(sample, is_map_line)) return UNMISTAKABLE;
    return lines_count(sample, is_type) && headers > 1 ? UNMISTAKABLE : headers;
}

static bool read_header(lines *text, uint32_t *width, uint32_t *height, problem *error) {
    span line = {.number = 1};
    lines_skip_to(text, is_header);
    while (lines_next_filled(text, &line) && !is_map_line(line)) {
        if (*span_trimmed(line).at == '#') continue;
        span rest = line, name = span_take_word(&rest), value = span_trimmed(rest);
        if (!is_header(line))
            return span_fail(name, error, "expected type, height, width or map, not \"%.*s\"",
                             SPAN_QUOTED(line));
        if (is_type(line) && !span_is(value, "octile"))
            return span_fail(value, error, "the type is \"%.*s\"; only octile maps are read",
                             SPAN_QUOTED(value));
        if (!is_type(line) && !span_to_count(value, span_is(name, "width") ? width : height))
            return span_fail(value, error, "%.*s must be a whole number from 1 to %d, not \"%.*s\"",
                             SPAN_QUOTED(name), MAZE_MAX_SIDE, SPAN_QUOTED(value));
    }
    if (is_map_line(line) && *width && *height) return true;
    return span_fail(line, error,
                     "the header needs \"type octile\", a height and a width of 1 or more, and "
                     "then \"map\", each on its own line");
}

static bool read_row(span row, const char *above, maze *grid, uint32_t y, problem *error) {
    for (uint32_t x = 0; x < grid->width && x < span_size(row); x++) {
        cell at = maze_cell(grid, x, y);
        surface here = surface_of(row.at[x]), across = here == WATER ? GROUND : WATER;
        if (here == UNKNOWN) {
            row.at += x;
            span character = span_take_character(&row);
            return span_fail(character, error,
                             "unexpected \"%.*s\"; . G S are open, @ O T are blocked, W is water",
                             SPAN_QUOTED(character));
        }
        if (here == SOLID) {
            grid->terrain[at] = BLOCKED;
            continue;
        }
        if (x && surface_of(row.at[x - 1]) == across) maze_set_wall(grid, at, WEST, true);
        if (above && surface_of(above[x]) == across) maze_set_wall(grid, at, NORTH, true);
    }
    return span_size(row) == grid->width ||
           span_fail(span_end(row), error, "this row has %zu cells, but the width is %u",
                     span_size(row), grid->width);
}

static bool is_row(span line) {
    for (line = span_trimmed(line); line.at < line.end; line.at++)
        if (surface_of(*line.at) == UNKNOWN) return false;
    return true;
}

static bool read_rows(lines text, maze *grid, problem *error) {
    span row = {.number = text.number};
    for (uint32_t y = 0; y < grid->height; y++) {
        const char *above = row.at;
        if (!lines_next_filled(&text, &row))
            return span_fail(span_end(row), error,
                             "the file ends after %u rows, but the height is %u", y, grid->height);
        row = span_trimmed(row);
        if (!read_row(row, above, grid, y, error)) return false;
    }
    while (lines_next_filled(&text, &row))
        if (is_row(row) || is_map_line(row))
            return span_fail(row, error, "there are more rows than the height of %u", grid->height);
    return true;
}

static maze *read_map(lines text, reading *in) {
    uint32_t width = 0, height = 0;
    if (!read_header(&text, &width, &height, in->error) ||
        !maze_check_size(width, height, in->allowed->cells, in->error))
        return NULL;
    maze *grid = maze_new(width, height, false);
    grid->moves = 8;
    return keep_if(read_rows(text, grid, in->error), grid);
}

/* Floods the open cells from `seed`, changing between ground and water at every wall. Fails if
 * some wall has the same on both sides. The lesser part becomes the water. */
static bool flood_shores(const maze *grid, cell seed, uint8_t *surfaces, cell *queue) {
    size_t count = 0, wet = 0;
    surfaces[queue[count++] = seed] = GROUND;
    for (size_t i = 0; i < count; i++) {
        cell at = queue[i];
        wet += surfaces[at] == WATER;
        for (unsigned sides = maze_inner_sides(grid, at); sides;) {
            direction side = take_direction(&sides);
            cell next = maze_neighbour(grid, at, side);
            if (grid->terrain[next] == BLOCKED) continue;
            bool shore = grid->walls[at] & 1U << side;
            uint8_t wanted = shore ? GROUND + WATER - surfaces[at] : surfaces[at];
            if (surfaces[next] == UNKNOWN) surfaces[queue[count++] = next] = wanted;
            if (surfaces[next] != wanted) return false;
        }
    }
    for (size_t i = 0; wet * 2 > count && i < count; i++)
        surfaces[queue[i]] = GROUND + WATER - surfaces[queue[i]];
    return true;
}

/* The surface of each open cell, if every thin wall can be a shore; otherwise NULL. */
static uint8_t *find_water(const maze *grid) {
    uint8_t *surfaces = xcalloc(grid->cell_count, 1);
    cell *queue = xmalloc(grid->cell_count, sizeof *queue);
    bool fits = true;
    for (cell at = 0; fits && at < grid->cell_count; at++)
        if (grid->terrain[at] != BLOCKED && surfaces[at] == UNKNOWN)
            fits = flood_shores(grid, at, surfaces, queue);
    free(queue);
    if (fits) return surfaces;
    free(surfaces);
    return NULL;
}

bool map_holds_walls(const maze *grid) {
    uint8_t *surfaces = find_water(grid);
    bool holds = surfaces != NULL;
    free(surfaces);
    return holds;
}

static bool write_map(const maze *grid, const export_options *options, const limits *allowed,
                      answer *out, problem *error) {
    (void)options;
    blocks view = {.width = grid->width, .height = grid->height, .squares = find_water(grid)};
    block_spelling spelling = {.texts = {"@", ".", ".", ".", ".", ".", ".", ".", ".", "."}};
    if (view.squares)
        *spelling.texts[WATER] = 'W';
    else if (!blocks_of(grid, allowed, &view, error))
        return false;
    buffer_printf(&out->text, "type octile\nheight %u\nwidth %u\nmap\n", view.height, view.width);
    answer_add_blocks(out, view, &spelling);
    return true;
}

const codec map_codec = {
    .name = "map",
    .title = "a Moving AI map",
    .resemblance = resemblance,
    .read_text = read_map,
    .media_type = PLAIN_TEXT,
    .extension = "map",
    .drops = DROPS_MASK | DROPS_COSTS | DROPS_ROOMS | DROPS_LOOT | DROPS_ENDS,
    .doubles = true,
    .stream = write_map,
};
