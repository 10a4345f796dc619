/* One player's walk, checked move by move. Starts as {0}, at the maze's start; the owner calls
 * walk_free. One thread at a time. */
#ifndef SERVER_HALL_WALK_H
#define SERVER_HALL_WALK_H

#include "server/hall/play.h"

enum { MAX_WALK_CELLS = 128 * 128, MAX_WALK_MOVES = 20000 };

typedef struct {
    cell *entered;
    size_t capacity;
    uint32_t moves;
    cost cost;
    bool finished; /* at the first goal that it entered */
} walk;

/* Takes the cells entered after the first `from` moves. Those that it holds already must be the
 * same, so any part may be sent again. If one move is wrong, none is taken. */
bool walk_extend(walk *path, const maze *grid, uint32_t from, const json_t *cells, problem *error);

cell walk_head(const walk *path, const maze *grid);

/* The cells that it has stood on, as a hex digit for each four. The caller frees it. */
char *walk_trail(const walk *path, const maze *grid);

/* Adds 1 for each cell of a trail to `counts`, which has MAX_WALK_CELLS of them. */
void trail_count(const char *trail, uint32_t *counts);

void walk_free(walk *path);

#endif
