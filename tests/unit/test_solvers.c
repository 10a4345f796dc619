#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/solvers/open_list.h"
#include "tests/support/engine.h"
#include "tests/support/unit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The reference shares nothing with the engine: it reads the walls itself, in floating point. */
static bool can_step(const maze *grid, int x, int y, int dx, int dy) {
    if (x + dx < 0 || y + dy < 0 || x + dx >= (int)grid->width || y + dy >= (int)grid->height)
        return false;
    int wall = dy < 0 ? 1 : dx > 0 ? 2 : dy > 0 ? 4 : 8, at = y * (int)grid->width + x;
    return !(grid->walls[at] & wall) && grid->terrain[at] &&
           grid->terrain[at + dy * (int)grid->width + dx];
}

static double move_cost(const maze *grid, int x, int y, int dx, int dy) {
    bool legal = dx && dy ? grid->moves == 8 && can_step(grid, x, y, dx, 0) &&
                                can_step(grid, x + dx, y, 0, dy) && can_step(grid, x, y, 0, dy) &&
                                can_step(grid, x, y + dy, dx, 0)
                          : (dx || dy) && can_step(grid, x, y, dx, dy);
    if (!legal || abs(dx) > 1 || abs(dy) > 1) return INFINITY;
    return grid->terrain[(y + dy) * (int)grid->width + x + dx] * (dx && dy ? sqrt(2) : 1);
}

/* Bellman-Ford. */
static double reference_distance(const maze *grid, bool in_moves) {
    int width = (int)grid->width, count = (int)grid->cell_count;
    double *distance = xmalloc(grid->cell_count, sizeof *distance), best = INFINITY;
    for (int at = 0; at < count; at++)
        distance[at] = at == (int)grid->start ? 0 : INFINITY;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < 9 * count; i++) {
            int at = i / 9, dx = i % 3 - 1, dy = i / 3 % 3 - 1;
            if (isinf(distance[at])) continue;
            double step = move_cost(grid, at % width, at / width, dx, dy);
            if (isinf(step)) continue;
            double through = distance[at] + (in_moves ? 1 : step);
            if (through >= distance[at + dy * width + dx] - 1e-9) continue;
            distance[at + dy * width + dx] = through;
            changed = true;
        }
    }
    for (uint32_t i = 0; i < grid->goal_count; i++)
        best = fmin(best, distance[grid->goals[i]]);
    free(distance);
    return best;
}

static void check_walkable(const maze *grid, const solution *result) {
    int width = (int)grid->width;
    double total = 0;
    assert_int_equal(result->path[0], grid->start);
    for (uint32_t i = 1; i < result->path_length; i++) {
        int from = (int)result->path[i - 1], to = (int)result->path[i];
        total += move_cost(grid, from % width, from / width, to % width - from % width,
                           to / width - from / width);
    }
    assert_true(fabs(total - cost_to_double(result->cost)) < 1e-6);
    bool ends_at_goal = false;
    for (uint32_t i = 0; i < grid->goal_count; i++)
        ends_at_goal |= grid->goals[i] == result->path[result->path_length - 1];
    assert_true(ends_at_goal);
}

static cell random_open_cell(dice *random, const maze *grid) {
    return maze_nearest_open(grid, dice_below(random, grid->width),
                             dice_below(random, grid->height));
}

/* Any generator, with loops, rooms, terrain, diagonals, several goals, and stray walls that may
 * cut the goals off. Every third is a plain map of blocks, for jump point search. */
