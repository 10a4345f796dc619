/* Joins the pieces of a mask. Any thread. */
#ifndef COMMON_GENERATORS_BRIDGES_H
#define COMMON_GENERATORS_BRIDGES_H

#include "common/maze/maze.h"

/* Adds to `inside` the shortest bridges that make it one piece. `whole` has no mask. */
void bridge_pieces(const maze *whole, bool *inside);

#endif
