#include "common/api/compare.h"
#include "common/api/documents.h"
#include "common/base/memory.h"
#include "tests/support/engine.h"
#include "tests/support/unit.h"

#include <string.h>

static void bad_recipes_are_refused_by_name(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"width=0", "width must be a whole number from 1 to 65535, not \"0\""},
        {"height=1000000000", "height must be"},
        {"width=60000&height=60000", "the limit is 17640000"},
        {"width=3&width=4", "give it once"},
        {"loops=nan", "loops must be a number from 0 to 1"},
        {"generator=prims", "unknown generator \"prims\"; valid: backtracker, kruskal"},
        {"solvers=a*", "unknown solver \"a*\"; valid: dfs, bfs"},
        {"solvers=bfs:weight=2", "bfs: unknown solver option \"weight\""},
        {"heuristic=taxi", "one of manhattan, euclidean"},
        {"widht=3", "unknown parameter \"widht\""},
        {"moves=6", "moves must be 4, or 8"},
        {"start=20,0", "start [20, 0] is outside the maze"},
        {"goal=1;2", "goal must be a cell"},
        {"start=1,1&edits=cost:1,1,0", "start [1, 1] is inside a wall"},
        {"edits=wall:1,1,e;wall:1,1,q", "edits: number 2, \"wall:1,1,q\""},
        {"edits=open:0,0,n", "the outer edge"},
        {"width=5&height=5&rooms=2", "rooms: only 1 of the 2"},
        {"width=2&height=2&loot=3", "loot: 3 cannot fit"},
        {"loot=1&loot_in=rooms", "loot_in=rooms there are 0"},
        {"room_min=5&room_max=4", "room_min (5) must not be above"},
        {"maze=0123456789abcdef0123456789abcdef&width=3", "cannot go with a stored maze"},
        {"width=\x1b[2J", "\\u001B[2J"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        problem error = {0};
        assert_null(try_maze(cases[i][0], &error));
        assert_in_range(error.kind, 400, 499);
        if (!strstr(error.detail, cases[i][1])) fail_msg("%s: %s", cases[i][0], error.detail);
    }
}

static json_t *canonical(const char *query, const char *body) {
    spec request;
    problem error;
    if (!try_spec(&request, query, body, &error)) fail_msg("%s", error.detail);
    json_t *envelope = spec_to_json(&request, true);
    spec_free(&request);
    return envelope;
}

static void a_query_a_body_and_a_stored_spec_agree(void **unused) {
    (void)unused;
    json_t *from_query =
        canonical("generator=scatter&density=0.1&seed=42&rooms=2&room_max=4&moves=8&"
                  "goal=1,2&goal=3,4&solvers=astar:weight=1.5,dfs&solver_seed=x",
                  NULL);
    json_t *from_body =
        canonical("", "{\"maze\": {\"generator\": \"scatter\", \"density\": 0.1, \"seed\": 42, "
                      "\"rooms\": 2, \"room_max\": 4, \"moves\": 8, \"goals\": [[1, 2], [3, 4]]}, "
                      "\"solvers\": [{\"name\": \"astar\", \"weight\": 1.5}, {\"name\": \"dfs\", "
                      "\"seed\": \"x\"}]}");
    assert_true(json_equal(from_query, from_body));
    spec request;
    problem error;
    assert_true(spec_from_json(&request, from_query, &usual_limits, &error));
    json_t *again = spec_to_json(&request, true);
    assert_true(json_equal(again, from_query));
    spec_free(&request);
    json_decref(again);
    json_decref(from_body);
    json_decref(from_query);
}

static void a_missing_seed_is_drawn_and_echoed(void **unused) {
    (void)unused;
    json_t *specs[] = {canonical("", NULL), canonical("", NULL), canonical("", NULL)};
    assert_true(json_is_string(json_object_get(json_object_get(specs[0], "maze"), "seed")));
    assert_false(json_equal(specs[0], specs[1]) && json_equal(specs[1], specs[2]));
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        json_decref(specs[i]);
}

static void a_small_maze_has_its_known_solution(void **unused) {
    (void)unused;
    spec request;
    problem error;
    buffer solved = {0};
    assert_true(try_spec(&request, "",
                         "{\"width\": 3, \"height\": 2, \"walls\": [\"d53\", \"d56\"], "
                         "\"terrain\": [\"111\", \"191\"], \"start\": [0, 0], \"goals\": [[0, 1]]}",
                         &error));
    assert_true(document_solve(&request, false, &usual_limits, NULL, &solved, &error));
    const char *text = buffer_text(&solved);
    assert_non_null(
        strstr(text, "\"cost\":13,\"moves\":5,\"expanded\":6,\"explored\":6,\"peak_frontier\":1,"));
    assert_non_null(strstr(text, "\"path\":[[0,0],[1,0],[2,0],[2,1],[1,1],[0,1]]}]}"));
    buffer_free(&solved);
    spec_free(&request);
}

static json_t *compare(const char *query, problem *error) {
    json_t *object = query_object(query);
    fields from = fields_of(object, "parameter", error);
    json_t *document = compare_run(&from, &usual_limits, NULL, NULL);
    json_decref(object);
    return document;
}

static double figure(json_t *document, size_t result, const char *name, const char *part) {
    json_t *row = json_array_get(json_object_get(document, "results"), result);
    return json_number_value(json_object_get(json_object_get(row, name), part));
}

static void a_comparison_sums_up_single_solves(void **unused) {
    (void)unused;
    problem error;
    json_t *document = compare("generators=empty,prim&solvers=astar,dfs&seeds=2&loops=0.5", &error);
    assert_float_equal(figure(document, 0, "explored_share", "mean"), 39.0 / 400, 1e-6);
    assert_float_equal(figure(document, 2, "cost_ratio", "max"), 1, 0);
    assert_true(figure(document, 1, "cost_ratio", "min") > 1);
    double expanded[2];
    for (int i = 0; i < 2; i++) {
        maze *grid = maze_from_query("generator=prim&loops=0.5&seed=%d", i + 1);
        solution result = solve_as("astar", grid, NULL);
        expanded[i] = (double)result.expanded;
        solution_free(&result);
        maze_release(grid);
    }
    double apart = GREATER(expanded[0], expanded[1]) - LESSER(expanded[0], expanded[1]);
    assert_float_equal(figure(document, 2, "expanded", "mean"), (expanded[0] + expanded[1]) / 2,
                       1e-3);
    assert_float_equal(figure(document, 2, "expanded", "stddev"), apart * 0.70710678, 1e-3);
    json_decref(document);

    assert_null(compare("width=1000&height=1000&seeds=100", &error));
    assert_non_null(strstr(error.detail, "the budget is 250000000"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_recipes_are_refused_by_name),
        cmocka_unit_test(a_query_a_body_and_a_stored_spec_agree),
        cmocka_unit_test(a_missing_seed_is_drawn_and_echoed),
        cmocka_unit_test(a_small_maze_has_its_known_solution),
        cmocka_unit_test(a_comparison_sums_up_single_solves),
    };
    return cmocka_run_group_tests_name("spec", tests, NULL, NULL);
}
