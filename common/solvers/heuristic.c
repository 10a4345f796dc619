#include "common/solvers/heuristic.h"

#include <math.h>

heuristic usual_heuristic(const maze *grid, unsigned moves) {
    if (!maze_is_square(grid)) return HEURISTIC_SHAPE;
    return moves == 8 ? HEURISTIC_OCTILE : HEURISTIC_MANHATTAN;
}

uint64_t estimate_price(const solver_options *options, const maze *grid) {
    if (options->heuristic == HEURISTIC_ZERO) return 1;
    uint32_t separate = grid->goal_count <= MAX_SEPARATE_TARGETS ? grid->goal_count : 1;
    uint64_t price = 1 + separate / (maze_is_square(grid) ? 16 : 1);
    return price + (options->heuristic == HEURISTIC_LANDMARKS
                        ? 1 + LESSER(separate, MAX_SEPARATE_BEARINGS)
                        : 0);
}

/* A hair short, so that rounding cannot make it inconsistent. */
static cost straight_line(const estimator *guide, double squared) {
    return (cost)(sqrt(squared) * ((double)(COST_STRAIGHT - 2) * guide->weight));
}

static inline cost across_squares(const estimator *guide, int32_t dx, int32_t dy) {
    if (guide->formula != HEURISTIC_EUCLIDEAN) return sum_over_sides(guide, dx, dy);
    return straight_line(guide, (double)dx * dx + (double)dy * dy);
}

static cost to_nearest_square(const estimator *guide, int32_t x, int32_t y) {
    if (guide->target_count > MAX_SEPARATE_TARGETS)
        return across_squares(guide, x - LESSER(GREATER(x, guide->left), guide->right),
                              y - LESSER(GREATER(y, guide->top), guide->bottom));
    const point *target = guide->targets, *end = target + guide->target_count;
    uint64_t least = UINT64_MAX;
    if (guide->formula != HEURISTIC_EUCLIDEAN) {
        for (; target < end; target++) {
            cost away = sum_over_sides(guide, x - (int32_t)target->x, y - (int32_t)target->y);
            least = LESSER(least, away);
        }
        return least;
    }
    for (; target < end; target++) { /* only the least needs its root taken */
        int64_t dx = x - (int32_t)target->x, dy = y - (int32_t)target->y;
        least = LESSER(least, (uint64_t)(dx * dx + dy * dy));
    }
    return straight_line(guide, (double)(int64_t)least);
}

static cost across_shape(const estimator *guide, point from, point to) {
    const tiling *shape = guide->grid->shape;
    if (guide->formula == HEURISTIC_SHAPE) return shape->distance(from, to) * guide->per_longer;
    xy a = shape->centre(maze_lattice(guide->grid), from),
       b = shape->centre(maze_lattice(guide->grid), to);
    double dx = (a.x - b.x) / shape->longest_step, dy = (a.y - b.y) / shape->longest_step;
    return straight_line(guide, dx * dx + dy * dy);
}

static cost on_other_shapes(const estimator *guide, point at) {
    cost least = across_shape(guide, at, guide->targets[0]);
    if (guide->target_count > MAX_SEPARATE_TARGETS) return least - LESSER(least, guide->radius);
    for (uint32_t i = 1; i < guide->target_count; i++) {
        cost away = across_shape(guide, at, guide->targets[i]);
        least = LESSER(least, away);
    }
    return least;
}

static cost by_landmarks(const estimator *guide, cell at) {
    int64_t least = INT64_MAX;
    landmarks_prefetch_round(guide->table, guide->grid, at);
    for (uint32_t i = 0; i < guide->bearing_count; i++) {
        int64_t bound =
            landmark_bound(guide->table, guide->grid, &guide->bearings[i], at, guide->aim);
        least = LESSER(least, bound);
    }
    if (least < 0) return 0;
    return guide->weight == 1 ? (cost)least : (cost)((double)least * guide->weight);
}

static inline cost on_open_ground(const estimator *guide, cell at) {
    point place = maze_point(guide->grid, at);
    if (!maze_is_square(guide->grid)) return on_other_shapes(guide, place);
    int32_t x = (int32_t)place.x, y = (int32_t)place.y;
    if (guide->target_count > 1) return to_nearest_square(guide, x, y);
    return across_squares(guide, x - guide->left, y - guide->top);
}

/* Apart, so that the formulas do not pay for its registers. */
__attribute__((noinline)) static cost with_landmarks(const estimator *guide, cell at) {
    cost known = by_landmarks(guide, at), least = on_open_ground(guide, at);
    return GREATER(known, least);
}

cost estimate_in_general(const estimator *guide, cell at) {
    return guide->table ? with_landmarks(guide, at) : on_open_ground(guide, at);
}

static void set_formula(estimator *guide, const solver_options *options) {
    heuristic formula = options->heuristic;
    if (formula == HEURISTIC_LANDMARKS) formula = usual_heuristic(guide->grid, options->moves);
    cost shorter = formula == HEURISTIC_MANHATTAN ? COST_STRAIGHT
                   : formula == HEURISTIC_OCTILE  ? COST_DIAGONAL - COST_STRAIGHT
                                                  : 0;
    guide->formula = formula;
    guide->weight = formula == HEURISTIC_ZERO ? 0 : options->weight;
    guide->per_longer = (cost)((double)COST_STRAIGHT * guide->weight);
    guide->per_shorter = (cost)((double)shorter * guide->weight);
}

static void set_targets(estimator *guide, search *run, const cell *cells, uint32_t count) {
    point *targets = search_array(run, count, sizeof *targets);
    guide->targets = targets;
    guide->target_count = count;
    guide->left = guide->top = INT32_MAX;
    for (uint32_t i = 0; i < count; i++) {
        point at = targets[i] = maze_point(run->grid, cells[i]);
        guide->left = LESSER(guide->left, (int32_t)at.x);
        guide->right = GREATER(guide->right, (int32_t)at.x);
        guide->top = LESSER(guide->top, (int32_t)at.y);
        guide->bottom = GREATER(guide->bottom, (int32_t)at.y);
        cost away = maze_is_square(run->grid) ? 0 : across_shape(guide, targets[0], at);
        guide->radius = GREATER(guide->radius, away);
    }
}

static void set_bearings(estimator *guide, search *run, const cell *cells, uint32_t count) {
    bool are_separate = count <= MAX_SEPARATE_BEARINGS;
    guide->bearing_count = are_separate ? count : 1;
    bearings *all = search_array(run, guide->bearing_count, sizeof *all);
    for (uint32_t i = 0; i < guide->bearing_count; i++)
        all[i] =
            bearings_of(guide->table, run->grid, cells + i, are_separate ? 1 : count, guide->aim);
    guide->bearings = all;
}

estimator estimator_for(search *run, estimate_aim aim) {
    const maze *grid = run->grid;
    const cell *targets = aim == TO_GOALS ? grid->goals : &grid->start;
    uint32_t count = aim == TO_GOALS ? grid->goal_count : 1;
    estimator guide = {
        .grid = grid, .ties = run->options.ties, .table = run->landmarks, .aim = aim};
    set_formula(&guide, &run->options);
    set_targets(&guide, run, targets, count);
    if (guide.table) set_bearings(&guide, run, targets, count);
    guide.is_plain =
        guide.formula == HEURISTIC_ZERO || (count == 1 && is_for_squares(run->options.heuristic));
    return guide;
}
