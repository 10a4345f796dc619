/* Only for the picture: shows each tree of passages in the colour of its set. Does nothing if no
 * one watches. The owner calls tree_colours_free. On the builder's thread. */
#ifndef COMMON_GENERATORS_TREE_COLOURS_H
#define COMMON_GENERATORS_TREE_COLOURS_H

#include "common/generators/builder.h"

typedef struct {
    builder *build;
    uint32_t *stack; /* NULL if no one watches */
} tree_colours;

static inline tree_colours tree_colours_new(builder *build) {
    size_t cells = build->grid->cell_count;
    return (tree_colours){build, is_watched(build) ? xmalloc(cells, sizeof(uint32_t)) : NULL};
}

static inline void tree_colours_free(tree_colours colours) {
    free(colours.stack);
}

void tree_colours_spread(tree_colours colours, const int32_t *sets, uint32_t joined, cell from);

/* Two sets have become `joined`, and the wall between them still stands. `newcomer` is a cell of
 * the tree that changes its colour. */
static inline void show_joined(tree_colours colours, const int32_t *sets, uint32_t joined,
                               cell newcomer) {
    if (colours.stack) tree_colours_spread(colours, sets, joined, newcomer);
}

#endif
