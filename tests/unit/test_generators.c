#include "common/base/memory.h"
#include "common/maze/regions.h"
#include "common/maze/statistics.h"
#include "tests/support/engine.h"
#include "tests/support/unit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint32_t count_with_sides(const maze *grid, int wanted) {
    uint32_t count = 0;
    for (cell at = 0; at < grid->cell_count; at++)
        count += __builtin_popcount(maze_open_sides(grid, at)) == wanted;
    return count;
}

static void check_fills(const generator *maker, uint32_t width, uint32_t height, int seed) {
    maze *grid = maze_from_query("generator=%s&width=%u&height=%u&seed=%d", maker->name, width,
                                 height, seed);
    assert_int_equal(grid->width, width);
    assert_int_equal(grid->height, height);
    if (maze_region_count(grid) != 1) fail_msg("%s %ux%u is in pieces", maker->name, width, height);
    uint64_t passage_ends = 0;
    for (cell at = 0; at < grid->cell_count; at++)
        passage_ends += (unsigned)__builtin_popcount(~grid->walls[at] & ALL_SIDES);
    if (maker->perfect) assert_int_equal(passage_ends, 2 * (width * height - 1));
    maze_release(grid);
}

static void every_size_is_connected_and_perfect_ones_are_trees(void **unused) {
    (void)unused;
    for (const generator *const *row = generators; *row; row++) {
        for (uint32_t width = 1; width <= 19; width++)
            for (uint32_t height = 1; height <= 19; height++)
                check_fills(*row, width, height, (int)(width * height));
        check_fills(*row, 1, 1000, 1);
        check_fills(*row, 1000, 1, 1);
        check_fills(*row, 97, 211, 1);
    }
}

static void a_million_cells_are_no_trouble(void **unused) {
    (void)unused;
    for (const generator *const *row = generators; *row; row++)
        check_fills(*row, 1000, 1000, 2);
}

static void dead_ends_match_the_published_shares(void **unused) {
    (void)unused;
    static const struct {
        const char *name;
        double percent;
    } figures[] = {
        {"backtracker", 10.0}, {"hunt-and-kill", 9.4},  {"division", 23.4},
        {"binary-tree", 25.0}, {"sidewinder", 27.7},    {"eller", 28},
        {"wilson", 29.3},      {"aldous-broder", 29.3}, {"kruskal", 30.6},
        {"prim", 32.3},        {"prim-cells", 35.6},    {"growing-tree&pick=newest", 10.0}};
    int wrong = 0;
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        double percent = 0;
        for (int seed = 0; seed < 20; seed++) {
            maze *grid =
                maze_from_query("generator=%s&width=100&height=100&seed=%d", figures[i].name, seed);
            percent += count_with_sides(grid, 1) / 100.0 / 20;
            maze_release(grid);
        }
        if (fabs(percent - figures[i].percent) <= 1) continue;
        print_error("%s has %.1f%% dead ends\n", figures[i].name, percent);
        wrong++;
    }
    assert_int_equal(wrong, 0);
}

/* Over the 192 spanning trees of a 3 by 3 grid. */
static double chi_square(const char *name) {
    enum { TREES = 192, EACH = 60 };
    uint32_t *counts = xcalloc(1 << 18, sizeof *counts);
    for (int seed = 0; seed < TREES * EACH; seed++) {
        maze *grid = maze_from_query("generator=%s&width=3&height=3&seed=%d", name, seed);
        uint32_t shape = 0;
        for (cell at = 0; at < 9; at++)
            shape = shape << 2 | (grid->walls[at] >> EAST & 3);
        counts[shape]++;
        maze_release(grid);
    }
    double sum = TREES * EACH;
    for (uint32_t shape = 0; shape < 1 << 18; shape++)
        if (counts[shape]) sum += pow((double)counts[shape] - EACH, 2) / EACH - EACH;
    free(counts);
    return sum;
}

static void random_walks_give_uniform_trees(void **unused) {
    (void)unused;
    const double one_in_a_thousand = 257; /* with 191 degrees of freedom */
    assert_true(chi_square("wilson") < one_in_a_thousand);
    assert_true(chi_square("aldous-broder") < one_in_a_thousand);
    assert_true(chi_square("backtracker") > one_in_a_thousand);
}

