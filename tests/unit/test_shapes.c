#include "common/base/memory.h"
#include "common/generators/bridges.h"
#include "common/maze/distances.h"
#include "common/maze/regions.h"
#include "tests/support/engine.h"
#include "tests/support/unit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const masks[] = {"", "disc", "ring", "diamond", "heart", "star"};

static bool same_place(xy a, xy b) {
    return hypot(a.x - b.x, a.y - b.y) < 1e-9;
}

static void check_outline(const maze *grid, cell at) {
    lattice cells = maze_lattice(grid);
    xy extent = grid->shape->extent(cells), centre = maze_centre(grid, at);
    cell_edge edges[MAX_CELL_SIDES];
    unsigned count = lattice_outline(cells, maze_point(grid, at), edges);
    for (unsigned i = 0; i < count; i++) {
        cell_edge edge = edges[i];
        assert_true(same_place(edge.to, edges[(i + 1) % count].from));
        assert_true(edge.to.x > -1e-9 && edge.to.x < extent.x + 1e-9);
        assert_true(edge.to.y > -1e-9 && edge.to.y < extent.y + 1e-9);
        if (!(maze_inner_sides(grid, at) >> edge.side & 1)) continue;
        cell next = maze_neighbour(grid, at, edge.side);
        assert_true(maze_inner_sides(grid, next) >> opposite(edge.side) & 1);
        assert_int_equal(maze_neighbour(grid, next, opposite(edge.side)), at);
        assert_int_equal(maze_direction_to(grid, at, next), edge.side);
        cell_edge back = grid->shape->edge(cells, maze_point(grid, next), opposite(edge.side));
        assert_true(same_place(edge.from, back.to) && same_place(edge.to, back.from));
        assert_true(edge.radius == back.radius);
        xy beyond = maze_centre(grid, next);
        double step = hypot(beyond.x - centre.x, beyond.y - centre.y);
        assert_true(step > 0.78 && step < grid->shape->longest_step + 1e-9);
    }
}

static void neighbours_are_mutual_and_share_a_side_in_the_drawing(void **unused) {
    (void)unused;
    for (const char *const *shape = shape_names; *shape; shape++) {
        for (int side = 1; side < 20; side++) {
            maze *grid = maze_from_query("shape=%s&width=%d&height=%d", *shape, 21 - side, side);
            for (cell at = 0; at < grid->cell_count; at++)
                if (!maze_is_absent(grid, at)) check_outline(grid, at);
            maze_release(grid);
        }
    }
}

static void a_shapes_distance_is_exact_on_open_ground(void **unused) {
    (void)unused;
    for (const char *const *shape = shape_names; *shape; shape++) {
        maze *grid = maze_from_query("generator=empty&shape=%s&width=25&height=11", *shape);
        for (grid->start = 0; grid->start < grid->cell_count; grid->start++) {
            if (maze_is_absent(grid, grid->start)) continue;
            cost *moves = maze_distances_from_start(grid);
            for (cell at = 0; at < grid->cell_count; at++)
                if (!maze_is_absent(grid, at))
                    assert_int_equal(
                        moves[at] / COST_STRAIGHT,
                        grid->shape->distance(maze_point(grid, grid->start), maze_point(grid, at)));
            free(moves);
        }
        maze_release(grid);
    }
}

static uint32_t count_passages(const maze *grid) {
    uint32_t ends = 0;
    for (cell at = 0; at < grid->cell_count; at++) {
        unsigned open = ~grid->walls[at] & grid->sides;
        assert_int_equal(open & ~maze_inner_sides(grid, at), 0);
        if (maze_is_absent(grid, at)) assert_int_equal(grid->terrain[at], BLOCKED);
        ends += (uint32_t)__builtin_popcount(open);
    }
    return ends / 2;
}

static bool takes(const generator *maker, const char *shape, const char *outline) {
    return !(maker->squares_only && strcmp(shape, "square") != 0) &&
           !(maker->needs_rectangle && *outline);
}

static void for_each_recipe(void (*check)(const generator *maker, const char *query)) {
    for (const generator *const *row = generators; *row; row++) {
        for (const char *const *shape = shape_names; *shape; shape++) {
            for (size_t i = 0; i < COUNT_OF(masks); i++) {
                char query[128];
                snprintf(query, sizeof query, "generator=%s&shape=%s&mask=%s", (*row)->name, *shape,
                         masks[i]);
                problem error;
                if (takes(*row, *shape, masks[i]))
                    check(*row, query);
                else if (try_maze(query, &error) || !strstr(error.detail, (*row)->squares_only))
                    fail_msg("%s is not refused with its reason", query);
            }
        }
    }
}

static void check_spans(const generator *maker, const char *query) {
    for (int side = strstr(query, "mask=")[5] ? 5 : 1; side < 24; side += 1 + side / 4) {
        maze *grid = maze_from_query("%s&width=%d&height=%d&seed=%d", query, side + 1, side, side);
        if (maze_region_count(grid) != 1) fail_msg("%s is in pieces at %d", query, side);
        uint32_t passages = count_passages(grid);
        if (maker->perfect) {
            assert_int_equal(passages, grid->present_count - 1);
            assert_int_equal(grid->open_count, grid->present_count);
            if (grid->open_count > 1) assert_int_not_equal(grid->start, grid->goals[0]);
        }
        maze_release(grid);
    }
}

