/* Output that can be read in several ways passes if one is right, and no reading hides a fault. */
#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/check/check.h"
#include "common/grade/denial.h"
#include "tests/support/unit.h"

#include <string.h>

#define PATH "path: 0,0 1,0 2,0 2,1\n"
#define SEARCH "0,0\n1,0\n0,1\n2,0\n1,1\n2,1\n"

typedef struct {
    const char *text;
    const char *said; /* part of the verdict's JSON */
} sample;

/* No walls, 3 by 2, from corner to corner; or with the last column shut off. */
static maze *small_maze(bool is_solvable) {
    maze *grid = maze_new(3, 2, false);
    grid->start = 0;
    maze_add_goal(grid, maze_cell(grid, 2, 1));
    for (uint32_t y = 0; y < 2 && !is_solvable; y++)
        maze_set_wall(grid, maze_cell(grid, 1, y), EAST, true);
    problem error;
    assert_true(maze_finish(grid, &error));
    return grid;
}

static search_log *read_as(const char *algorithm, const char *text, bool strict) {
    const limits allowed = LIMITS_DEFAULT;
    json_t *request =
        json_pack("{ss ss sb}", "algorithm", algorithm, "log", text, "strict", strict);
    problem error = {0};
    fields from = fields_of(request, "field", &error);
    search_log *log = search_log_read(&from, &allowed);
    json_decref(request);
    if (!log) fail_msg("%s\n%s", error.detail, text);
    return log;
}

static void expect(const sample *given, bool is_solvable, bool strict, bool ok) {
    maze *grid = small_maze(is_solvable);
    search_log *log = read_as("bfs", given->text, strict);
    json_t *verdict = check_search(grid, log);
    buffer said = {0};
    buffer_add_json(&said, json_incref(verdict));
    if (json_is_true(json_object_get(verdict, "ok")) != ok ||
        !strstr(buffer_text(&said), given->said))
        fail_msg("%s gave %s", given->text, said.data);
    buffer_free(&said);
    json_decref(verdict);
    search_log_free(log);
    maze_release(grid);
}

