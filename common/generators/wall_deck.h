/* The inner walls of a maze, to be drawn in random order. The owner calls wall_deck_free. On the
 * builder's thread. */
#ifndef COMMON_GENERATORS_WALL_DECK_H
#define COMMON_GENERATORS_WALL_DECK_H

#include "common/generators/builder.h"

typedef struct {
    uint32_t *walls;
    const uint32_t *next, *end; /* WALL_LOOK_AHEAD spare walls, all of cell 0, follow the end */
    uint32_t row_length;
} wall_deck;

enum { WALL_LOOK_AHEAD = 16 };

wall_deck wall_deck_shuffled(builder *build);

static inline void wall_deck_free(wall_deck *deck) {
    free(deck->walls);
}

static inline bool wall_deck_is_empty(const wall_deck *deck) {
    return deck->next == deck->end;
}

/* Random walls jump all over memory, so this also asks the processor to fetch the entries of
 * `per_cell` that a later wall will need. It must have a spare row. */
static inline uint32_t wall_deck_draw(wall_deck *deck, const int32_t *per_cell) {
    cell later = wall_cell(deck->next[WALL_LOOK_AHEAD]);
    __builtin_prefetch(&per_cell[later]);
    __builtin_prefetch(&per_cell[later + deck->row_length]);
    return *deck->next++;
}

#endif
