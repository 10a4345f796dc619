#include "common/solvers/heuristic.h"

#include <math.h>

estimator estimator_for(const maze *grid, const solver_options *options, const cell *targets,
                        uint32_t target_count) {
    static const cost longer[HEURISTIC_FOR_MOVES] = {[HEURISTIC_MANHATTAN] = COST_STRAIGHT,
                                                     [HEURISTIC_OCTILE] = COST_STRAIGHT,
                                                     [HEURISTIC_CHEBYSHEV] = COST_STRAIGHT};
    static const cost shorter[HEURISTIC_FOR_MOVES] = {
        [HEURISTIC_MANHATTAN] = COST_STRAIGHT, [HEURISTIC_OCTILE] = COST_DIAGONAL - COST_STRAIGHT};
    estimator guide = {.grid = grid, .targets = targets, .target_count = target_count};
    guide.per_longer = (cost)((double)longer[options->heuristic] * options->weight);
    guide.per_shorter = (cost)((double)shorter[options->heuristic] * options->weight);
    /* A hair short, so that rounding cannot make it inconsistent. */
    if (options->heuristic == HEURISTIC_EUCLIDEAN)
        guide.per_euclidean = (double)(COST_STRAIGHT - 2) * options->weight;
    guide.is_plain = options->heuristic == HEURISTIC_ZERO ||
                     (target_count == 1 && options->heuristic != HEURISTIC_EUCLIDEAN);
    guide.ties = options->ties;
    guide.left = guide.top = INT32_MAX;
    for (uint32_t i = 0; i < target_count; i++) {
        int32_t x = (int32_t)maze_x(grid, targets[i]), y = (int32_t)maze_y(grid, targets[i]);
        guide.left = LESSER(guide.left, x);
        guide.right = GREATER(guide.right, x);
        guide.top = LESSER(guide.top, y);
        guide.bottom = GREATER(guide.bottom, y);
    }
    return guide;
}

static cost distance(const estimator *guide, int32_t dx, int32_t dy) {
    if (guide->per_euclidean == 0) return sum_over_sides(guide, dx, dy);
    return (cost)(sqrt((double)dx * dx + (double)dy * dy) * guide->per_euclidean);
}

cost estimate_in_general(const estimator *guide, cell at) {
    const maze *grid = guide->grid;
    int32_t x = (int32_t)maze_x(grid, at), y = (int32_t)maze_y(grid, at);
    if (guide->target_count > MAX_SEPARATE_TARGETS)
        return distance(guide, x - LESSER(GREATER(x, guide->left), guide->right),
                        y - LESSER(GREATER(y, guide->top), guide->bottom));
    cost least = COST_INFINITE;
    for (uint32_t i = 0; i < guide->target_count; i++) {
        cell target = guide->targets[i];
        cost away =
            distance(guide, x - (int32_t)maze_x(grid, target), y - (int32_t)maze_y(grid, target));
        least = LESSER(least, away);
    }
    return least;
}
