/* What is written of each shape, of blocks and of much loot, and what the legend options spell. */
#include "common/base/memory.h"
#include "common/formats/blocks.h"
#include "common/spec/spec.h"
#include "tests/support/maze_files.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const limits allowed = LIMITS_DEFAULT;

static maze *try_build(const char *recipe_text, problem *error) {
    fields query = fields_of(NULL, "parameter", error);
    spec request;
    uint64_t budget = allowed.work;
    bool read = spec_read_maze(&request, &query, recipe_text, strlen(recipe_text), &allowed, NULL);
    maze *grid = read ? spec_build_maze(&request, &budget, NULL, error) : NULL;
    spec_free(&request);
    return grid;
}

static maze *built(const char *members, const char *more) {
    char text[300];
    snprintf(text, sizeof text, "{\"seed\":3,%s%s}", members, more);
    problem error;
    maze *grid = try_build(text, &error);
    if (!grid) fail_msg("%s: %s", text, error.detail);
    return grid;
}

static void assert_reads_back(const maze *grid, const char *options, const maze *expected) {
    buffer file = maze_exported(grid, options);
    maze *back = maze_from_bytes(file.data, file.size);
    assert_same_maze(back, expected);
    maze_release(back);
    buffer_free(&file);
}

#define FEATURES ",\"height\":9,\"loops\":0.3,\"terrain\":0.3,\"loot\":4"

static void json_holds_every_shape_and_mask(void **state) {
    (void)state;
    static const char *const shapes[] = {"\"shape\":\"square\"", "\"shape\":\"hex\"",
                                         "\"shape\":\"triangle\"", "\"shape\":\"circle\""};
    for (size_t i = 0; i < 2 * COUNT_OF(shapes); i++) {
        maze *grid = built(shapes[i / 2], i % 2 ? FEATURES ",\"mask\":\"ring\"" : FEATURES);
        assert_reads_back(grid, "{}", grid);
        maze_release(grid);
    }
}

static void tiled_holds_squares_and_hexagons_at_any_tile_size(void **state) {
    (void)state;
    static const char *const shapes[] = {"\"shape\":\"square\"", "\"shape\":\"hex\""};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        maze *grid = built(shapes[i], FEATURES ",\"rooms\":2");
        assert_reads_back(grid, "{\"format\":\"tiled\"}", grid);
        assert_reads_back(grid, "{\"format\":\"tiled\",\"tile_size\":50}", grid);
        maze_release(grid);
    }
}

static void a_format_of_squares_refuses_other_shapes_and_names_the_rest(void **state) {
    (void)state;
    maze *grid = built("\"shape\":\"triangle\"", "");
    buffer out = {0};
    problem error;
    assert_false(format_write(grid, &(export_options){.format = "txt"}, &allowed, &out, &error));
    assert_non_null(strstr(error.detail, "txt holds only squares"));
    assert_non_null(strstr(error.detail, "graph"));
    assert_null(try_build("{\"shape\":\"circle\",\"blocks\":true}", &error));
    assert_non_null(strstr(error.detail, "blocks is for squares and hexagons"));
    maze_release(grid);
}

static void blocks_are_what_the_exports_show(void **state) {
    (void)state;
    static const char plain[] = "\"width\":7,\"height\":5,\"loops\":0.5";
    maze *thin = built(plain, ""), *solid = built(plain, ",\"blocks\":true");
    assert_int_equal(solid->width, 15);
    assert_reads_back(thin, "{\"format\":\"txt\"}", solid);
    assert_reads_back(thin, "{\"format\":\"grid\"}", solid);
    assert_reads_back(thin, "{\"format\":\"lay\"}", solid);
    assert_reads_back(
        thin,
        "{\"format\":\"txt\",\"wall_chars\":\"X\",\"floor_chars\":\"-\",\"start_chars\":\"S\"}",
        solid);
    maze *moved = built(plain, ",\"blocks\":true,\"start\":[6,0]");
    assert_int_equal(moved->start, 15 + 13);
    maze_release(moved);
    maze_release(solid);
    maze_release(thin);
}

static void text_of_any_size_and_texture_reads_back(void **state) {
    (void)state;
    static const char *const makers[] = {"backtracker", "kruskal", "scatter", "caves", "division"};
    static const char *const spellings[] = {
        "{\"format\":\"txt\"}",
        "{\"format\":\"grid\",\"start_chars\":\"S\"}",
        "{\"format\":\"txt\",\"wall_chars\":1,\"floor_chars\":0}",
        "{\"format\":\"txt\",\"wall_chars\":\"X\",\"floor_chars\":\"O\"}",
        "{\"format\":\"txt\",\"wall_chars\":\"*\",\"floor_chars\":\".\"}",
    };
    for (unsigned i = 0; i < 40; i++) {
        char members[100];
        snprintf(members, sizeof members, "\"generator\":\"%s\",\"width\":%u,\"height\":%u",
                 makers[i % COUNT_OF(makers)], 6 + i * 7 % 53, 6 + i * 5 % 23);
        maze *solid = built(members, ",\"blocks\":true");
        for (size_t j = 0; j < COUNT_OF(spellings); j++)
            assert_reads_back(solid, spellings[j], solid);
        maze_release(solid);
    }
}

