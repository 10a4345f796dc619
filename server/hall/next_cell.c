/* The trace says which cell a lane expands next. Any other that its rule ranks the same could have
 * been taken instead, so it is right too. */
#include "server/hall/question.h"

#include <stdlib.h>
#include <string.h>

/* Hundredths, as in events. */
enum { WHOLE = 100 };

/* Beyond this a question has no point, and its solution would not fit a message. */
enum { MAX_RIGHT_CELLS = 20000 };

typedef enum { BY_F, BY_G, BY_H, BY_RING, BY_STACK, BY_SLOPE, BY_ITS_RULE } rule;

typedef struct {
    const maze *grid;
    const lane_state *lane;
    cell next;
    rule order;
} choice;

static cell find_next(const trace *steps, uint32_t lane, uint32_t position) {
    event_span rest = trace_events(steps, lane + 1, position, steps->step_count);
    for (; rest.next < rest.end; rest.next++)
        if (rest.next->op == OP_EXPAND) return rest.next->at;
    return NO_CELL;
}

static bool is_set(const json_t *described, const char *trait) {
    return json_is_true(json_object_get(described, trait));
}

static bool goes_deep(const json_t *described) {
    const char *name = json_string_value(json_object_get(described, "solver"));
    return name && (strcmp(name, "dfs") == 0 || strcmp(name, "ida-star") == 0);
}

static rule rule_for(const json_t *described, const lane_state *lane, cell next) {
    bool has_g = lane->g[next] != NO_AMOUNT, has_h = lane->h[next] != NO_AMOUNT;
    if (lane->seen[next] != SEEN_FRONTIER && lane->seen[next] != SEEN_FRONTIER_BACKWARD)
        return is_set(described, "learns_walls") && has_h && lane->head != NO_CELL ? BY_SLOPE
                                                                                   : BY_ITS_RULE;
    if (goes_deep(described)) return BY_STACK;
    if (has_h && (!has_g || is_set(described, "ignores_g"))) return BY_H;
    if (!has_g) return BY_ITS_RULE;
    if (is_set(described, "counts_moves")) return BY_RING;
    bool estimates = json_object_get(json_object_get(described, "options"), "heuristic") ||
                     (has_h && lane->h[next]);
    return has_h && estimates ? BY_F : BY_G;
}

static bool is_one_move(const maze *grid, cell from, cell to) {
    for (unsigned ways = maze_open_sides(grid, from); ways;)
        if (maze_neighbour(grid, from, take_direction(&ways)) == to) return true;
    return false;
}

/* g and h are each rounded, so equal sums can look a hundredth apart. */
static bool has_same_f(const lane_state *lane, cell a, cell b) {
    bool exact = (lane->g[a] % WHOLE == 0 && lane->g[b] % WHOLE == 0) ||
                 (lane->h[a] % WHOLE == 0 && lane->h[b] % WHOLE == 0);
    int64_t gap = ((int64_t)lane->g[a] + lane->h[a]) - ((int64_t)lane->g[b] + lane->h[b]);
    return llabs(gap) <= !exact;
}

static bool ties(const choice *made, cell other) {
    const lane_state *lane = made->lane;
    cell next = made->next;
    if (made->order == BY_SLOPE)
        return lane->h[other] == lane->h[next] && is_one_move(made->grid, lane->head, other);
    if (made->order == BY_ITS_RULE || lane->seen[other] != lane->seen[next]) return false;
    if (made->order == BY_STACK) return lane->parent[other] == lane->parent[next];
    if (made->order == BY_F) return has_same_f(lane, other, next);
    return made->order == BY_H ? lane->h[other] == lane->h[next] : lane->g[other] == lane->g[next];
}

static void explain(const choice *made, const char *title, size_t right, buffer *out) {
    double g = (double)made->lane->g[made->next] / WHOLE,
           h = (double)made->lane->h[made->next] / WHOLE;
    buffer_printf(out, "%s takes (%u, %u)", title, maze_x(made->grid, made->next),
                  maze_y(made->grid, made->next));
    switch (made->order) {
    case BY_F:
        buffer_printf(out, ": no waiting cell has a lower f = g + h, here %.10g + %.10g.", g, h);
        break;
    case BY_G:
        buffer_printf(out, ": no waiting cell has a lower cost so far, g = %.10g.", g);
        break;
    case BY_H:
        buffer_printf(out, ": no waiting cell has a lower estimate, h = %.10g.", h);
        break;
    case BY_RING:
        buffer_printf(out, ": no waiting cell is fewer moves out, g = %.10g.", g);
        break;
    case BY_STACK:
        buffer_add_text(out, ": it leads on from the latest cell that still has a way left.");
        break;
    case BY_SLOPE:
        buffer_printf(out, ": no open neighbour has a lower number than its %.10g.", h);
        break;
    case BY_ITS_RULE:
        buffer_add_text(out, made->next == made->grid->start && !made->lane->expanded
                                 ? ": every search begins at the start."
                                 : " next.");
    }
    if (right == 2) buffer_add_text(out, " One other cell ties with it, and is right too.");
    if (right > 2)
        buffer_printf(out, " It ties with %zu other cells, which are right too.", right - 1);
}

json_t *next_cell_solution(const trace *steps, uint32_t lane, const json_t *described,
                           uint32_t position) {
    cell next = find_next(steps, lane, position);
    if (next == NO_CELL) return NULL;
    state *view = trace_state_at(steps, position);
    choice made = {steps->maze, &view->lanes[lane], next,
                   rule_for(described, &view->lanes[lane], next)};
    json_t *cells = json_pack("[o]", cell_to_json(made.grid, next));
    for (cell at = 0; at < made.grid->cell_count && json_array_size(cells) < MAX_RIGHT_CELLS; at++)
        if (at != next && ties(&made, at))
            json_array_append_new(cells, cell_to_json(made.grid, at));
    buffer why = {0};
    explain(&made, json_string_value(json_object_get(described, "title")), json_array_size(cells),
            &why);
    json_t *solved = json_pack("{so ss}", "cells", cells, "why", buffer_text(&why));
    buffer_free(&why);
    free(view);
    return solved;
}
