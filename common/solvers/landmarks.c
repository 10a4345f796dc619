/* A landmark helps most when it lies behind the goal or behind the searcher, so they belong on the
 * rim and far apart: each new one is the cell that is most remote from all the others. */
#include "common/solvers/landmarks.h"

#include "common/maze/regions.h"
#include "common/solvers/clock.h"
#include "common/solvers/open_list.h"

#include <math.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

uint32_t landmark_count(const maze *grid) {
    uint32_t fit = (uint32_t)(LANDMARK_TABLE_BYTES / sizeof(int64_t) / grid->cell_count);
    return LESSER(fit, MAX_LANDMARKS);
}

/* The table serves any start, so it is for the region in which most starts lie. */
static cell in_largest_region(const maze *grid) {
    bool *reached = xcalloc(grid->cell_count, sizeof *reached);
    cell *found = xmalloc(grid->cell_count, sizeof *found), best = 0;
    for (cell at = 0, largest = 0; at < grid->cell_count; at++) {
        if (reached[at] || grid->terrain[at] == BLOCKED) continue;
        uint32_t size = maze_flood(grid, at, reached, found);
        if (size > largest) best = at;
        largest = GREATER(largest, size);
    }
    free(found);
    free(reached);
    return best;
}

/* A move's cost with half of each end counted. On a diagonal the two directions still differ. */
static inline cost either_way(const maze *grid, cell from, cell to, direction way) {
    int64_t uphill = half_cell(grid, to) - half_cell(grid, from);
    return LESSER(maze_entry_cost(grid, to, way) - (cost)uphill,
                  maze_entry_cost(grid, from, way) + (cost)uphill);
}

static void measure_from(const maze *grid, unsigned moves, cell source, cost *distance) {
    open_list open = {0};
    memset(distance, 0xff, grid->cell_count * sizeof *distance);
    distance[source] = 0;
    open_list_push(&open, rank_cell(0, 0, source));
    for (uint64_t turn = 0; !open_list_is_empty(&open);) {
        ranked nearest = open_list_pop(&open);
        cell at = ranked_cell(nearest);
        if (nearest.key > distance[at]) continue;
        for (unsigned ways = grid->exits[at] & maze_directions(grid, moves); ways;) {
            direction way = take_direction(&ways);
            cell next = maze_neighbour(grid, at, way);
            cost through = nearest.key + either_way(grid, at, next, way);
            if (through >= distance[next]) continue;
            distance[next] = through;
            open_list_push(&open, rank_cell(through, --turn, next));
        }
    }
    open_list_free(&open);
}

/* The sum of plain distances would heap the landmarks in the corners, and the least distance would
 * put some in the middle. A root lies between. Square roots are the same on every machine. */
static double remoteness_at(cost distance) {
    return sqrt(sqrt(sqrt((double)distance)));
}

/* Of the cells in reach that are not yet landmarks; or NO_CELL. */
static cell most_remote(const maze *grid, const double *remoteness) {
    cell best = NO_CELL;
    for (cell at = 0; at < grid->cell_count; at++)
        if (remoteness[at] >= 0 && (best == NO_CELL || remoteness[at] > remoteness[best]))
            best = at;
    return best;
}

static void fill(landmarks *table, const maze *grid, unsigned moves) {
    cost *distance = xmalloc(grid->cell_count, sizeof *distance);
    double *remoteness = xmalloc(grid->cell_count, sizeof *remoteness);
    measure_from(grid, moves, in_largest_region(grid), distance);
    for (cell at = 0; at < grid->cell_count; at++)
        remoteness[at] = distance[at] == COST_INFINITE ? -INFINITY : (double)distance[at];
    for (uint32_t i = 0; i < table->count; i++) {
        cell chosen = most_remote(grid, remoteness);
        table->at[i] = chosen = chosen == NO_CELL ? table->at[i - 1] : chosen;
        measure_from(grid, moves, chosen, distance);
        for (cell at = 0; at < grid->cell_count; at++) {
            bool in_reach = distance[at] != COST_INFINITE;
            table->distances[(size_t)at * table->count + i] = in_reach ? (int64_t)distance[at] : 0;
            if (in_reach) remoteness[at] = (i ? remoteness[at] : 0) + remoteness_at(distance[at]);
        }
        remoteness[chosen] = -INFINITY;
    }
    free(remoteness);
    free(distance);
}

/* A cache, so like the bit grid it may change in a finished maze. */
static maze *owner_of(const maze *grid) {
    return grid->base ? grid->base : (maze *)grid;
}

const landmarks *landmarks_cached(const maze *grid, unsigned moves) {
    return atomic_load(&owner_of(grid)->landmarks[moves == 8]);
}

/* A search touches the table all over, and with small pages spends its time finding them. */
static void *on_huge_pages(size_t bytes) {
    void *block = NULL;
    if (posix_memalign(&block, bytes < HUGE_PAGE ? alignof(landmarks) : HUGE_PAGE, bytes))
        out_of_memory();
    if (bytes >= HUGE_PAGE) madvise(block, bytes, MADV_HUGEPAGE);
    return block;
}

const landmarks *landmarks_make(const maze *grid, unsigned moves) {
    double began = thread_time_us();
    uint32_t count = landmark_count(grid);
    size_t bytes = sizeof(landmarks) + (size_t)grid->cell_count * count * sizeof(int64_t);
    landmarks *made = on_huge_pages(bytes), *first = NULL;
    made->count = count;
    fill(made, grid, moves);
    made->time_us = thread_time_us() - began;
    if (!atomic_compare_exchange_strong(&owner_of(grid)->landmarks[moves == 8], &first, made)) {
        free(made);
        return first;
    }
    atomic_fetch_add(&owner_of(grid)->cached_bytes, bytes);
    return made;
}

void landmarks_discard(maze *grid) {
    for (size_t i = 0; i < COUNT_OF(grid->landmarks); i++)
        free(atomic_exchange(&grid->landmarks[i], NULL));
    atomic_store(&grid->cached_bytes, 0);
}

bearings bearings_of(const landmarks *table, const maze *grid, const cell *targets, uint32_t count,
                     int ends) {
    bearings range = {0};
    for (uint32_t t = 0; t < count; t++) {
        const int64_t *there = table->distances + (size_t)targets[t] * table->count;
        int64_t half = ends * half_cell(grid, targets[t]);
        for (uint32_t i = 0; i < table->count; i++) {
            if (!t || there[i] + half < range.nearest[i]) range.nearest[i] = there[i] + half;
            if (!t || there[i] - half > range.furthest[i]) range.furthest[i] = there[i] - half;
        }
    }
    return range;
}
