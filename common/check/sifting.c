#include "common/check/sifting.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

static uint32_t copy_from(const search_log *log, uint32_t first, log_entry *kept) {
    if (first >= log->count) return 0;
    memcpy(kept, log->entries + first, (log->count - first) * sizeof *kept);
    return log->count - first;
}

static uint32_t add_start(const trial *given, log_entry *kept) {
    const search_log *log = given->log;
    if (!log->opening.line || (log->count && log->opening.line >= log->entries[0].line)) return 0;
    if (log->count && same_spot(log->opening.at, log->entries[0].at)) return 0;
    kept[0] = log->opening;
    return 1 + copy_from(log, 0, kept + 1);
}

static bool opens_with_size(const trial *given) {
    if (!given->log->count) return false;
    spot first = given->log->entries[0].at;
    int32_t width = (int32_t)given->grid->width, height = (int32_t)given->grid->height;
    return (first.x == width && first.y == height) || (first.x == height && first.y == width);
}

static uint32_t drop_size(const trial *given, log_entry *kept) {
    return opens_with_size(given) ? copy_from(given->log, 1, kept) : 0;
}

/* The row of a maze passes for a cell if it has as many numbers. */
static uint32_t drop_rows(const trial *given, log_entry *kept) {
    if (given->grid->width != 2 && !given->log->reading.pair_place) return 0;
    return copy_from(given->log, opens_with_size(given) + given->grid->height, kept);
}

/* The neighbours that a program prints. */
typedef enum {
    PUSHED, /* those that are new or cheaper */
    OPEN,
    TRIED, /* wall or no wall */
} listing;

typedef struct {
    double g;          /* as a push would have it */
    uint32_t named_by; /* how many expansions there were when it was last listed; 0 for never */
} listed_cell;

static bool is_beside(const maze *grid, spot a, spot b) {
    int64_t apart = (int64_t)abs(a.x - b.x) + abs(a.y - b.y);
    return apart == 1 || (apart == 2 && a.x != b.x && a.y != b.y && grid->moves == 8);
}

/* Whether a program would push the cell from there. Notes the g that it gets. */
static bool is_pushed(const trial *given, listed_cell *cells, cell from, cell at) {
    const maze *grid = given->grid;
    if (move_mistake(grid, from, at)) return false;
    direction way = (direction)maze_direction_to(grid, from, at);
    double g = cells[from].g + cost_to_double(maze_entry_cost(grid, at, way));
    if (cells[at].named_by && !(minimises_cost(given->log->kind) && g < cells[at].g - 1e-7))
        return false;
    cells[at].g = g;
    return true;
}

/* Each expansion is followed by its neighbours, each once. A cell must be listed so before it is
 * expanded, which no log of expansions alone does by chance. */
static uint32_t drop_neighbours_as(const trial *given, listing which, log_entry *kept) {
    const maze *grid = given->grid;
    const search_log *log = given->log;
    if (cell_at(given, log->entries[0].at) != grid->start) return 0;
    listed_cell *cells = xcalloc(grid->cell_count, sizeof *cells);
    cell from = grid->start;
    uint32_t count = 1, step = 1;
    kept[0] = log->entries[0];
    cells[from].named_by = 1;
    for (; step < log->count; step++) {
        cell at = cell_at(given, log->entries[step].at);
        bool is_tried =
            which == TRIED && is_beside(grid, kept[count - 1].at, log->entries[step].at);
        if (at == NO_CELL && is_tried) continue;
        if (at == NO_CELL) break;
        if (cells[at].named_by != count &&
            (which == PUSHED ? is_pushed(given, cells, from, at)
                             : is_tried || !move_mistake(grid, from, at))) {
            cells[at].named_by = count;
            continue;
        }
        if (!cells[at].named_by) break;
        kept[count++] = log->entries[step];
        from = at;
    }
    free(cells);
    bool is_shut_in = which == TRIED && step > grid->moves && !maze_exits(grid, grid->start);
    return step == log->count && (count > 1 || is_shut_in) ? count : 0;
}

static uint32_t drop_neighbours(const trial *given, listing which, log_entry *kept) {
    trial turned = *given;
    uint32_t count = 0;
    for (unsigned i = 0; i < CONVENTION_COUNT && given->log->count && !count; i++) {
        turned.habit = convention_numbered(i);
        count = drop_neighbours_as(&turned, which, kept);
    }
    return count;
}

static uint32_t drop_pushed(const trial *given, log_entry *kept) {
    return drop_neighbours(given, PUSHED, kept);
}

static uint32_t drop_open(const trial *given, log_entry *kept) {
    return drop_neighbours(given, OPEN, kept);
}

static uint32_t drop_tried(const trial *given, log_entry *kept) {
    return drop_neighbours(given, TRIED, kept);
}

#define NEIGHBOURS "The cells after each expansion are read as its neighbours."

const sieve sieves[SIEVE_COUNT] = {
    {add_start, "The expansion of the start is read from a line with other words."},
    {drop_size, "The first pair of numbers is read as the maze's size."},
    {drop_rows, "The first lines of numbers are read as the maze's rows."},
    {drop_pushed, NEIGHBOURS},
    {drop_open, NEIGHBOURS},
    {drop_tried, NEIGHBOURS},
};
