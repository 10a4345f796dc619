/* Where walkers stand, summed by cell, so that its size does not follow the audience's. Starts as
 * {0}; the owner calls crowd_free. One thread at a time. */
#ifndef SERVER_HALL_CROWD_H
#define SERVER_HALL_CROWD_H

#include "common/base/buffer.h"
#include "common/maze/maze.h"

enum { MAX_CROWD_CELLS = 1024 };

typedef struct {
    cell at;
    uint32_t count;
} huddle;

typedef struct {
    huddle *huddles;
    size_t count, capacity;
    uint32_t walking; /* with those in cells that were left out */
} crowd;

void crowd_add(crowd *people, cell at);

/* Adds the crowds that crowd_write gave, a line each. Ignores cells that the maze lacks. */
void crowd_add_written(crowd *people, const maze *grid, const char *lines);

/* Each appends the MAX_CROWD_CELLS busiest cells: for another server, or as [[x, y, count], …]. */
void crowd_write(crowd *people, buffer *out);
void crowd_write_json(crowd *people, const maze *grid, buffer *out);

void crowd_free(crowd *people);

#endif