static void rooms_are_open_and_loot_can_be_reached(void **unused) {
    (void)unused;
    for (const generator *const *row = generators; *row; row++) {
        if (*row == generator_named("dungeon")) continue; /* it has rooms of its own */
        for (int seed = 0; seed < 12; seed++) {
            maze *grid = maze_from_query("generator=%s&width=24&height=17&seed=%d&rooms=4&loot=9&"
                                         "room_min=2&room_max=5&density=0.9&loot_in=%s",
                                         (*row)->name, seed, seed % 2 ? "rooms" : "anywhere");
            assert_int_equal(maze_region_count(grid), 1);
            assert_int_equal(grid->room_count, 4);
            assert_int_equal(grid->loot_count, 9);
            bool in_room[24 * 17] = {0}, used[24 * 17] = {0};
            for (uint32_t i = 0; i < grid->room_count; i++) {
                rectangle room = grid->rooms[i];
                assert_in_range(room.width, 2, 5);
                assert_in_range(room.height, 2, 5);
                for (uint32_t k = 0; k < room.width * room.height; k++) {
                    uint32_t x = k % room.width, y = k / room.width;
                    cell at = maze_cell(grid, room.x + x, room.y + y);
                    assert_false(in_room[at]);
                    in_room[at] = true;
                    if (x && y) assert_true(grid->exits[at] >> NORTH_WEST & 1);
                }
            }
            used[grid->start] = used[grid->goals[0]] = true;
            for (uint32_t i = 0; i < grid->loot_count; i++) {
                cell at = grid->loot[i];
                assert_false(used[at] || grid->terrain[at] == BLOCKED ||
                             (seed % 2 && !in_room[at]));
                used[at] = true;
            }
            maze_release(grid);
        }
    }
}

static void loot_goes_in_dead_ends_by_density(void **unused) {
    (void)unused;
    maze *grid = maze_from_query("generator=prim&seed=1&loot_in=dead-ends&loot_density=0.5");
    for (uint32_t i = 0; i < grid->loot_count; i++)
        assert_int_equal(__builtin_popcount(maze_open_sides(grid, grid->loot[i])), 1);
    assert_in_range(grid->loot_count, count_with_sides(grid, 1) / 2 - 1,
                    count_with_sides(grid, 1) / 2 + 1);
    maze_release(grid);
}

static void loops_and_terrain_take_their_share(void **unused) {
    (void)unused;
    maze *plain = maze_from_query("generator=kruskal&width=50&height=50&seed=3");
    maze *half =
        maze_from_query("generator=kruskal&width=50&height=50&seed=3&loops=0.5&terrain=0.3");
    maze *all = maze_from_query("generator=kruskal&width=50&height=50&seed=3&loops=1");
    uint32_t dead_ends = count_with_sides(plain, 1), costly = 0;
    assert_in_range(count_with_sides(half, 1), dead_ends / 2 - 1, dead_ends / 2);
    assert_int_equal(count_with_sides(all, 1), 0);
    for (cell at = 0; at < plain->cell_count; at++) {
        assert_int_equal(half->walls[at] & ~plain->walls[at], 0);
        assert_int_equal(all->walls[at] & ~half->walls[at], 0);
        costly += half->terrain[at] > 1;
    }
    assert_int_equal(costly, 750);
    maze_release(plain);
    maze_release(half);
    maze_release(all);
}

static void each_feature_has_its_own_stream(void **unused) {
    (void)unused;
    maze *few = maze_from_query("seed=a&loops=0.2&rooms=2&loot=3");
    maze *many = maze_from_query("seed=a&loops=0.2&rooms=2&loot=30&terrain=0.5");
    assert_memory_equal(few->walls, many->walls, few->cell_count);
    assert_memory_equal(few->rooms, many->rooms, 2 * sizeof(rectangle));
    assert_memory_equal(few->loot, many->loot, 3 * sizeof(cell));
    maze_release(few);
    maze_release(many);
}