static maze *varied_maze(uint32_t seed) {
    dice random = {seed};
    uint32_t generator_count = 1;
    while (generators[generator_count])
        generator_count++;
    bool blocks = seed % 3 == 0;
    uint32_t width = 4 + dice_below(&random, 14), height = 4 + dice_below(&random, 14);
    const char *maker = blocks ? "scatter" : generators[seed / 3 % generator_count]->name;
    uint32_t rooms =
        strcmp(maker, "dungeon") == 0 ? 0 : seed % 2; /* it may have no room for more */
    maze *made = maze_from_query(
        "generator=%s&width=%u&height=%u&seed=%u&loops=0.%u&rooms=%u&terrain=0.%u&density=0.%u",
        maker, width, height, seed, seed % 7, rooms, blocks ? 0 : seed % 5, seed % 4);
    maze *grid = maze_copy(made);
    maze_release(made);
    for (uint32_t strays = dice_below(&random, 4); strays; strays--) {
        cell at = dice_below(&random, grid->cell_count);
        if (blocks)
            grid->terrain[at] = BLOCKED;
        else
            maze_set_wall(grid, at, dice_below(&random, 4), true);
    }
    grid->moves = blocks || dice_coin(&random) ? 8 : 4;
    grid->start = random_open_cell(&random, grid);
    grid->goal_count = 0;
    for (uint32_t goals = 1 + dice_below(&random, 3); goals; goals--)
        maze_add_goal(grid, random_open_cell(&random, grid));
    problem error;
    assert_true(maze_finish(grid, &error));
    return grid;
}

static void check_against_reference(const char *name, const maze *grid, double best, double fewest,
                                    uint32_t seed) {
    solution result = solve_as(name, grid, NULL);
    bool may_give_up = strstr("wall-follower:hand=right pledge:hand=right random-mouse", name);
    if (result.status == SOLVE_FOUND) {
        check_walkable(grid, &result);
        if (result.optimal && fabs(cost_to_double(result.cost) - best) > 1e-6)
            fail_msg("%s on maze %u: %f, not %f", name, seed, cost_to_double(result.cost), best);
        if (strstr("bidirectional-bfs dead-end-fill", name))
            assert_int_equal(result.path_length - 1, (uint32_t)fewest);
    } else if (result.status == SOLVE_UNREACHABLE) {
        if (!isinf(best)) fail_msg("%s on maze %u calls the goal unreachable", name, seed);
    } else if (result.status == SOLVE_GAVE_UP) {
        if (!may_give_up || strstr(result.reason, "budget"))
            fail_msg("%s on maze %u: %s", name, seed, result.reason);
    } else {
        assert_true(strncmp(name, "jps", 3) == 0 && seed % 3 && result.reason[0]);
    }
    solution_free(&result);
}

static void every_solver_keeps_its_promise(void **unused) {
    (void)unused;
    static const char *const variants[] = {"astar:heuristic=euclidean",
                                           "astar:heuristic=chebyshev:ties=oldest",
                                           "astar:heuristic=manhattan:ties=high-h",
                                           "astar:heuristic=zero:ties=newest",
                                           "astar:weight=0.7:heuristic=manhattan",
                                           "astar:weight=3",
                                           "astar:heuristic=landmarks",
                                           "bidirectional-astar:heuristic=landmarks",
                                           "jps:heuristic=landmarks",
                                           "ida-star:heuristic=landmarks",
                                           "astar:moves=4",
                                           "jps:weight=4",
                                           "bidirectional-astar:heuristic=euclidean",
                                           "bidirectional-astar:weight=3",
                                           "ida-star:weight=2",
                                           "wall-follower:hand=right",
                                           "pledge:hand=right"};
    uint32_t cut_off = 0;
    for (uint32_t seed = 0; seed < 3000; seed++) {
        maze *grid = varied_maze(seed);
        double best = reference_distance(grid, false), fewest = reference_distance(grid, true);
        cut_off += isinf(best) != 0;
        for (const solver *const *row = solvers; *row; row++)
            if ((*row)->objective != OBJECTIVE_ANY_ANGLE)
                check_against_reference((*row)->name, grid, best, fewest, seed);
        for (size_t i = 0; i < COUNT_OF(variants); i++)
            check_against_reference(variants[i], grid, best, fewest, seed);
        maze_release(grid);
    }
    assert_in_range(cut_off, 30, 1000);
}

static void a_sink_changes_nothing(void **unused) {
    (void)unused;
    for (uint32_t seed = 0; seed < 100; seed++) {
        maze *grid = varied_maze(seed);
        for (const solver *const *row = solvers; *row; row++) {
            sink recorded = {.limit = UINT64_MAX};
            solution quiet = solve_as((*row)->name, grid, NULL);
            solution shown = solve_as((*row)->name, grid, &recorded);
            assert_int_equal(quiet.status, shown.status);
            assert_int_equal(quiet.expanded, shown.expanded);
            assert_int_equal(quiet.peak_frontier, shown.peak_frontier);
            assert_int_equal(quiet.work, shown.work);
            assert_int_equal(quiet.path_length, shown.path_length);
            assert_memory_equal(quiet.path, shown.path, quiet.path_length * sizeof(cell));
            solution_free(&quiet);
            solution_free(&shown);
            sink_free(&recorded);
        }
        maze_release(grid);
    }
}

