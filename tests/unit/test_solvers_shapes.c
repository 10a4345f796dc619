/* Solvers on hexagons, triangles, circles and masks. tests/e2e/solvers.test.js checks the costs
 * against a search that shares no code with them. */
#include "common/maze/distances.h"
#include "common/solvers/heuristic.h"
#include "tests/support/engine.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

static const char *const masks[] = {"", "&mask=ring", "&mask=star", "&mask=heart"};

static maze *on_shape(uint32_t seed, const char *rest) {
    const char *shape = shape_names[seed % 4];
    return maze_from_query("shape=%s&%s%s&seed=%u&%s", shape,
                           seed % 4 == SHAPE_CIRCLE ? "height=7" : "width=15&height=12",
                           masks[seed / 4 % COUNT_OF(masks)], seed, rest);
}

static cell any_open_cell(dice *random, const maze *grid) {
    for (;;) {
        cell at = dice_below(random, grid->cell_count);
        if (grid->terrain[at] != BLOCKED) return at;
    }
}

/* Releases `base`. */
static maze *with_random_ends(maze *base, uint32_t seed, uint32_t goal_count) {
    dice random = {seed};
    cell goals[2000];
    for (uint32_t i = 0; i < goal_count; i++)
        goals[i] = any_open_cell(&random, base);
    problem error;
    maze *grid = maze_with_ends(base, any_open_cell(&random, base), goals, goal_count, 0, &error);
    maze_release(base);
    return grid;
}

static void check_path(const maze *grid, const solution *result, const cost *to_goals) {
    cost total = 0;
    assert_int_equal(result->status, SOLVE_FOUND);
    assert_int_equal(result->path[0], grid->start);
    for (uint32_t i = 1; i < result->path_length; i++) {
        int way = maze_direction_to(grid, result->path[i - 1], result->path[i]);
        assert_true(way >= 0 && maze_exits(grid, result->path[i - 1]) >> way & 1);
        total += grid->terrain[result->path[i]] * COST_STRAIGHT;
    }
    assert_int_equal(to_goals[result->path[result->path_length - 1]], 0);
    if (result->objective != OBJECTIVE_ANY_ANGLE) assert_int_equal(result->cost, total);
    if (result->optimal) assert_int_equal(total, to_goals[grid->start]);
}

static void every_solver_finishes_a_perfect_maze_of_any_shape_or_says_why_not(void **unused) {
    (void)unused;
    for (uint32_t seed = 0; seed < 160; seed++) {
        maze *grid = with_random_ends(on_shape(seed, "generator=kruskal"), seed, 1);
        cost *to_goals = maze_distances_to_goals(grid);
        uint32_t finished = 0;
        for (const solver *const *row = solvers; *row; row++) {
            solution result = solve_as((*row)->name, grid, NULL);
            if (result.status == SOLVE_UNSUPPORTED) {
                assert_non_null((*row)->squares_only);
                if (!maze_is_square(grid)) assert_string_equal(result.reason, (*row)->squares_only);
            } else {
                assert_true(maze_is_square(grid) || !(*row)->squares_only);
                check_path(grid, &result, to_goals);
                finished++;
            }
            solution_free(&result);
        }
        assert_true(finished >= 14);
        free(to_goals);
        maze_release(grid);
    }
}

static void solvers_keep_their_promises_with_loops_and_costs_on_any_shape(void **unused) {
    (void)unused;
    static const char *const names[] = {"dfs",
                                        "bfs",
                                        "dijkstra",
                                        "astar",
                                        "astar:heuristic=euclidean",
                                        "astar:heuristic=landmarks",
                                        "greedy",
                                        "bidirectional-bfs",
                                        "bidirectional-astar",
                                        "bidirectional-astar:heuristic=landmarks",
                                        "ida-star",
                                        "tremaux",
                                        "dead-end-fill",
                                        "flood-fill",
                                        "tour",
                                        "wall-follower",
                                        "wall-follower:hand=right"};
    static const char *const grounds[] = {"loops=0.6", "loops=1&terrain=0.4",
                                          "generator=empty&terrain=0.2"};
    for (uint32_t seed = 0; seed < 240; seed++) {
        maze *grid = with_random_ends(on_shape(seed, grounds[seed % 3]), seed, 1 + seed % 7);
        cost *to_goals = maze_distances_to_goals(grid);
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            solution result = solve_as(names[i], grid, NULL);
            bool circled =
                strstr(names[i], "wall-follower") && strstr(result.reason, "full circle");
            if (!circled) check_path(grid, &result, to_goals);
            solution_free(&result);
        }
        free(to_goals);
        maze_release(grid);
    }
}

