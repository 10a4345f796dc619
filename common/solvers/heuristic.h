/* Estimates the cost from a cell to the nearest target, and ranks cells by it. Lasts as long as the
 * search, on its thread. */
#ifndef COMMON_SOLVERS_HEURISTIC_H
#define COMMON_SOLVERS_HEURISTIC_H

#include "common/solvers/landmarks.h"
#include "common/solvers/search.h"

/* Beyond so many targets the estimate is to all of them at once, as to the box round them: weaker,
 * but still consistent. */
enum { MAX_SEPARATE_TARGETS = 256, MAX_SEPARATE_BEARINGS = 4 };

typedef enum { TO_GOALS = 1, FROM_START = -1 } estimate_aim;

typedef struct {
    const maze *grid;
    heuristic formula; /* with landmarks, the one that stands in where they know less */
    double weight;
    bool is_plain; /* a sum over the sides, to one target */
    tie_rule ties;
    uint64_t ranked_count;

    uint32_t target_count;
    const point *targets;
    int32_t left, top, right, bottom; /* on squares, the box round the targets */
    cost radius; /* on other shapes, the estimate from the first to the furthest */

    /* On squares, all but the Euclidean distance are a sum over the longer and the shorter side. */
    cost per_longer, per_shorter;

    const landmarks *table; /* or NULL */
    const bearings *bearings;
    uint32_t bearing_count;
    estimate_aim aim;
} estimator;

estimator estimator_for(search *run, estimate_aim aim);

/* How many events of the budget each one counts for, since estimates can be slow. */
uint64_t estimate_price(const solver_options *options, const maze *grid);

/* The shape's own heuristic: exact on open ground. */
heuristic usual_heuristic(const maze *grid, unsigned moves);

__attribute__((pure)) cost estimate_in_general(const estimator *guide, cell at);

static inline cost sum_over_sides(const estimator *guide, int32_t dx, int32_t dy) {
    uint32_t across = (uint32_t)__builtin_abs(dx), down = (uint32_t)__builtin_abs(dy);
    return GREATER(across, down) * guide->per_longer + LESSER(across, down) * guide->per_shorter;
}

/* h, with the weight applied. */
static inline cost estimate(const estimator *guide, cell at) {
    if (!guide->is_plain) return estimate_in_general(guide, at);
    return sum_over_sides(guide, (int32_t)maze_x(guide->grid, at) - guide->left,
                          (int32_t)maze_y(guide->grid, at) - guide->top);
}

/* A cell's place in the queue: by f, then by the tie rule. */
static inline ranked rank(estimator *guide, cell at, cost f, cost h) {
    bool by_h = guide->ties == TIES_LOW_H || guide->ties == TIES_HIGH_H;
    bool reversed = guide->ties == TIES_HIGH_H || guide->ties == TIES_NEWEST;
    /* Any h fits in a tie once its last 20 bits, a five-hundredth of a move, are dropped. */
    uint64_t tie = by_h ? h >> 20 : guide->ranked_count++;
    return rank_cell(f, reversed ? ~tie : tie, at);
}

#endif
