/* The outline that a maze fills: a figure, or a picture or maze of the user's. Any thread. */
#ifndef COMMON_GENERATORS_MASK_H
#define COMMON_GENERATORS_MASK_H

#include "common/maze/maze.h"

extern const char *const mask_names[]; /* the figures; ends with NULL */

/* Which cells of a stencil the maze fills. A picture's light pixels are open cells. */
typedef enum { INSIDE_AUTO, INSIDE_LIGHT, INSIDE_DARK } mask_part;
extern const char *const mask_part_names[]; /* ends with NULL */

typedef struct {
    const char *figure;  /* used if there is no stencil */
    const maze *stencil; /* borrowed */
    mask_part inside;
} mask;

bool is_mask_name(const char *name);

/* A new maze with every wall up, in one piece, that fills the mask. NULL if no cell is inside. */
maze *mask_cut(const mask *outline, lattice cells, problem *error);

#endif
