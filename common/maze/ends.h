/* The start, goals and moves that a request sets in place of a maze's own. Starts as {0}; the
 * owner calls maze_ends_free. One thread at a time. */
#ifndef COMMON_MAZE_ENDS_H
#define COMMON_MAZE_ENDS_H

#include "common/base/option.h"
#include "common/maze/maze.h"

typedef struct {
    bool has_start;
    point start;
    point *goals;
    uint32_t goal_count;
    unsigned moves; /* 0 keeps the maze's own */
} maze_ends;

/* Reads `start`, `goals`, `goal` and `moves`; those given replace what `ends` holds. */
void maze_ends_read(fields *from, maze_ends *ends);
void maze_ends_write(const maze_ends *ends, json_t *object);
void maze_ends_free(maze_ends *ends);

extern const option_table end_options;
extern const char *const move_counts[]; /* ends with NULL */
#define MOVES_ADVICE "4, or 8 to allow diagonals"

/* Sets them on an unfinished maze. Fails if one lies outside it. */
bool maze_ends_place(const maze_ends *ends, maze *grid, problem *error);

/* A new reference to a finished maze like `base`, with these ends. */
maze *maze_ends_apply(const maze_ends *ends, maze *base, problem *error);

#endif