static void the_right_reading_is_found_and_named(void **unused) {
    (void)unused;
    static const sample samples[] = {
        {"0 0 0\n1 0 1\n0 1 1\n2 0 2\n1 1 2\n2 1 3\n" PATH, "numbers 1 and 2"},
        {"1,0,0\n2,1,0\n3,0,1\n4,2,0\n5,1,1\n6,2,1\n" PATH, "numbers 2 and 3"},
        {"0:0\n1:0\n0:1\n2:0\n1:1\n2:1\npath: 0:0 1:0 2:0 2:1\n", "3:4 is read"},
        {"0-0 1-0 0-1 2-0 1-1 2-1\n0-0 -> 1-0 -> 2-0 -> 2-1\n", "3-4 is read"},
        {"<0|0>\n<1|0>\n<0|1>\n<2|0>\n<1|1>\n<2|1>\n" PATH, "3|4 is read"},
        {"Start: 0,0\npop 1,0\npop 0,1\npop 2,0\npop 1,1\npop 2,1\n" PATH, "start is read from"},
        {SEARCH "Path:\nStart: 0,0\n1,0\n2,0\nGoal: 2,1\n", "Labelled ends"},
        {("Current path: [(0, 0)]\nCurrent path: [(0, 0), (1, 0)]\nCurrent path: [(0, 0), (0, 1)]\n"
          "Current path: [(0, 0), (1, 0), (2, 0)]\n" PATH),
         "last cells of the lines like line 1"},
        {"Level 0: (0, 0)\nLevel 1: (1, 0) (0, 1)\nLevel 2: (2, 0) (1, 1)\n" PATH,
         "\"expanded\":5"},
        {("Path length 0, at 0,0\nPath length 1, at 1,0\nPath length 1, at 0,1\n"
          "Path length 2, at 2,0\n" PATH),
         "like line 1"},
        {"{\nx: 0,\ny: 0\n}\n{\nx: 1,\ny: 0\n}\n{\nx: 0,\ny: 1\n}\n{\nx: 2,\ny: 0\n}\nPath: RRD\n",
         "\"expanded\":4"},
        {"R1C1\nR1C2\nR2C1\nR1C3\npath: R1C1 R1C2 R1C3 R2C3\n", "\"counted_from\":1"},
        {SEARCH "1. go right\n2. go right\n3. go down\n", "\"moves\":3"},
        {SEARCH "on path: 2,1\non path: 2,0\non path: 1,0\non path: 0,0\n", "\"moves\":3"},
        {"d[0][0] = 0\nd[1][0] = 1\nd[0][1] = 1\nd[2][0] = 2\n0 0\n1 0\n2 0\n2 1\n", "\"moves\":3"},
        {"3,2\n" SEARCH PATH, "maze's size"},
        {"1 1 1\n1 1 1\n0 0 0\n1 0 1\n0 1 1\n2 0 2\n1 1 2\n2 1 3\n" PATH, "maze's rows"},
        {"0,0,0\n0,0,0\n" SEARCH PATH, "\"expanded\":6"},
        {"0,0\n  2,2\n1,0\n  5,5\n0,1\n2,0\n1,1\n2,1\n" PATH, "like line 1"},
        {("Added 0,0 to closed\nAdded 1,0 to open\nAdded 1,0 to closed\nAdded 0,1 to closed\n"
          "Added 2,0 to closed\n" PATH),
         "like line 1"},
        {("Take 0,0\nVisited 1,0\nTake 0,1\nVisited 1,1\nTake 1,0\nTake 2,0\n" PATH),
         "like line 1"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        expect(&samples[i], true, true, true);
    expect(&(sample){SEARCH "Here is the shortest path\n0,0\n1,0\n2,0\n2,1\n", "\"moves\":3"}, true,
           false, true);
}

static void no_reading_hides_a_fault(void **unused) {
    (void)unused;
    static const sample samples[] = {
        {"0:0\n1:0\n2:0\n2:1\n" PATH, "Step 2 expands (2,0) with depth = 2"},
        {"0 0 0\n1 0 1\n2 0 2\n2 1 3\n" PATH, "Step 2 expands (2,0) with depth = 2"},
        {"at {\nx: 0,\ny: 0\n}\nat {\nx: 1,\ny: 0\n}\nat {\nx: 2,\ny: 0\n}\n" PATH, "\"line\":9"},
        {"add 0,0 to closed\nadd 1,0 to closed\nadd 2,0 to closed\n" PATH, "out_of_order"},
        /* The pushes are in a right order. */
        {("push 0,0\npop 0,0\npush 1,0\npush 0,1\npop 1,0\npush 2,0\npush 1,1\npop 2,0\n"
          "push 2,1\n" PATH),
         "out_of_order"},
        /* So are the lines without g. */
        {("pop 0,0 g=0\nat 0,0\npop 1,0 g=1\nat 1,0\npop 0,1 g=5\nat 0,1\npop 2,0 g=2\n"
          "at 2,0\n" PATH),
         "wrong_g"},
        {SEARCH "Path:\n0,0\n1,0\n2,0\nCost: 3\nReached 2,1\n", "The path ends at (2,0)"},
        {SEARCH "Seen: [(0, 0), (1, 0), (0, 1), (2, 1)]\n", "broken_path"},
        {SEARCH "Done\n", "missing_path"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        expect(&samples[i], true, true, false);
    expect(&samples[2], true, false, false); /* though its path would pass alone */
}

static void neighbours_printed_like_expansions_are_sifted_out(void **unused) {
    (void)unused;
    static const char *const texts[] = {
        "0,0\n0,1\n1,0\n1,0\n0,0\n1,1\n2,0\n2,0\n1,0\n2,1\n2,1\n" PATH,   /* all of them */
        "0,0\n0,1\n1,0\n1,0\n1,1\n2,0\n2,0\n2,1\n2,1\n" PATH,             /* the new ones */
        "0,0\n0,-1\n0,1\n1,0\n1,0\n1,-1\n2,0\n2,0\n3,0\n2,1\n2,1\n" PATH, /* walls too */
    };
    maze *grid = small_maze(true);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        search_log *log = read_as("greedy", texts[i], true);
        json_t *verdict = check_search(grid, log);
        assert_true(json_is_true(json_object_get(verdict, "ok")));
        assert_int_equal(json_integer_value(json_object_get(verdict, "expanded")), 4);
        json_decref(verdict);
        search_log_free(log);
    }
    maze_release(grid);
}

static void a_recursion_may_push_what_it_expands(void **unused) {
    (void)unused;
    maze *grid = small_maze(false);
    search_log *log = read_as("dfs",
                              "push 0,0\npush 1,0\npush 1,1\npush 0,1\npop 0,1\npop 1,1\npop 1,0\n"
                              "pop 0,0\nno path\n",
                              true);
    json_t *verdict = check_search(grid, log);
    assert_true(json_is_true(json_object_get(verdict, "ok")));
    json_decref(verdict);
    search_log_free(log);
    maze_release(grid);
}

static void words_that_no_solved_maze_brings_out_deny_a_path(void **unused) {
    (void)unused;
    const char *solved = "Hallo\n0,0\n1,0\nWeg: 0,0 1,0\nFertig\n";
    char line[DENIAL_SIZE];
    assert_true(find_denial("Hallo\n0,0\nKein Weg\nZeit: 3 ms\nFertig\n", solved, line));
    assert_string_equal(line, "Kein Weg");
    static const char *const silent[] = {"Hallo\n0,0\nFertig\n", "0,0\nQueue: []\n",
                                         "0,0\nstuck\n0,1\nstuck\n", "0,0\n#A#B#\n", ""};
    for (size_t i = 0; i < COUNT_OF(silent); i++)
        assert_false(find_denial(silent[i], solved, line));
}

static void what_cannot_be_read_is_not_called_wrong(void **unused) {
    (void)unused;
    static const sample samples[] = {
        {"Starting at (0, 0)\nA1\nB1\nA2\n" PATH, "\"unreadable\""},
        {"Took 10:30\n", "\"unreadable\""},
        {"Start: (0, 0)\n" PATH, "No expansion could be read"},
        {"[(0, 0), (1, 0), (2, 0), (2, 1)]\n", "form a path"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        expect(&samples[i], true, true, false);
    expect(&samples[1], true, false, false);
}

static void a_remark_of_the_search_is_no_answer(void **unused) {
    (void)unused;
    static const sample silent[] = {
        {"0,0\n1,0\n0,1\n1,1\nNeighbour (2, 1) is not valid\n", "missing_path"},
        {"0,0\nnot the goal\n1,0\nnot the goal\n0,1\n1,1\nnot the goal\n", "missing_path"},
    };
    for (size_t i = 0; i < COUNT_OF(silent); i++)
        expect(&silent[i], false, true, false);
    expect(&(sample){"0,0\n1,0\n0,1\n1,1\nFailure\n", "line 5 is read as the answer"}, false, true,
           true);
}

static void a_lane_plays_the_reading_that_was_judged(void **unused) {
    (void)unused;
    maze *grid = small_maze(true);
    search_log *log = read_as("bfs", "0:0\n1:0\n0:1\n2:0\n" PATH, false);
    solution played = search_log_replay(log, grid, 1000, NULL);
    assert_int_equal(played.expanded, 4);
    solution_free(&played);
    search_log_free(log);
    maze_release(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_right_reading_is_found_and_named),
        cmocka_unit_test(no_reading_hides_a_fault),
        cmocka_unit_test(neighbours_printed_like_expansions_are_sifted_out),
        cmocka_unit_test(a_recursion_may_push_what_it_expands),
        cmocka_unit_test(words_that_no_solved_maze_brings_out_deny_a_path),
        cmocka_unit_test(what_cannot_be_read_is_not_called_wrong),
        cmocka_unit_test(a_remark_of_the_search_is_no_answer),
        cmocka_unit_test(a_lane_plays_the_reading_that_was_judged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
