/* Estimates the cost from a cell to the nearest target, and ranks cells by it. Borrows the maze and
 * the targets. One thread at a time. */
#ifndef COMMON_SOLVERS_HEURISTIC_H
#define COMMON_SOLVERS_HEURISTIC_H

#include "common/base/heap.h"
#include "common/base/memory.h"
#include "common/solvers/solver.h"

/* Beyond this many targets the estimate is to the box round them: weaker, but still consistent. */
enum { MAX_SEPARATE_TARGETS = 256 };

typedef struct {
    const maze *grid;
    const cell *targets;
    uint32_t target_count;
    int32_t left, top, right, bottom; /* the box round the targets */
    /* All but the Euclidean distance are a sum over the longer and the shorter side. */
    cost per_longer, per_shorter;
    double per_euclidean;
    bool is_plain; /* such a sum, to one target */
    tie_rule ties;
    uint64_t ranked_count;
} estimator;

estimator estimator_for(const maze *grid, const solver_options *options, const cell *targets,
                        uint32_t target_count);

cost estimate_in_general(const estimator *guide, cell at);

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
