/* Cells found by where they are drawn. Works on unfinished mazes. Any thread. */
#ifndef COMMON_MAZE_PLACES_H
#define COMMON_MAZE_PLACES_H

#include "common/maze/maze.h"

/* Gives a maze that has an open cell the start or the goal that it lacks. They are the open cells
 * nearest the top left and the bottom right; on a circle, the top and the middle. Under a mask the
 * goal is the open cell that lies furthest from the usual start. */
void maze_supply_ends(maze *grid);

/* The open cell nearest the middle. */
cell maze_middle(const maze *grid);

#endif
