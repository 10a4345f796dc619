/* An estimate that knows of walls: Goldberg and Harrelson's landmarks. Measure once how far every
 * cell is from a few far cells. If a landmark is 30 from here and 100 from the goal, the goal is at
 * least 70 away, or the landmark would have a shorter way to it:
 *
 *     L ---- 30 ---- here ---- at least 70 ---- goal
 *     `------------------ 100 ------------------'
 *
 * The same holds with the two ends swapped, and the estimate is the most that any landmark gives.
 * The table is made on first use and belongs to the maze. Any thread. */
#ifndef COMMON_SOLVERS_LANDMARKS_H
#define COMMON_SOLVERS_LANDMARKS_H

#include "common/base/memory.h"
#include "common/maze/maze.h"

/* A maze too large for all of them has as many as fit. */
enum { MAX_LANDMARKS = 16, LANDMARK_TABLE_BYTES = 64 << 20 };

typedef struct landmarks {
    uint32_t count;
    cell at[MAX_LANDMARKS]; /* in a region of fewer cells, the last one repeats */
    double time_us;
    _Alignas(128) int64_t
        distances[]; /* by cell, then by landmark; 0 where the landmarks cannot be reached */
} landmarks;

/* How many this maze gets; 0 if it is too large for any. */
uint32_t landmark_count(const maze *grid);

/* NULL until landmarks_make has been called for this maze, or one that shares its cells. */
const landmarks *landmarks_cached(const maze *grid, unsigned moves);
const landmarks *landmarks_make(const maze *grid, unsigned moves);

/* For a maze that no other thread is using, whose cells have changed. */
void landmarks_discard(maze *grid);

/* A move costs the cell that it enters, so a way costs more in one direction than in the other.
 * The table's distances, which must serve both, count half of each end. */
static inline int64_t half_cell(const maze *grid, cell at) {
    return grid->terrain[at] * (int64_t)(COST_STRAIGHT / 2);
}

/* For each landmark, the range of its distances to some targets. */
typedef struct {
    int64_t nearest[MAX_LANDMARKS], furthest[MAX_LANDMARKS];
} bearings;

/* `ends` is 1 for ways that end at the targets, and -1 for ways that begin there. */
bearings bearings_of(const landmarks *table, const maze *grid, const cell *targets, uint32_t count,
                     int ends);

/* A cell's neighbours are likely to be asked about soon, and the table is too large for the
 * processor's cache. GCC would drop a call that only prefetches, so it must be inlined. */
__attribute__((always_inline)) static inline void
landmarks_prefetch_round(const landmarks *table, const maze *grid, cell at) {
    for (unsigned ways = grid->exits[at] & grid->sides; ways;) {
        const int64_t *next =
            table->distances +
            (size_t)maze_neighbour(grid, at, take_direction(&ways)) * table->count;
        __builtin_prefetch(next);
        __builtin_prefetch(next + table->count - 1);
    }
}

/* No way between the cell and those targets costs less. May be negative. */
static inline int64_t landmark_bound(const landmarks *table, const maze *grid, const bearings *to,
                                     cell at, int ends) {
    const int64_t *here = table->distances + (size_t)at * table->count;
    int64_t beyond = INT64_MIN, short_of = INT64_MIN;
#pragma GCC unroll 16
    for (uint32_t i = 0; i < table->count; i++) {
        beyond = GREATER(beyond, here[i] - to->furthest[i]);
        short_of = GREATER(short_of, to->nearest[i] - here[i]);
    }
    return GREATER(beyond, short_of) - ends * half_cell(grid, at);
}

#endif