static void on_every_shape_and_mask_a_perfect_generator_gives_a_spanning_tree(void **unused) {
    (void)unused;
    for_each_recipe(check_spans);
}

static void check_replay(const generator *maker, const char *query) {
    (void)maker;
    const char *features =
        "height=23&seed=2&loops=0.5&terrain=0.3&loot=4&edits=rooms:0-2&density=0.7";
    trace *steps = trace_from_query("%s&%s&solvers=bfs", query, features);
    maze *grid = maze_from_query("%s&%s", query, features);
    assert_int_equal(maze_region_count(grid), 1);
    assert_true(grid->room_count > 0 && grid->loot_count == 4 && grid->has_costs);
    count_passages(grid);
    state *played = trace_state_at(steps, steps->generation.step_count);
    state *shown = state_new_on(maze_lattice(grid), 0);
    state_show_maze(shown, grid);
    assert_memory_equal(played->walls, shown->walls, grid->cell_count);
    assert_memory_equal(played->terrain, shown->terrain, grid->cell_count);
    assert_memory_equal(played->items, shown->items, grid->cell_count);
    free(played);
    free(shown);
    maze_release(grid);
    trace_release(steps);
}

static void the_steps_build_the_maze_with_its_features_on_every_shape_and_mask(void **unused) {
    (void)unused;
    for_each_recipe(check_replay);
}

/* Kirchhoff's theorem: the determinant of the Laplacian less one row and column. */
static double count_trees(const maze *grid) {
    double laplacian[16][16] = {{0}}, product = 1;
    for (cell at = 0; at < grid->cell_count; at++) {
        for (unsigned sides = maze_inner_sides(grid, at); sides; laplacian[at][at]++)
            laplacian[at][maze_neighbour(grid, at, take_direction(&sides))] = -1;
    }
    for (cell pivot = 0; pivot + 1 < grid->cell_count; pivot++) {
        if (laplacian[pivot][pivot] < 1e-9) continue;
        product *= laplacian[pivot][pivot];
        for (cell row = pivot + 1; row < grid->cell_count; row++)
            for (cell column = grid->cell_count; column-- > pivot;)
                laplacian[row][column] -=
                    laplacian[row][pivot] / laplacian[pivot][pivot] * laplacian[pivot][column];
    }
    return round(product);
}

static void wilson_is_uniform_on_every_shape_and_under_a_mask(void **unused) {
    (void)unused;
    const char *const queries[] = {"shape=hex&width=3&height=2", "shape=triangle&width=5&height=2",
                                   "shape=circle&height=2", "mask=disc&width=3&height=3",
                                   "mask=ring&width=3&height=3"};
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        enum { EACH = 30 };
        maze *grid = maze_from_query("%s", queries[i]);
        double trees = count_trees(grid);
        maze_release(grid);
        json_t *counts = json_object(), *count;
        char id[MAZE_ID_SIZE];
        for (int seed = 0; seed < trees * EACH; seed++) {
            grid = maze_from_query("%s&generator=wilson&seed=%d", queries[i], seed);
            maze_id(grid, id);
            json_object_set_new(counts, id,
                                json_integer(json_integer_value(json_object_get(counts, id)) + 1));
            maze_release(grid);
        }
        assert_int_equal(json_object_size(counts), trees);
        double chi_square = 0;
        const char *key;
        json_object_foreach(counts, key, count) chi_square +=
            pow(json_number_value(count) - EACH, 2) / EACH;
        assert_true(chi_square < trees + 4 * sqrt(2 * trees));
        json_decref(counts);
    }
}

/* Rows of `width` letters, in which '.' is open. */
static maze *picture(uint32_t width, const char *letters) {
    maze *grid = maze_new(width, (uint32_t)strlen(letters) / width, false);
    for (cell at = 0; at < grid->cell_count; at++)
        grid->terrain[at] = letters[at] == '.';
    problem error;
    assert_true(maze_finish(grid, &error));
    return grid;
}

static uint32_t cells_inside(maze *stencil, mask_part inside, uint32_t scale) {
    problem error;
    lattice cells = {&square_tiling, stencil->width * scale, stencil->height * scale};
    maze *cut = mask_cut(&(mask){"", stencil, inside}, cells, &error);
    if (!cut) assert_non_null(strstr(error.detail, "mask is empty"));
    uint32_t count = cut ? cut->present_count : 0;
    maze_release(cut);
    maze_release(stencil);
    return count;
}

