/* The generators that make a place rather than a puzzle. */
#include "common/maze/regions.h"
#include "common/maze/statistics.h"
#include "tests/support/engine.h"
#include "tests/support/unit.h"

#include <stdlib.h>

static json_int_t figure(const maze *grid, const char *name) {
    json_t *figures = maze_statistics(grid);
    json_int_t value = json_integer_value(json_object_get(figures, name));
    json_decref(figures);
    return value;
}

static void caves_are_wide_and_in_one_piece(void **unused) {
    (void)unused;
    for (int seed = 0; seed < 20; seed++) {
        maze *grid = maze_from_query("generator=caves&width=60&height=40&seed=%d", seed);
        assert_int_equal(maze_region_count(grid), 1);
        assert_in_range(grid->open_count, 2400 * 4 / 10, 2400 * 8 / 10);
        assert_true(figure(grid, "junctions") > grid->open_count * 3 / 4);
        assert_false(grid->has_thin_walls);
        maze_release(grid);
    }
}

static bool have_rock_between(rectangle a, rectangle b) {
    return a.x + a.width < b.x || b.x + b.width < a.x || a.y + a.height < b.y ||
           b.y + b.height < a.y;
}

static void a_dungeon_has_separate_rooms_and_loops_add_corridors(void **unused) {
    (void)unused;
    for (int seed = 0; seed < 30; seed++) {
        const char *plan =
            "generator=dungeon&width=60&height=40&room_min=4&room_max=7&loot=9&loot_in=rooms";
        maze *grid = maze_from_query("%s&seed=%d", plan, seed);
        maze *looped = maze_from_query("%s&seed=%d&loops=0.5", plan, seed);
        assert_int_equal(maze_region_count(grid), 1);
        assert_false(grid->has_thin_walls);
        assert_true(grid->room_count >= 10 && grid->open_count < grid->cell_count / 2);
        for (uint32_t i = 0; i < grid->room_count; i++) {
            assert_in_range(grid->rooms[i].width, 4, 7);
            assert_in_range(grid->rooms[i].height, 4, 7);
            for (uint32_t k = 0; k < i; k++)
                assert_true(have_rock_between(grid->rooms[i], grid->rooms[k]));
        }
        assert_true(figure(looped, "loops") >= figure(grid, "loops") + 3);
        maze_release(grid);
        maze_release(looped);
    }
}

static bool is_goal(const maze *grid, cell at) {
    for (uint32_t i = 0; i < grid->goal_count; i++)
        if (grid->goals[i] == at) return true;
    return false;
}

static bool hand_on_wall_arrives(const maze *grid, unsigned turn) {
    cell at = grid->start;
    direction way = NORTH;
    for (uint32_t moves = 0; moves < 4 * grid->cell_count && !is_goal(grid, at); moves++) {
        for (way = (way + turn) % 4; grid->walls[at] >> way & 1;)
            way = (way + 4 - turn) % 4;
        at = maze_neighbour(grid, at, way);
    }
    return is_goal(grid, at);
}

static void check_contest_rules(maze *grid) {
    assert_int_equal(maze_region_count(grid), 1);
    assert_int_equal(grid->start, maze_cell(grid, 0, grid->height - 1));
    assert_int_equal(grid->walls[grid->start], ALL_SIDES & ~(1 << NORTH));
    int entrances = 0, bare_posts = 0;
    for (cell at = 0; at < grid->cell_count; at++) {
        for (unsigned sides = grid->exits[at] & ALL_SIDES; sides;) {
            cell next = maze_neighbour(grid, at, take_direction(&sides));
            entrances += is_goal(grid, at) && !is_goal(grid, next);
        }
        if (!(grid->exits[at] >> SOUTH_EAST & 1)) continue;
        assert_int_equal(at, grid->goals[0]);
        bare_posts++;
    }
    assert_int_equal(entrances, 1);
    assert_int_equal(bare_posts, grid->goal_count == 4);
    assert_false(hand_on_wall_arrives(grid, 1) || hand_on_wall_arrives(grid, 3));
    maze_release(grid);
}

static void micromouse_mazes_keep_the_contest_rules(void **unused) {
    (void)unused;
    maze *usual = maze_from_query("generator=micromouse");
    assert_true(usual->width == 16 && usual->height == 16 && usual->goal_count == 4);
    assert_int_equal(usual->goals[0], maze_cell(usual, 7, 7));
    maze_release(usual);
    for (int seed = 0; seed < 1000; seed++) {
        check_contest_rules(maze_from_query("generator=micromouse&seed=%d", seed));
        check_contest_rules(maze_from_query("generator=micromouse&seed=%d&width=%d&height=%d", seed,
                                            5 + seed % 4, 5 + seed % 7));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(caves_are_wide_and_in_one_piece),
        cmocka_unit_test(a_dungeon_has_separate_rooms_and_loops_add_corridors),
        cmocka_unit_test(micromouse_mazes_keep_the_contest_rules),
    };
    return cmocka_run_group_tests_name("levels", tests, NULL, NULL);
}