/* With the start in the middle, the way to the goal leads through row 0 and column 0. */
static void every_solver_finishes_every_perfect_maze(void **unused) {
    (void)unused;
    for (const generator *const *maker = generators; *maker; maker++) {
        if (!(*maker)->perfect) continue;
        maze *grid = maze_from_query("generator=%s&seed=5&start=9,9&goal=0,0", (*maker)->name);
        for (const solver *const *row = solvers; *row; row++) {
            solution result = solve_as((*row)->name, grid, NULL);
            if (strcmp((*row)->name, "jps") == 0) {
                assert_int_equal(result.status, SOLVE_UNSUPPORTED);
            } else {
                assert_int_equal(result.status, SOLVE_FOUND);
                assert_int_equal(result.path_length - 1, (uint32_t)reference_distance(grid, true));
            }
            solution_free(&result);
        }
        maze_release(grid);
    }
}

static solution figures_of(const char *solver_text, const char *query) {
    maze *grid = maze_from_query("seed=1&%s", query);
    solution result = solve_as(solver_text, grid, NULL);
    solution_free(&result);
    maze_release(grid);
    return result;
}

static void results_say_when_they_are_optimal(void **unused) {
    (void)unused;
    assert_true(figures_of("bfs", "").optimal);
    assert_false(figures_of("bfs", "terrain=0.2").optimal);
    assert_false(figures_of("bfs", "moves=8").optimal);
    assert_true(figures_of("astar", "moves=8&terrain=0.2").optimal);
    assert_false(figures_of("astar:heuristic=manhattan", "moves=8").optimal);
    assert_false(figures_of("astar:weight=1.01", "").optimal);
    assert_false(figures_of("astar:moves=4", "moves=8").optimal);
    assert_true(figures_of("jps", "generator=scatter&moves=8").optimal);
    assert_false(figures_of("greedy", "").optimal);
}

static void ties_go_towards_the_goal(void **unused) {
    (void)unused;
    const char *field = "generator=empty&width=120&height=120";
    assert_int_equal(figures_of("astar", field).expanded, 239);
    assert_int_equal(figures_of("astar:ties=oldest", field).expanded, 14400);
}

static void a_wall_follower_notices_an_island(void **unused) {
    (void)unused;
    const char *island = "generator=empty&width=9&height=9&start=3,4&goal=8,4&edits=cost:4,4,0";
    solution follower = figures_of("wall-follower", island);
    assert_int_equal(follower.status, SOLVE_GAVE_UP);
    assert_in_range(follower.expanded, 8, 12);
    assert_int_equal(figures_of("pledge", island).status, SOLVE_FOUND);
}

static void running_out_of_budget_is_giving_up(void **unused) {
    (void)unused;
    maze *grid = maze_from_query("generator=scatter&width=60&height=60&seed=1&moves=8");
    for (const solver *const *row = solvers; *row; row++) {
        solution result =
            solver_run(*row, &(solver_options)SOLVER_OPTIONS_DEFAULT, grid, 20, NULL, NULL);
        assert_int_equal(result.status, SOLVE_GAVE_UP);
        assert_non_null(strstr(result.reason, "budget of 20"));
        solution_free(&result);
    }
    maze_release(grid);
}

/* 33461 diagonals are longer than 47321 straight moves by only 0.00001. */
static void costs_rank_long_routes_exactly(void **unused) {
    (void)unused;
    for (uint64_t diagonals = 1, straights = 1, longer = 1; diagonals < 100000000; longer ^= 1) {
        assert_int_equal(diagonals * COST_DIAGONAL > straights * COST_STRAIGHT, longer);
        straights += 2 * diagonals;
        diagonals = straights - diagonals;
    }
}

