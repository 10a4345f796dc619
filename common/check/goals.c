/* A k-d tree in an array: the middle of a range is its root, and holds the range's bounds. */
#include "common/check/goals.h"

#include "common/base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_GOALS_TRIED = 32 };

typedef struct goal_node {
    spot at, low, high;
} goal_node;

static int by_x(const void *a, const void *b) {
    return ((const goal_node *)a)->at.x - ((const goal_node *)b)->at.x;
}

static int by_y(const void *a, const void *b) {
    return ((const goal_node *)a)->at.y - ((const goal_node *)b)->at.y;
}

static void arrange(goal_node *nodes, uint32_t count) {
    if (!count) return;
    spot low = nodes[0].at, high = low;
    for (uint32_t i = 1; i < count; i++) {
        spot at = nodes[i].at;
        low = (spot){LESSER(low.x, at.x), LESSER(low.y, at.y)};
        high = (spot){GREATER(high.x, at.x), GREATER(high.y, at.y)};
    }
    qsort(nodes, count, sizeof *nodes, high.x - low.x > high.y - low.y ? by_x : by_y);
    uint32_t middle = count / 2;
    nodes[middle].low = low;
    nodes[middle].high = high;
    arrange(nodes, middle);
    arrange(nodes + middle + 1, count - middle - 1);
}

goal_tree goal_tree_of(const maze *grid) {
    goal_tree goals = {grid, xcalloc(grid->goal_count, sizeof(goal_node)), grid->goal_count};
    for (uint32_t i = 0; i < goals.count; i++)
        goals.nodes[i].at = spot_written(grid, OUR_CONVENTION, grid->goals[i]);
    arrange(goals.nodes, goals.count);
    return goals;
}

void goal_tree_free(goal_tree *goals) {
    free(goals->nodes);
}

typedef struct {
    spot from;
    heuristic formula;
    double diagonal, best;
} query;

static double estimate_to_box(const query *ask, spot low, spot high) {
    double dx = GREATER(0, GREATER(low.x - ask->from.x, ask->from.x - high.x));
    double dy = GREATER(0, GREATER(low.y - ask->from.y, ask->from.y - high.y));
    switch (ask->formula) {
    case HEURISTIC_EUCLIDEAN:
        return sqrt(dx * dx + dy * dy);
    case HEURISTIC_OCTILE:
        return GREATER(dx, dy) + (ask->diagonal - 1) * LESSER(dx, dy);
    case HEURISTIC_CHEBYSHEV:
        return GREATER(dx, dy);
    case HEURISTIC_ZERO:
        return 0;
    default:
        return dx + dy;
    }
}

static double lower_bound(const query *ask, const goal_node *nodes, uint32_t count) {
    return count ? estimate_to_box(ask, nodes[count / 2].low, nodes[count / 2].high) : INFINITY;
}

static void find_nearest(query *ask, const goal_node *nodes, uint32_t count) {
    uint32_t middle = count / 2;
    double own = estimate_to_box(ask, nodes[middle].at, nodes[middle].at);
    ask->best = LESSER(ask->best, own);
    const goal_node *halves[] = {nodes, nodes + middle + 1};
    uint32_t sizes[] = {middle, count - middle - 1};
    double bounds[] = {lower_bound(ask, halves[0], sizes[0]),
                       lower_bound(ask, halves[1], sizes[1])};
    int nearer = bounds[1] < bounds[0];
    if (bounds[nearer] < ask->best) find_nearest(ask, halves[nearer], sizes[nearer]);
    if (bounds[!nearer] < ask->best) find_nearest(ask, halves[!nearer], sizes[!nearer]);
}

static double across_shape(const maze *grid, cell from, cell to, heuristic formula) {
    if (formula == HEURISTIC_SHAPE)
        return grid->shape->distance(maze_point(grid, from), maze_point(grid, to));
    xy a = maze_centre(grid, from), b = maze_centre(grid, to);
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)) / grid->shape->longest_step;
}

/* The tree's boxes say nothing of other shapes, so each goal is tried, up to a bound on the work.
 */
static double nearest_on_shape(const maze *grid, cell from, heuristic formula) {
    double least = INFINITY;
    for (uint32_t i = 0; i < LESSER(grid->goal_count, MAX_GOALS_TRIED); i++)
        least = fmin(least, across_shape(grid, from, grid->goals[i], formula));
    return least;
}

static double nearest_in_tree(const goal_tree *goals, cell from, heuristic formula,
                              double diagonal) {
    query ask = {spot_written(goals->grid, OUR_CONVENTION, from), formula, diagonal, INFINITY};
    find_nearest(&ask, goals->nodes, goals->count);
    return ask.best;
}

double goal_estimate(const goal_tree *goals, cell from, heuristic formula, double diagonal) {
    if (maze_is_square(goals->grid) || formula == HEURISTIC_ZERO)
        return nearest_in_tree(goals, from, formula, diagonal);
    return nearest_on_shape(goals->grid, from, formula);
}

bool goal_tree_has(const goal_tree *goals, cell at) {
    return nearest_in_tree(goals, at, HEURISTIC_MANHATTAN, 0) == 0;
}
