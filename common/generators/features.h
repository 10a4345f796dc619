/* What a recipe adds on top of any generator. Each adds to what the maze has, drawing from
 * `build->random`, and asking for more keeps what less would have given. On the builder's thread.
 */
#ifndef COMMON_GENERATORS_FEATURES_H
#define COMMON_GENERATORS_FEATURES_H

#include "common/generators/builder.h"
#include "common/generators/recipe.h"

/* Opens that share of the dead ends. */
void add_loops(builder *build, double share);

/* Covers that share of the plain open cells with patches of costlier ground. */
void add_terrain(builder *build, double share);

/* As many as fit, up to `most`. */
typedef struct {
    uint32_t least, most;
} quantity;

/* These two need the start and goals set, and fail if the least cannot fit. */
bool add_rooms(builder *build, const recipe *plan, quantity wanted, problem *error);
bool add_loot(builder *build, const recipe *plan, quantity wanted, double density, problem *error);

bool apply_edits(builder *build, const recipe *plan, problem *error);

/* The start; or while edits have yet to unblock it, the open cell nearest to it. */
static inline cell open_start(const maze *grid) {
    return maze_nearest_open(grid, maze_x(grid, grid->start), maze_y(grid, grid->start));
}

#endif