static void jump_search_shows_what_it_scanned(void **unused) {
    (void)unused;
    trace *steps = trace_from_query("generator=scatter&density=0.05&seed=2&moves=8&solvers=jps");
    state *view = trace_state_at(steps, steps->step_count);
    const solution *result = &steps->lanes[0].result;
    assert_true(result->path_length > result->expanded / 2 && result->path_length >= 20);
    for (uint32_t i = 0; i < result->path_length; i++)
        assert_int_not_equal(view->lanes[0].seen[result->path[i]], SEEN_NOT);
    free(view);
    trace_release(steps);
}

static void the_open_list_keeps_the_order_of_a_heap(void **unused) {
    (void)unused;
    for (unsigned spread = 20; spread < 32; spread++) {
        dice random = {spread};
        open_list queue = {0};
        heap plain = {0};
        uint64_t last = UINT64_C(1) << 40;
        for (uint32_t i = 0; i < 20000 || plain.count; i++) {
            if (i < 20000 && (!plain.count || dice_chance(&random, 0.55))) {
                uint64_t key = last + ((uint64_t)dice_below(&random, 16) << spread) - (2U << 20);
                ranked item = rank_cell(key, dice_below(&random, 50), i);
                open_list_push(&queue, item);
                heap_push(&plain, item);
                continue;
            }
            ranked expected = heap_pop(&plain);
            assert_false(plain.count && ranked_before(plain.items[0], expected));
            assert_false(open_list_is_empty(&queue));
            assert_int_equal(ranked_cell(open_list_pop(&queue)), ranked_cell(expected));
            last = expected.key;
        }
        assert_true(open_list_is_empty(&queue));
        open_list_free(&queue);
        heap_free(&plain);
    }
}

static void a_solvers_seed_may_hold_spaces_and_signs(void **unused) {
    (void)unused;
    spec request;
    problem error;
    assert_true(try_spec(
        &request, "",
        "{\"solvers\": \" astar dfs:seed=a=b & c:moves=4 dfs:seed=3  bfs ,tremaux:seed=x y \"}",
        &error));
    assert_int_equal(request.entrants.count, 5);
    assert_string_equal(request.entrants.all[1].options.seed, "a=b & c");
    assert_string_equal(request.entrants.all[2].options.seed, "3");
    assert_string_equal(request.entrants.all[4].options.seed, "x y");
    spec_free(&request);
}

static void a_deadline_stops_every_solver_and_outlasts_a_large_search(void **unused) {
    (void)unused;
    maze *grid = maze_from_query("generator=empty&width=300&height=300&moves=8");
    maze *large = maze_from_query("generator=empty&width=1700&height=1700");
    solver_memory *memory = solver_memory_new();
    solver_memory_set_deadline(memory, 0);
    solution first = solver_run(solver_named("astar"), &(solver_options)SOLVER_OPTIONS_DEFAULT,
                                large, UINT64_MAX, memory, NULL);
    solution_free(&first);
    maze_release(large);
    for (const solver *const *row = solvers; *row; row++) {
        solution result = solver_run(*row, &(solver_options)SOLVER_OPTIONS_DEFAULT, grid,
                                     UINT64_MAX, memory, NULL);
        assert_int_equal(result.status, SOLVE_GAVE_UP);
        assert_non_null(strstr(result.reason, "time ran out"));
        solution_free(&result);
    }
    solver_memory_free(memory);
    maze_release(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_solver_keeps_its_promise),
        cmocka_unit_test(a_sink_changes_nothing),
        cmocka_unit_test(a_deadline_stops_every_solver_and_outlasts_a_large_search),
        cmocka_unit_test(a_solvers_seed_may_hold_spaces_and_signs),
        cmocka_unit_test(every_solver_finishes_every_perfect_maze),
        cmocka_unit_test(results_say_when_they_are_optimal),
        cmocka_unit_test(ties_go_towards_the_goal),
        cmocka_unit_test(a_wall_follower_notices_an_island),
        cmocka_unit_test(running_out_of_budget_is_giving_up),
        cmocka_unit_test(costs_rank_long_routes_exactly),
        cmocka_unit_test(jump_search_shows_what_it_scanned),
        cmocka_unit_test(the_open_list_keeps_the_order_of_a_heap),
    };
    return cmocka_run_group_tests_name("solvers", tests, NULL, NULL);
}
