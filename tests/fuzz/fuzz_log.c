/* Reads a user's log, then judges and replays it. The first byte picks the options and maze. */
#include "common/check/check.h"

#include <assert.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static maze *small_maze(unsigned moves, bool cut_off) {
    maze *grid = maze_new(5, 4, false);
    grid->moves = moves;
    grid->start = 0;
    grid->terrain[maze_cell(grid, 1, 1)] = BLOCKED;
    grid->terrain[maze_cell(grid, 2, 0)] = 5;
    maze_add_goal(grid, maze_cell(grid, 4, 3));
    maze_add_goal(grid, maze_cell(grid, 4, 0));
    for (uint32_t y = !cut_off; y < grid->height; y++)
        maze_set_wall(grid, maze_cell(grid, 2, y), EAST, true);
    problem error;
    if (!maze_finish(grid, &error)) abort();
    return grid;
}

static search_log *read_request(json_t *request) {
    const limits allowed = LIMITS_DEFAULT;
    problem error = {0};
    fields from = fields_of(request, "field", &error);
    search_log *log = search_log_read(&from, &allowed);
    assert(log || *error.detail);
    json_decref(request);
    return log;
}

static void judge_and_replay(const search_log *log, const maze *grid) {
    search_log *stored = read_request(search_log_to_json(log, true));
    assert(stored);
    json_t *verdict = check_search(grid, log), *again = check_search(grid, stored);
    assert(json_equal(verdict, again));
    assert(json_is_true(json_object_get(verdict, "ok")) ||
           json_is_string(json_object_get(verdict, "detail")));
    sink steps = {.limit = UINT32_MAX};
    solution result = search_log_replay(log, grid, UINT32_MAX, &steps);
    assert(steps.step_count > json_integer_value(json_object_get(verdict, "expanded")));
    solution_free(&result);
    sink_free(&steps);
    json_decref(verdict);
    json_decref(again);
    search_log_free(stored);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size) return 0;
    json_t *request =
        json_pack("{ss si sb ss%}", "algorithm", search_kind_names[data[0] % 5], "weight",
                  data[0] & 0x80 ? 2 : 1, "strict", data[0] & 0x40, "log", data + 1, size - 1);
    search_log *log = request ? read_request(request) : NULL;
    if (!log) return 0;
    maze *grid = small_maze(data[0] & 0x10 ? 8 : 4, data[0] & 0x08);
    judge_and_replay(log, grid);
    maze_release(grid);
    search_log_free(log);
    return 0;
}