static void a_picture_is_scaled_and_its_border_is_the_background(void **unused) {
    (void)unused;
    assert_int_equal(cells_inside(picture(4, "....."
                                             "##."
                                             "...."),
                                  INSIDE_AUTO, 3),
                     2 * 9);
    assert_int_equal(cells_inside(picture(4, "#####"
                                             "..#"
                                             "####"),
                                  INSIDE_AUTO, 3),
                     2 * 9);
    assert_int_equal(cells_inside(picture(4, "....."
                                             "##."
                                             "...."),
                                  INSIDE_LIGHT, 1),
                     10);
    assert_int_equal(cells_inside(picture(3, "....#.###"), INSIDE_AUTO, 1), 4);
    assert_int_equal(cells_inside(picture(2, "...."), INSIDE_AUTO, 5), 0);
    assert_int_equal(cells_inside(maze_from_query("width=5&height=5"), INSIDE_AUTO, 2), 100);
    uint32_t disc = cells_inside(maze_from_query("shape=circle&height=20"), INSIDE_AUTO, 1);
    assert_in_range(disc, 0.75 * 128 * 20, 0.88 * 128 * 20);
}

static void pieces_are_joined_by_the_shortest_bridges(void **unused) {
    (void)unused;
    assert_int_equal(cells_inside(picture(9, ".###.##.#"
                                             "#########"
                                             "#########"
                                             ".#######."),
                                  INSIDE_LIGHT, 1),
                     5 + 3 + 2 + 2 + 3);
    dice random = dice_for("1", "pieces");
    for (const char *const *shape = shape_names; *shape; shape++) {
        maze *whole = maze_from_query("generator=empty&shape=%s&width=25&height=9", *shape);
        for (int round = 0; round < 200; round++) {
            cell a = dice_below(&random, whole->cell_count),
                 b = dice_below(&random, whole->cell_count);
            if (maze_is_absent(whole, a) || maze_is_absent(whole, b)) continue;
            bool inside[32 * 9] = {0};
            inside[a] = inside[b] = true;
            bridge_pieces(whole, inside);
            uint32_t count = 0;
            for (cell at = 0; at < whole->cell_count; at++)
                count += inside[at];
            assert_int_equal(
                count, 1 + whole->shape->distance(maze_point(whole, a), maze_point(whole, b)));
        }
        maze_release(whole);
    }
}

static void edits_name_a_shapes_own_sides(void **unused) {
    (void)unused;
    maze *grid = maze_from_query("generator=empty&shape=hex&edits=wall:3,3,NE;wall:3,3,6");
    assert_int_equal(grid->walls[maze_cell(grid, 4, 2)], 1 << SOUTH_WEST);
    assert_int_equal(grid->walls[maze_cell(grid, 3, 4)], 1 << NORTH_EAST);
    maze_release(grid);
    grid = maze_from_query("generator=empty&shape=circle&edits=wall:0,0,out3;wall:3,1,in");
    assert_int_equal(__builtin_popcount(grid->exits[0]), 2);
    maze_release(grid);
}

static void what_a_shape_or_mask_cannot_do_is_refused_with_the_cause(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"shape=hex&edits=wall:1,1,n", "e, w, ne, se, sw or nw"},
        {"shape=hex&moves=8", "diagonals of squares"},
        {"shape=triangle&width=1", "at least 2"},
        {"shape=circle&height=65535", "limit for a circle is 2049"},
        {"shape=circle&start=1,0", "outside the maze's outline"},
        {"mask=disc&edits=cost:0,0,1", "outside the maze's outline"},
        {"mask=ring&width=1", "mask is empty"},
        {"mask=club", "valid: disc"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        problem error;
        assert_null(try_maze(cases[i][0], &error));
        if (!strstr(error.detail, cases[i][1])) fail_msg("%s: %s", cases[i][0], error.detail);
    }
}

static void a_recipe_of_plain_squares_is_written_as_release_1_0_reads_it(void **unused) {
    (void)unused;
    spec request;
    problem error;
    assert_true(try_spec(&request, "shape=square&mask=&seed=1", NULL, &error));
    json_t *written = spec_maze_to_json(&request);
    json_t *expected = json_pack("{ss si si ss}", "generator", "backtracker", "width", 20, "height",
                                 20, "seed", "1");
    assert_true(json_equal(written, expected));
    json_decref(written);
    json_decref(expected);
    spec_free(&request);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbours_are_mutual_and_share_a_side_in_the_drawing),
        cmocka_unit_test(a_shapes_distance_is_exact_on_open_ground),
        cmocka_unit_test(on_every_shape_and_mask_a_perfect_generator_gives_a_spanning_tree),
        cmocka_unit_test(the_steps_build_the_maze_with_its_features_on_every_shape_and_mask),
        cmocka_unit_test(wilson_is_uniform_on_every_shape_and_under_a_mask),
        cmocka_unit_test(a_picture_is_scaled_and_its_border_is_the_background),
        cmocka_unit_test(pieces_are_joined_by_the_shortest_bridges),
        cmocka_unit_test(edits_name_a_shapes_own_sides),
        cmocka_unit_test(what_a_shape_or_mask_cannot_do_is_refused_with_the_cause),
        cmocka_unit_test(a_recipe_of_plain_squares_is_written_as_release_1_0_reads_it),
    };
    return cmocka_run_group_tests_name("shapes", tests, NULL, NULL);
}
