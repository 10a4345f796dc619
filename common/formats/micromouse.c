/* Writes thin walls as micromouse text: lines of posts, with a line of cells between each two. */
#include "common/formats/codec.h"
#include "common/formats/strokes.h"
#include "common/formats/walls.h"

#include <string.h>

enum { PITCH = 4 };

static char *add_blank_line(const maze *grid, buffer *out) {
    size_t size = PITCH * (size_t)grid->width + 2;
    char *line = memset(buffer_reserve(out, size), ' ', size);
    line[size - 1] = '\n';
    out->size += size;
    return line;
}

static void write_posts(const maze *grid, uint32_t y, direction side, buffer *out) {
    char *line = add_blank_line(grid, out);
    for (size_t x = 0; x < grid->width; x++) {
        bool closed = walls_shown(grid, maze_cell(grid, x, y)) & 1U << side;
        memcpy(line + PITCH * x, closed ? "o---o" : "o   o", PITCH + 1);
    }
}

static void write_row(void *source, uint64_t y, buffer *out) {
    const maze *grid = source;
    if (!y) write_posts(grid, 0, NORTH, out);
    char *line = add_blank_line(grid, out);
    cell first = maze_cell(grid, 0, y);
    line[0] = '|';
    for (size_t x = 0; x < grid->width; x++)
        if (walls_shown(grid, first + x) & 1 << EAST) line[PITCH * (x + 1)] = '|';
    for (uint32_t i = 0; i < grid->goal_count; i++)
        if (grid->goals[i] - first < grid->width) line[PITCH * (grid->goals[i] - first) + 2] = 'G';
    if (grid->start - first < grid->width) {
        char *start = &line[PITCH * (grid->start - first) + 2];
        start[*start == 'G' ? -1 : 0] = 'S';
    }
    write_posts(grid, y, SOUTH, out);
}

static bool write_micromouse(const maze *grid, const export_options *options, const limits *allowed,
                             answer *out, problem *error) {
    (void)options, (void)allowed, (void)error;
    answer_add_parts(out, grid, grid->height, write_row);
    return true;
}

const codec micromouse_codec = {
    .name = "micromouse",
    .title = "a drawing of thin walls",
    .resemblance = strokes_resemblance,
    .read_text = strokes_read,
    .media_type = PLAIN_TEXT,
    .extension = "txt",
    .drops = DROPS_FEATURES | DROPS_BLOCKED,
    .stream = write_micromouse,
};