static void each_shapes_usual_heuristic_is_exact_on_open_ground(void **unused) {
    (void)unused;
    for (uint32_t seed = 0; seed < 40; seed++) {
        maze *grid = with_random_ends(on_shape(seed % 4, "generator=empty"), seed, 1);
        solution result = solve_as("astar", grid, NULL);
        assert_int_equal(result.expanded, result.path_length);
        solution_free(&result);
        maze_release(grid);
    }
}

/* Consistent: over no move does it fall by more than the move costs. */
static void check_consistent(const maze *grid, heuristic named, estimate_aim aim) {
    solver_memory *memory = solver_memory_new();
    solver_options options = {.heuristic = named, .weight = 1, .moves = grid->moves};
    search run = search_begin(grid, &options, UINT64_MAX, memory, NULL);
    if (named == HEURISTIC_LANDMARKS) run.landmarks = landmarks_make(grid, grid->moves);
    estimator guide = estimator_for(&run, aim);
    for (uint32_t i = 0; i < grid->goal_count; i++)
        assert_int_equal(estimate(&guide, aim == TO_GOALS ? grid->goals[i] : grid->start), 0);
    for (cell at = 0; at < grid->cell_count; at++) {
        for (unsigned ways = maze_exits(grid, at); ways;) {
            direction way = take_direction(&ways);
            cell next = maze_neighbour(grid, at, way);
            cost move = maze_entry_cost(grid, aim == TO_GOALS ? next : at, way);
            assert_true(estimate(&guide, at) <= move + estimate(&guide, next));
        }
    }
    solver_memory_free(memory);
}

static void heuristics_are_consistent_on_any_shape_for_any_number_of_goals(void **unused) {
    (void)unused;
    static const uint32_t goal_counts[] = {1, 3, 40, 400, 2000};
    for (uint32_t seed = 0; seed < 40; seed++) {
        maze *base = maze_from_query("shape=%s&%s&seed=%u&loops=0.8&rooms=3&terrain=0.3%s",
                                     shape_names[seed % 4],
                                     seed % 4 == SHAPE_CIRCLE ? "height=16" : "width=30&height=30",
                                     seed, seed % 8 ? "" : "&moves=8");
        maze *grid = with_random_ends(base, seed, goal_counts[seed % COUNT_OF(goal_counts)]);
        const heuristic all[] = {usual_heuristic(grid, grid->moves), HEURISTIC_EUCLIDEAN,
                                 HEURISTIC_LANDMARKS};
        for (size_t i = 0; i < COUNT_OF(all); i++) {
            check_consistent(grid, all[i], TO_GOALS);
            check_consistent(grid, all[i], FROM_START);
        }
        maze_release(grid);
    }
}

static void options_for_squares_are_unsupported_on_other_shapes(void **unused) {
    (void)unused;
    static const char *const names[] = {"astar:heuristic=manhattan", "greedy:heuristic=octile",
                                        "ida-star:heuristic=chebyshev", "bfs:moves=8"};
    maze *grid = on_shape(SHAPE_HEX, "");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        solution result = solve_as(names[i], grid, NULL);
        assert_int_equal(result.status, SOLVE_UNSUPPORTED);
        assert_non_null(strstr(result.reason, "squares"));
        solution_free(&result);
    }
    maze_release(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_solver_finishes_a_perfect_maze_of_any_shape_or_says_why_not),
        cmocka_unit_test(solvers_keep_their_promises_with_loops_and_costs_on_any_shape),
        cmocka_unit_test(each_shapes_usual_heuristic_is_exact_on_open_ground),
        cmocka_unit_test(heuristics_are_consistent_on_any_shape_for_any_number_of_goals),
        cmocka_unit_test(options_for_squares_are_unsupported_on_other_shapes),
    };
    return cmocka_run_group_tests_name("solvers on shapes", tests, NULL, NULL);
}
