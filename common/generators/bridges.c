/* Every piece grows outwards, a layer at a time. Where two that are still apart meet, the ways
 * back to both are a bridge. Short bridges are met first, so this is Kruskal's algorithm. */
#include "common/generators/bridges.h"

#include "common/base/sets.h"

#include <stdlib.h>

enum { UNCLAIMED = 0xff };

typedef struct {
    const maze *whole;
    bool *inside;
    int32_t *sets;
    uint8_t *way_back;
    cell *queue;
    uint32_t queued, pieces;
} growth;

static void lay_way_back(growth *land, cell at) {
    for (; !land->inside[at]; at = maze_neighbour(land->whole, at, land->way_back[at]))
        land->inside[at] = true;
}

static void look_round(growth *land, cell at, bool may_claim) {
    for (unsigned sides = maze_inner_sides(land->whole, at); sides;) {
        direction side = take_direction(&sides);
        cell next = maze_neighbour(land->whole, at, side);
        bool is_new = land->way_back[next] == UNCLAIMED;
        if (is_new && !may_claim) continue;
        uint32_t here = sets_find(land->sets, at), there = sets_find(land->sets, next);
        if (here == there) continue;
        sets_join(land->sets, here, there);
        if (is_new) {
            land->way_back[next] = opposite(side);
            land->queue[land->queued++] = next;
        } else {
            lay_way_back(land, at);
            lay_way_back(land, next);
            land->pieces--;
        }
    }
}

void bridge_pieces(const maze *whole, bool *inside) {
    growth land = {.whole = whole, .sets = sets_new(whole->cell_count)};
    land.inside = inside;
    land.way_back = xmalloc(whole->cell_count, 1);
    land.queue = xmalloc(whole->cell_count, sizeof *land.queue);
    for (cell at = 0; at < whole->cell_count; at++) {
        land.way_back[at] = inside[at] ? 0 : UNCLAIMED;
        if (inside[at]) land.queue[land.queued++] = at;
    }
    land.pieces = land.queued;
    for (uint32_t first = 0, end; land.pieces > 1; first = end) {
        end = land.queued;
        /* A meeting within this layer is one cell shorter than one in the next. */
        for (uint32_t i = first; i < end; i++)
            look_round(&land, land.queue[i], false);
        for (uint32_t i = first; i < end && land.pieces > 1; i++)
            look_round(&land, land.queue[i], true);
    }
    free(land.queue);
    free(land.way_back);
    free(land.sets);
}