static void edits_apply_in_order(void **unused) {
    (void)unused;
    maze *grid =
        maze_from_query("generator=empty&width=3&height=2&seed=1&start=1,1&edits=wall:0,0,e;"
                        "wall:1,0,s;open:1,1,n;cost:1,1,0;cost:1,1,7;cost:2,0,0;loot:3;cost:0,0,0");
    assert_memory_equal(grid->walls, ((uint8_t[]){0xb, 0x9, 0x3, 0xc, 0x4, 0x6}), 6);
    assert_memory_equal(grid->terrain, ((uint8_t[]){0, 1, 0, 1, 7, 1}), 6);
    assert_int_equal(grid->loot_count, 2);
    maze_release(grid);
}

static void moving_an_end_by_an_edit_changes_nothing_else(void **unused) {
    (void)unused;
    const char *plan = "generator=scatter&density=0.6&width=31&height=21&seed=1&edits="
                       "cost:15,10,1;cost:3,3,1;cost:4,4,1;rooms:3;loot:6";
    maze *before = maze_from_query("%s", plan);
    maze *after = maze_from_query("%s;start:15,10;goal:3,3;addgoal:4,4;addgoal:15,10;"
                                  "addgoal:3,3;removegoal:3,3",
                                  plan);
    assert_memory_equal(before->terrain, after->terrain, before->cell_count);
    assert_memory_equal(before->loot, after->loot, 6 * sizeof(cell));
    assert_int_equal(after->start, maze_cell(after, 15, 10));
    assert_int_equal(after->goal_count, 2);
    assert_int_equal(after->goals[0], maze_cell(after, 4, 4));
    maze_release(before);
    maze_release(after);
    problem error;
    assert_null(try_maze("edits=removegoal:19,19", &error));
    assert_non_null(strstr(error.detail, "needs a goal"));
}

static void a_range_of_rooms_or_loot_places_as_many_as_fit(void **unused) {
    (void)unused;
    maze *grid = maze_from_query("width=4&height=4&seed=1&edits=rooms:1-3;loot:1-99");
    assert_int_equal(grid->room_count, 1);
    assert_int_equal(grid->loot_count, 14);
    maze_release(grid);
    problem error;
    assert_null(try_maze("width=4&height=4&edits=rooms:3", &error));
    assert_null(try_maze("width=4&height=4&edits=rooms:1;rooms:1-3", &error));
    assert_int_equal(error.code, CODE_NO_SPACE);
}

static void statistics_describe_a_known_maze(void **unused) {
    (void)unused;
    maze *grid = maze_from_query("generator=empty&width=4&height=2&seed=1&goal=2,0&"
                                 "edits=wall:2,0,s;wall:2,0,e;wall:2,1,e;cost:1,0,9");
    json_t *figures = maze_statistics(grid);
    json_t *expected = json_loads("{\"open_cells\": 8, \"reachable_cells\": 6, \"dead_ends\": 4, "
                                  "\"difficulty\": 4, \"junctions\": 2, \"loops\": 1, "
                                  "\"solution_length\": 2, \"solution_cost\": 10, \"farthest\": "
                                  "{\"at\": [2, 0], \"distance\": 10}}",
                                  0, NULL);
    assert_true(json_equal(figures, expected));
    json_decref(figures);
    json_decref(expected);
    maze_release(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_is_connected_and_perfect_ones_are_trees),
        cmocka_unit_test(a_million_cells_are_no_trouble),
        cmocka_unit_test(dead_ends_match_the_published_shares),
        cmocka_unit_test(random_walks_give_uniform_trees),
        cmocka_unit_test(rooms_are_open_and_loot_can_be_reached),
        cmocka_unit_test(loot_goes_in_dead_ends_by_density),
        cmocka_unit_test(loops_and_terrain_take_their_share),
        cmocka_unit_test(each_feature_has_its_own_stream),
        cmocka_unit_test(edits_apply_in_order),
        cmocka_unit_test(moving_an_end_by_an_edit_changes_nothing_else),
        cmocka_unit_test(a_range_of_rooms_or_loot_places_as_many_as_fit),
        cmocka_unit_test(statistics_describe_a_known_maze),
    };
    return cmocka_run_group_tests_name("generators", tests, NULL, NULL);
}
