/* Binary micromouse mazes: 16x16 bytes of wall bits, column by column from the bottom left. */
#include "common/formats/codec.h"
#include "common/formats/walls.h"

enum { SIDE = 16, SIZE = SIDE * SIDE };

static size_t count_wall_bytes(const uint8_t *bytes, size_t size) {
    size_t count = 0;
    while (count < size && bytes[count] <= ALL_SIDES)
        count++;
    return count;
}

/* Any size will do, so that a file cut short is told so. The first cell has two outer walls. */
static bool claims(const uint8_t *bytes, size_t size) {
    if (size == SIZE && count_wall_bytes(bytes, size) == size) return true;
    bool has_control = false;
    for (size_t i = 0; i < size && i < SIZE; i++)
        has_control |= bytes[i] && (bytes[i] < '\t' || bytes[i] > '\r');
    return size >= SIDE && count_wall_bytes(bytes, SIDE) == SIDE && bytes[0] && has_control;
}

static size_t offset_of(const maze *grid, cell at) {
    return maze_x(grid, at) * SIDE + SIDE - 1 - maze_y(grid, at);
}

static bool read_walls(const uint8_t *bytes, maze *grid, problem *error) {
    cell at;
    for (at = 0; at < SIZE; at++)
        walls_put(grid, at, bytes[offset_of(grid, at)]);
    direction side;
    if (!walls_find_one_sided(grid, &at, &side)) return true;
    return problem_set(error, PROBLEM_MALFORMED,
                       "byte %zu has a wall to the %s, but its neighbour, byte %zu, has none to "
                       "the %s; both cells of a wall must have it",
                       offset_of(grid, at), side_names[side],
                       offset_of(grid, maze_neighbour(grid, at, side)), side_names[opposite(side)]);
}

static maze *read_maz(const uint8_t *bytes, size_t size, reading *in) {
    size_t valid = count_wall_bytes(bytes, size);
    if (size != SIZE) {
        problem_set(in->error, PROBLEM_MALFORMED, "the file has %zu bytes, and must have %d", size,
                    SIZE);
        return NULL;
    }
    if (valid < size) {
        problem_set(in->error, PROBLEM_MALFORMED,
                    "byte %zu is %u; each must be 0 to 15 (north 1, east 2, south 4, west 8)",
                    valid, bytes[valid]);
        return NULL;
    }
    if (!maze_check_size(SIDE, SIDE, in->allowed->cells, in->error)) return NULL;
    maze *grid = maze_new(SIDE, SIDE, false);
    assume_mouse_ends(grid, in);
    return keep_if(read_walls(bytes, grid, in->error), grid);
}

static bool write_maz(const maze *grid, const export_options *options, const limits *allowed,
                      buffer *out, problem *error) {
    (void)options, (void)allowed, (void)error;
    uint8_t bytes[SIZE];
    for (cell at = 0; at < SIZE; at++)
        bytes[offset_of(grid, at)] = (uint8_t)walls_shown(grid, at);
    buffer_add(out, bytes, SIZE);
    return true;
}

const codec maz_codec = {
    .name = "maz",
    .title = "a micromouse .maz file",
    .claims_bytes = claims,
    .read_bytes = read_maz,
    .media_type = "application/octet-stream",
    .extension = "maz",
    .drops = DROPS_FEATURES | DROPS_ENDS | DROPS_BLOCKED,
    .side = SIDE,
    .write = write_maz,
};
