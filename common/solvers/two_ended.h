/* What the two-ended searches share: one half spreads from the start, the other from the goals.
 * On the search's thread. */
#ifndef COMMON_SOLVERS_TWO_ENDED_H
#define COMMON_SOLVERS_TWO_ENDED_H

#include "common/solvers/search.h"

#include <string.h>

/* The search's own notes show both halves at once, so each half also keeps notes for itself. */
static inline uint8_t *half_notes_new(search *run) {
    return memset(search_table(run, 1), 0, run->grid->cell_count);
}

/* Sets the path through a cell that both halves have reached. */
static inline solve_status halves_meet(search *run, const uint8_t *forward, const uint8_t *backward,
                                       cell meeting) {
    const maze *grid = run->grid;
    for (cell at = meeting; at != grid->start;) {
        set_came_by(run, at, forward[at] & CAME_BY);
        at = search_parent(run, at);
    }
    cell at = meeting;
    while (!is_goal(run, at)) {
        direction onwards = opposite(backward[at] & CAME_BY);
        at = maze_neighbour(grid, at, onwards);
        set_came_by(run, at, onwards);
    }
    return search_found(run, at);
}

#endif
