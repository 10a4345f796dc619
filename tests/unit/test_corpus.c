/* Public files give their listed answers. With --all, every row of every scenario file does. */
#include "common/base/memory.h"
#include "common/formats/scenario.h"
#include "common/solvers/solver.h"
#include "tests/support/maze_files.h"
#include "tests/support/unit.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLED_ROWS = 12, PATH_SIZE = 512 };
enum { FILE_NAME, WIDTH, HEIGHT, START, GOALS, MOVES, MOVES_TO_CENTRE, COLUMNS };

static bool all_rows;

static void need_corpus(void) {
    if (!corpus_folder()) skip();
}

static void add_cells(buffer *out, const maze *grid, const cell *cells, size_t count) {
    if (!count) buffer_add_text(out, " -");
    for (size_t i = 0; i < count; i++)
        buffer_printf(out, "%s%u,%u", i ? ";" : " ", maze_x(grid, cells[i]),
                      maze_y(grid, cells[i]));
}

static void check_listed_maze(const char *folder, char *const listed[COLUMNS]) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s/%s", corpus_folder(), folder, listed[FILE_NAME]);
    maze *grid = maze_from_file(path);
    buffer actual = {0}, expected = {0};
    bool no_start = grid->start_assumed && *listed[START] == '-';
    bool no_goals = grid->goals_assumed && *listed[GOALS] == '-';
    buffer_printf(&actual, "%s %u %u", path, grid->width, grid->height);
    add_cells(&actual, grid, &grid->start, no_start ? 0 : 1);
    add_cells(&actual, grid, grid->goals, no_goals ? 0 : grid->goal_count);
    buffer_printf(&actual, " %g", maze_best_cost(grid));
    const char *moves = listed[strcmp(listed[MOVES], "no-goal") ? MOVES : MOVES_TO_CENTRE];
    /* The table counts a stray space after one row as a column, which Pacman itself drops. */
    const char *width = strcmp(listed[FILE_NAME], "mediumMaze.lay") ? listed[WIDTH] : "36";
    buffer_printf(&expected, "%s %s %s %s %s %s", path, width, listed[HEIGHT], listed[START],
                  listed[GOALS], strcmp(moves, "unreachable") ? moves : "-1");
    assert_string_equal(buffer_text(&actual), buffer_text(&expected));
    buffer_free(&actual);
    buffer_free(&expected);
    maze_release(grid);
}

static size_t check_listed_mazes(const char *folder) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s/expected.tsv", corpus_folder(), folder);
    buffer table = file_contents(path);
    char *rest = strchr(buffer_text(&table), '\n') + 1;
    size_t count = 0;
    for (char *row; (row = strsep(&rest, "\n")) && *row; count++) {
        char *listed[COLUMNS];
        for (int i = 0; i < COLUMNS; i++)
            listed[i] = strsep(&row, "\t");
        check_listed_maze(folder, listed);
    }
    buffer_free(&table);
    return count;
}

static void mouse_mazes_give_their_listed_answers(void **state) {
    (void)state;
    need_corpus();
    assert_int_equal(check_listed_mazes("micromouse"), 41);
}

static void layouts_give_their_listed_answers(void **state) {
    (void)state;
    need_corpus();
    assert_int_equal(check_listed_mazes("layouts"), 17);
}

static void check_row(const char *path, const scenario_row *row, maze *map, solver_memory *memory) {
    static const char *const names[] = {"astar", "bidirectional-astar", "jps"};
    problem error;
    maze *grid = scenario_row_maze(row, map, &error);
    if (!grid) fail_msg("%s, line %u: %s", path, row->line, error.detail);
    /* Water's shores are thin walls, which jump point search does not take. */
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (map->has_thin_walls && strcmp(names[i], "jps") == 0) continue;
        solver_options options = SOLVER_OPTIONS_DEFAULT;
        solution found =
            solver_run(solver_named(names[i]), &options, grid, UINT32_MAX, memory, NULL);
        if (found.status != SOLVE_FOUND || !scenario_row_matches(row, found.cost))
            fail_msg("%s, line %u: %s found %f, not %f", path, row->line, names[i],
                     cost_to_double(found.cost), row->length);
        solution_free(&found);
    }
    maze_release(grid);
}

static void check_scenario(const char *path, solver_memory *memory) {
    char map_path[PATH_SIZE];
    snprintf(map_path, sizeof map_path, "%.*s.map", (int)(strstr(path, ".map") - path), path);
    maze *map = maze_from_file(map_path);
    buffer file = file_contents(path);
    scenario queries;
    problem error;
    if (!scenario_read(file.data, file.size, &queries, &error)) fail_msg("%s", error.detail);
    for (size_t i = 0; i < queries.count; i += all_rows ? 1 : 1 + queries.count / SAMPLED_ROWS)
        check_row(path, &queries.rows[i], map, memory);
    if (all_rows) print_message("%s: all %zu rows match\n", path, queries.count);
    scenario_free(&queries);
    buffer_free(&file);
    maze_release(map);
}

static void scenarios_give_their_listed_lengths(void **state) {
    (void)state;
    need_corpus();
    char pattern[PATH_SIZE];
    snprintf(pattern, sizeof pattern, "%s/movingai/*.scen", corpus_folder());
    glob_t files;
    assert_int_equal(glob(pattern, 0, NULL, &files), 0);
    assert_int_equal(files.gl_pathc, 11);
    solver_memory *memory = solver_memory_new();
    for (size_t i = 0; i < files.gl_pathc; i++)
        check_scenario(files.gl_pathv[i], memory);
    solver_memory_free(memory);
    globfree(&files);
}

int main(int count, char **arguments) {
    all_rows = count > 1 && strcmp(arguments[1], "--all") == 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mouse_mazes_give_their_listed_answers),
        cmocka_unit_test(layouts_give_their_listed_answers),
        cmocka_unit_test(scenarios_give_their_listed_lengths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
