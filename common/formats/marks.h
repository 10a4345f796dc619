/* Puts what a character in a text file stands for on a maze. Private to common/formats.
 * Any thread. */
#ifndef COMMON_FORMATS_MARKS_H
#define COMMON_FORMATS_MARKS_H

#include "common/formats/legend.h"
#include "common/formats/lines.h"
#include "common/maze/maze.h"

/* A or S is the start; B, E or G is a goal; in either case. */
mark mark_of_letter(char letter);

/* Fails at `where` on a second start, or on too many goals. */
bool mark_place(maze *grid, cell at, mark kind, span where, problem *error);

#endif
