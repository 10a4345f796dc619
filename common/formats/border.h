/* The openings in the outermost cells of a maze of blocks. Private to common/formats. Any thread.
 */
#ifndef COMMON_FORMATS_BORDER_H
#define COMMON_FORMATS_BORDER_H

#include "common/formats/reading.h"

typedef struct {
    uint32_t length, blocked; /* in cells; 0 for a maze of one row or column */
    uint32_t gaps;            /* runs of open cells */
    cell first, last;         /* the middles of the first and last gap, in reading order */
} border;

/* Works on an unfinished maze. */
border border_of(const maze *grid);

/* Gives it the ends that it lacks. Two gaps are the ends; where one end is named, a gap that it
 * does not lie in is the other. */
void border_place_ends(maze *grid, reading *in);

/* Makes two gaps the ends, and says so. Also for a maze of thin walls. */
void border_take_doors(maze *grid, cell start, cell goal, reading *in);

/* Along a row or a column. */
uint32_t border_count_open(const maze *grid, cell first, uint32_t count, uint32_t stride);

/* Whether it is a wall with gaps, rather than open ground with some obstacles. */
static inline bool border_is_wall(border edge) {
    return edge.length && (uint64_t)edge.blocked * 10 >= (uint64_t)edge.length * 7;
}

/* But for two doors. In a smaller maze that may be chance. */
static inline bool border_is_closed(const maze *grid, border edge) {
    return grid->width >= 5 && grid->height >= 5 && edge.gaps <= 2 &&
           (uint64_t)edge.blocked * 8 >= (uint64_t)edge.length * 7;
}

static inline bool border_has_two_doors(border edge) {
    return edge.gaps == 2 && border_is_wall(edge);
}

#endif