static void csv_keeps_costs_wherever_the_ends_are(void **state) {
    (void)state;
    static const char *const recipes[] = {"\"generator\":\"empty\"", "\"blocks\":true",
                                          "\"generator\":\"empty\",\"start\":[4,4],\"goal\":[9,2]"};
    for (size_t i = 0; i < COUNT_OF(recipes); i++) {
        maze *grid = built(recipes[i], ",\"terrain\":0.9");
        assert_reads_back(grid, "{\"format\":\"grid\"}", grid);
        maze_release(grid);
    }
}

static void mouse_files_keep_every_wall(void **state) {
    (void)state;
    maze *grid = built("\"width\":16,\"height\":16,\"start\":[0,15]",
                       ",\"goals\":[[7,7],[8,7],[7,8],[8,8]]");
    assert_reads_back(grid, "{\"format\":\"num\"}", grid);
    assert_reads_back(grid, "{\"format\":\"maz\"}", grid);
    maze_release(grid);
}

static void assert_written(const char *text, const char *options, const char *expected) {
    maze *grid = maze_from_text(text);
    buffer file = maze_exported(grid, options);
    assert_string_equal(buffer_text(&file), expected);
    buffer_free(&file);
    maze_release(grid);
}

static void files_are_spelled_as_other_programs_read_them(void **state) {
    (void)state;
    static const char open[] = "A.#\n#.B\n";
    assert_written(open, "{\"format\":\"txt\",\"floor_chars\":\" \"}", "A #\n# B\n");
    assert_written(open, "{\"format\":\"grid\"}", "0,0,1\n1,0,0\n");
    assert_written(open,
                   "{\"format\":\"grid\",\"wall_chars\":0,\"start_chars\":2,\"goal_chars\":3}",
                   "2,1,0\n0,1,3\n");
    assert_written(open, "{\"format\":\"lay\"}", "%%%%%\n%P %%\n%% .%\n%%%%%\n");
    assert_written("S 3 # E\n", "{\"format\":\"graph\"}",
                   "{\"directed\":true,\"multigraph\":false,\"graph\":{\"shape\":\"square\","
                   "\"start\":\"0,0\",\"goals\":[\"3,0\"]},\n"
                   "\"nodes\":[\n{\"id\":\"0,0\",\"x\":0.5,\"y\":0.5},\n{\"id\":\"1,0\",\"x\":1.5,"
                   "\"y\":0.5},\n{\"id\":\"3,0\",\"x\":3.5,\"y\":0.5}],\n"
                   "\"edges\":[\n{\"source\":\"0,0\",\"target\":\"1,0\",\"weight\":3},\n{"
                   "\"source\":\"1,0\",\"target\":\"0,0\",\"weight\":1}]}\n");
}

static void the_warning_names_only_what_this_maze_loses(void **state) {
    (void)state;
    maze *grid = built("\"width\":5,\"height\":4,\"loot\":1", "");
    buffer warning = {0};
    format_warn(grid, &(export_options){.format = "json"}, &warning);
    assert_int_equal(warning.size, 0);
    format_warn(grid, &(export_options){.format = "txt"}, &warning);
    assert_non_null(strstr(buffer_text(&warning), "to 11x9 squares"));
    assert_non_null(strstr(warning.data, "txt drops the loot"));
    assert_null(strstr(warning.data, "costs"));
    buffer_free(&warning);
    maze_release(grid);
}

static size_t json_allocations;

static void *counted_malloc(size_t size) {
    json_allocations++;
    return malloc(size);
}

static void much_loot_is_stored_small_sent_in_pieces_and_read_with_no_json_values(void **state) {
    (void)state;
    maze *grid =
        built("\"generator\":\"empty\",\"width\":200,\"height\":200,\"loot_density\":1", "");
    buffer stored = {0}, listed = {0};
    json_set_alloc_funcs(counted_malloc, free);
    format_write_stored(grid, &stored);
    format_write_json(grid, false, &listed);
    assert_in_range(stored.size, 0, 7 * grid->cell_count);
    for (const buffer *document = &stored; document;
         document = document == &stored ? &listed : NULL) {
        maze *back = maze_from_bytes(document->data, document->size);
        assert_same_maze(back, grid);
        maze_release(back);
    }
    assert_in_range(json_allocations, 1, grid->loot_count / 10);
    json_set_alloc_funcs(malloc, free);

    answer tiled = {0};
    problem error;
    assert_true(
        format_answer(grid, &(export_options){.format = "tiled"}, &allowed, &tiled, &error));
    assert_in_range(answer_bytes(&tiled), 0, 16 * grid->cell_count);
    answer_free(&tiled);
    buffer_free(&stored);
    buffer_free(&listed);
    maze_release(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_holds_every_shape_and_mask),
        cmocka_unit_test(tiled_holds_squares_and_hexagons_at_any_tile_size),
        cmocka_unit_test(a_format_of_squares_refuses_other_shapes_and_names_the_rest),
        cmocka_unit_test(blocks_are_what_the_exports_show),
        cmocka_unit_test(text_of_any_size_and_texture_reads_back),
        cmocka_unit_test(csv_keeps_costs_wherever_the_ends_are),
        cmocka_unit_test(mouse_files_keep_every_wall),
        cmocka_unit_test(files_are_spelled_as_other_programs_read_them),
        cmocka_unit_test(the_warning_names_only_what_this_maze_loses),
        cmocka_unit_test(much_loot_is_stored_small_sent_in_pieces_and_read_with_no_json_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
