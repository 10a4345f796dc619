/* libmazecast-engine as a game links it: through its header alone. */
#include "common/base/random.h"
#include "tests/support/unit.h"

#include <math.h>
#include <mazecast-engine.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

typedef mazecast_engine_point spot;

static atomic_uint allocations;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void *__real_realloc(void *old, size_t size), *__wrap_realloc(void *old, size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);

void *__wrap_realloc(void *old, size_t size) {
    allocations++;
    return __real_realloc(old, size);
}

void *__wrap_calloc(size_t count, size_t size) {
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_malloc(size_t size) {
    allocations++;
    return __real_malloc(size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static mazecast_engine_maze *generated(const char *recipe) {
    mazecast_engine_error error;
    mazecast_engine_maze *map = mazecast_engine_generate(recipe, &error);
    if (!map) fail_msg("%s", error.text);
    return map;
}

static mazecast_engine_finder *finder_for(const mazecast_engine_maze *map, const char *options) {
    mazecast_engine_error error;
    mazecast_engine_finder *finder = mazecast_engine_finder_new(map, options, &error);
    if (!finder) fail_msg("%s", error.text);
    return finder;
}

static spot any_open(dice *random, const mazecast_engine_maze *map) {
    const mazecast_engine_layout *layout = mazecast_engine_get_layout(map);
    for (;;) {
        int32_t at = (int32_t)dice_below(random, (uint32_t)(layout->width * layout->height));
        if (layout->costs[at]) return (spot){at % layout->width, at / layout->width};
    }
}

static void a_games_own_cells_give_paths_round_walls_and_mud(void **unused) {
    (void)unused;
    const uint8_t costs[] = {1, 9, 1, 1, 1, 1, 1, 0, 1}, walls[] = {0, 0, 0, 2, 0, 0, 0, 0, 0};
    mazecast_engine_maze *map = mazecast_engine_from_cells(3, 3, costs, walls, "goal=2,0", NULL);
    mazecast_engine_finder *finder = finder_for(map, NULL);
    assert_int_equal(mazecast_engine_get_layout(map)->walls[4], 8);
    assert_true(mazecast_engine_find_path(finder, (spot){0, 0}, NULL, 0)->cost == 10);
    assert_true(mazecast_engine_set_wall(map, 1, 1, 0, 1, false));
    const mazecast_engine_path *path = mazecast_engine_find_path(finder, (spot){0, 0}, NULL, 0);
    const spot round[] = {{0, 0}, {0, 1}, {1, 1}, {2, 1}, {2, 0}};
    assert_true(path->optimal && path->cost == 4 && path->cell_count == 5);
    assert_memory_equal(path->cells, round, sizeof round);
    assert_true(mazecast_engine_set_cost(map, 1, 1, 0) && mazecast_engine_set_cost(map, 1, 0, 0));
    assert_int_equal(mazecast_engine_find_path(finder, (spot){0, 0}, NULL, 0)->status,
                     MAZECAST_ENGINE_UNREACHABLE);
    mazecast_engine_finder_free(finder);
    mazecast_engine_maze_free(map);
}

static void with_blocks_a_maze_is_tiles_on_which_jps_runs(void **unused) {
    (void)unused;
    mazecast_engine_maze *map = generated("blocks=true&moves=8&width=9&height=4");
    const mazecast_engine_layout *layout = mazecast_engine_get_layout(map);
    assert_true(layout->width == 19 && layout->height == 9 && !layout->costs[0] &&
                layout->start.x == 1);
    mazecast_engine_finder *finder = finder_for(map, "jps");
    assert_int_equal(mazecast_engine_find_path(finder, layout->start, NULL, 0)->status,
                     MAZECAST_ENGINE_FOUND);
    mazecast_engine_finder_free(finder);
    mazecast_engine_maze_free(map);
}

static void bad_input_is_refused_with_its_cause(void **unused) {
    (void)unused;
    mazecast_engine_error error;
    const char *const recipes[][2] = {{"generator=cave", "caves"},
                                      {"widht=4", "widht"},
                                      {"shape=circle&blocks=true", "hexagons"},
                                      {"width=9999&height=9999", "limit"},
                                      {"seed=%ff", "UTF-8"},
                                      {"generator=eller&shape=hex", "eller"},
                                      {"mask=0123456789abcdef0123456789abcdef", "mask"}};
    for (size_t i = 0; i < sizeof recipes / sizeof *recipes; i++) {
        assert_null(mazecast_engine_generate(recipes[i][0], &error));
        assert_non_null(strstr(error.text, recipes[i][1]));
    }
    assert_null(mazecast_engine_from_cells(2, 1, (uint8_t[]){1, 255}, NULL, NULL, &error));
    assert_non_null(strstr(error.text, "[1, 0] is 255"));
    assert_null(mazecast_engine_from_cells(-1, 1, (uint8_t[]){1}, NULL, NULL, NULL));
    assert_null(mazecast_engine_from_cells(1, 1, (uint8_t[]){0}, NULL, NULL, NULL));

    mazecast_engine_maze *map =
        mazecast_engine_from_cells(2, 2, (uint8_t[]){1, 0, 1, 1}, NULL, NULL, NULL);
    assert_null(mazecast_engine_finder_new(map, "bfs:weight=2", &error));
    assert_non_null(strstr(error.text, "weight"));
    assert_null(mazecast_engine_finder_new(map, "solvers=a*", &error));
    assert_non_null(strstr(error.text, "astar"));
    assert_false(mazecast_engine_set_cost(map, 2, 0, 1) ||
                 mazecast_engine_set_cost(map, 0, 0, 10) ||
                 mazecast_engine_set_wall(map, 0, 0, 1, 1, true));
    mazecast_engine_finder *finder = finder_for(map, "solvers=astar&heuristic=zero");
    assert_string_equal(mazecast_engine_find_path(finder, (spot){-1, 0}, NULL, 0)->reason,
                        "start [-1, 0] is outside the maze");
    assert_null(mazecast_engine_find_field(finder, &(spot){1, 0}, 1, &error));
    assert_string_equal(error.text, "goal [1, 0] is a blocked cell");
    mazecast_engine_finder_free(finder);
    mazecast_engine_maze_free(map);
}

/* What is cached for jumping and for landmarks must follow each change. */
static void a_changed_maze_answers_as_a_new_one_of_the_same_cells(void **unused) {
    (void)unused;
    mazecast_engine_maze *map = generated("generator=dungeon&width=24&height=18&moves=8");
    const mazecast_engine_layout *layout = mazecast_engine_get_layout(map);
    mazecast_engine_finder *finders[] = {finder_for(map, "jps"),
                                         finder_for(map, "astar:heuristic=landmarks")};
    dice random = {1};
    for (int round = 0; round < 600; round++) {
        int32_t x = (int32_t)dice_below(&random, 23), y = (int32_t)dice_below(&random, 18);
        bool is_plain = round < 450;
        assert_true(
            mazecast_engine_set_cost(map, x, y, round % 4 ? 1 + (is_plain ? 0 : round % 9) : 0));
        if (!is_plain) assert_true(mazecast_engine_set_wall(map, x, y, x + 1, y, round % 2));
        mazecast_engine_maze *fresh =
            mazecast_engine_from_cells(24, 18, layout->costs, layout->walls, "moves=8", NULL);
        mazecast_engine_finder *reference = finder_for(fresh, "dijkstra");
        spot start = any_open(&random, map), goal = any_open(&random, map);
        double best = mazecast_engine_find_path(reference, start, &goal, 1)->cost;
        for (int i = !is_plain; i < 2; i++)
            assert_true(mazecast_engine_find_path(finders[i], start, &goal, 1)->cost == best);
        mazecast_engine_finder_free(reference);
        mazecast_engine_maze_free(fresh);
    }
    spot start = any_open(&random, map);
    assert_int_equal(mazecast_engine_find_path(finders[0], start, &start, 1)->status,
                     MAZECAST_ENGINE_UNSUPPORTED);
    mazecast_engine_finder_free(finders[0]);
    mazecast_engine_finder_free(finders[1]);
    mazecast_engine_maze_free(map);
}

static void a_field_leads_every_cell_to_a_goal_at_the_cost_of_its_best_path(void **unused) {
    (void)unused;
    const char *const recipes[] = {"generator=caves&terrain=0.4&moves=8",
                                   "shape=hex&loops=0.5&terrain=0.4"};
    for (int i = 0; i < 2; i++) {
        mazecast_engine_maze *map = generated(recipes[i]);
        const uint8_t *costs = mazecast_engine_get_layout(map)->costs;
        mazecast_engine_finder *finder = finder_for(map, "");
        dice random = {2};
        spot goals[3] = {any_open(&random, map), any_open(&random, map)};
        goals[2] = goals[0];
        const mazecast_engine_field *field = mazecast_engine_find_field(finder, goals, 3, NULL);
        for (int32_t at = 0; at < 400; at++) {
            spot here = {at % 20, at / 20}, next = field->next[at];
            assert_true(mazecast_engine_find_path(finder, here, goals, 3)->cost ==
                        field->distance[at]);
            int32_t to = next.y * 20 + next.x;
            assert_int_equal(to == at, field->distance[at] == 0 || !costs[at]);
            double step =
                costs[to] * (i == 0 && next.x != here.x && next.y != here.y ? sqrt(2) : 1);
            assert_true(to == at || fabs(field->distance[to] + step - field->distance[at]) < 1e-6);
        }
        mazecast_engine_finder_free(finder);
        mazecast_engine_maze_free(map);
    }
}

static void after_its_first_query_a_finder_allocates_nothing(void **unused) {
    (void)unused;
    const char *const names[] = {"astar",
                                 "dijkstra",
                                 "bfs",
                                 "jps",
                                 "theta-star",
                                 "greedy",
                                 "bidirectional-astar",
                                 "astar:heuristic=landmarks",
                                 "tour",
                                 "flood-fill"};
    mazecast_engine_maze *map = generated("generator=scatter&width=70&height=70&moves=8&loot=4");
    spot start = mazecast_engine_get_layout(map)->start;
    dice random = {3};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        unsigned before = allocations;
        mazecast_engine_finder *finder = finder_for(map, names[i]);
        mazecast_engine_find_path(finder, start, &start, 1);
        mazecast_engine_find_field(finder, NULL, 0, NULL);
        assert_true(allocations > before);
        before = allocations;
        for (uint32_t query = 0; query < 20; query++) {
            spot goals[] = {any_open(&random, map), any_open(&random, map)};
            assert_int_equal(
                mazecast_engine_find_path(finder, any_open(&random, map), goals, 1 + query % 2)
                    ->status,
                MAZECAST_ENGINE_FOUND);
            assert_non_null(mazecast_engine_find_field(finder, goals, 2, NULL));
        }
        assert_int_equal(allocations, before);
        mazecast_engine_finder_free(finder);
    }
    mazecast_engine_maze_free(map);
}

typedef struct {
    const mazecast_engine_maze *map;
    const char *options;
    double total;
} errand;

static void *add_up_paths(void *argument) {
    errand *job = argument;
    mazecast_engine_finder *finder = mazecast_engine_finder_new(job->map, job->options, NULL);
    dice random = {4};
    for (int query = 0; query < 50; query++) {
        spot start = any_open(&random, job->map), goal = any_open(&random, job->map);
        job->total += mazecast_engine_find_path(finder, start, &goal, 1)->cost;
    }
    mazecast_engine_finder_free(finder);
    return NULL;
}

static void finders_on_different_threads_share_one_maze(void **unused) {
    (void)unused;
    mazecast_engine_maze *map = generated("generator=caves&width=80&height=80&moves=8");
    errand jobs[6];
    pthread_t threads[6];
    for (int i = 0; i < 6; i++) {
        jobs[i] = (errand){map, i % 2 ? "jps" : "astar:heuristic=landmarks", 0};
        assert_int_equal(pthread_create(&threads[i], NULL, add_up_paths, &jobs[i]), 0);
    }
    errand alone = {map, "dijkstra", 0};
    add_up_paths(&alone);
    for (int i = 0; i < 6; i++) {
        pthread_join(threads[i], NULL);
        assert_true(jobs[i].total == alone.total && isfinite(alone.total));
    }
    mazecast_engine_maze_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_games_own_cells_give_paths_round_walls_and_mud),
        cmocka_unit_test(with_blocks_a_maze_is_tiles_on_which_jps_runs),
        cmocka_unit_test(bad_input_is_refused_with_its_cause),
        cmocka_unit_test(a_changed_maze_answers_as_a_new_one_of_the_same_cells),
        cmocka_unit_test(a_field_leads_every_cell_to_a_goal_at_the_cost_of_its_best_path),
        cmocka_unit_test(after_its_first_query_a_finder_allocates_nothing),
        cmocka_unit_test(finders_on_different_threads_share_one_maze),
    };
    return cmocka_run_group_tests_name("engine library", tests, NULL, NULL);
}
