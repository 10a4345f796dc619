/* Seeds are a promise: these hashes may never change. `make test-builds` runs this under gcc and
 * clang, optimised and not, so it uses nothing but the engine. */
#include "common/base/digest.h"
#include "common/base/memory.h"
#include "common/generators/recipe.h"
#include "common/solvers/solver.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PINS "tests/fixtures/pinned.json"

static maze *build(const generator *maker, tree_pick pick, bool with_features) {
    char edits[] = "wall:3,4,e;rooms:1;loops:0.1;terrain:0.1;loot:2";
    recipe plan = {.generator = maker,
                   .options = GENERATOR_OPTIONS_DEFAULT,
                   .width = 37,
                   .height = 23,
                   .seed = "42",
                   .room_min = 3,
                   .room_max = 6};
    plan.options.pick = pick;
    if (with_features) {
        strcpy(plan.seed, "Ariadne's thread \xc3\xa9");
        plan.loops = plan.terrain = 0.3;
        plan.rooms = plan.loot = 3;
        plan.edits = edits;
    }
    uint64_t budget = UINT32_MAX;
    problem error;
    maze *grid = recipe_build(&plan, NULL, &(maze_ends){.moves = 8}, &budget, NULL, &error);
    if (!grid) abort();
    return grid;
}

static void check_pin(const char *name, digest *hash) {
    char actual[DIGEST_TEXT_SIZE];
    digest_finish(hash, actual);
    json_t *pins = json_load_file(PINS, 0, NULL);
    const char *pinned = json_string_value(json_object_get(pins, name));
    bool same = pinned && strcmp(pinned, actual) == 0;
    json_decref(pins);
    if (!same) fail_msg("%s gives %s, which is not what " PINS " holds", name, actual);
}

static void recipes_give_the_pinned_mazes(void **unused) {
    (void)unused;
    for (const generator *const *row = generators; *row; row++) {
        digest *hash = digest_new();
        for (int variant = 0; variant < 8; variant++) {
            maze *grid = build(*row, (tree_pick)(variant / 2), variant % 2);
            char id[MAZE_ID_SIZE];
            maze_id(grid, id);
            digest_add(hash, id, sizeof id);
            maze_release(grid);
        }
        check_pin((*row)->name, hash);
    }
}

static void shapes_and_masks_give_the_pinned_mazes(void **unused) {
    (void)unused;
    for (shape_number shape = 0; shape_names[shape]; shape++) {
        digest *hash = digest_new();
        const char *const names[] = {
            "backtracker",   "kruskal",      "prim",  "prim-cells", "wilson", "aldous-broder",
            "hunt-and-kill", "growing-tree", "empty", "scatter",    "caves"};
        for (size_t i = 0; i < 6 * COUNT_OF(names); i++) {
            recipe plan = {.generator = generator_named(names[i / 6]),
                           .options = GENERATOR_OPTIONS_DEFAULT,
                           .shape = shape,
                           .width = 64,
                           .height = 17,
                           .seed = "42",
                           .loops = 0.3,
                           .terrain = 0.3,
                           .rooms = 1,
                           .room_min = 2,
                           .room_max = 4,
                           .loot = 3};
            snprintf(plan.mask, sizeof plan.mask, "%s", i % 6 ? mask_names[i % 6 - 1] : "");
            uint64_t budget = UINT32_MAX;
            problem error;
            maze *grid = recipe_build(&plan, NULL, &(maze_ends){0}, &budget, NULL, &error);
            assert_non_null(grid);
            char id[MAZE_ID_SIZE];
            maze_id(grid, id);
            digest_add(hash, id, sizeof id);
            maze_release(grid);
        }
        check_pin(shape_names[shape], hash);
    }
}

static void solvers_take_the_pinned_routes(void **unused) {
    (void)unused;
    maze *mazes[] = {build(generator_named("scatter"), PICK_MIX, false),
                     build(generator_named("kruskal"), PICK_MIX, true)};
    for (const solver *const *row = solvers; *row; row++) {
        digest *hash = digest_new();
        for (unsigned variant = 0; variant < 2 * 5 * 4; variant++) {
            solver_options options = {.heuristic = variant / 2 % 5,
                                      .weight = variant < 30 ? 1 : 1.3,
                                      .ties = variant / 10,
                                      .hand = variant / 20,
                                      .seed = "0"};
            solution result =
                solver_run(*row, &options, mazes[variant % 2], UINT32_MAX, NULL, NULL);
            digest_add_numbers(hash, (uint32_t[]){result.status, (uint32_t)result.expanded}, 2);
            digest_add_numbers(hash, result.path, result.path_length);
            solution_free(&result);
        }
        check_pin((*row)->name, hash);
    }
    for (size_t i = 0; i < COUNT_OF(mazes); i++)
        maze_release(mazes[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recipes_give_the_pinned_mazes),
        cmocka_unit_test(shapes_and_masks_give_the_pinned_mazes),
        cmocka_unit_test(solvers_take_the_pinned_routes),
    };
    return cmocka_run_group_tests_name("pinned", tests, NULL, NULL);
}
