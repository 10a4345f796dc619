/* Tours, paths at any angle, and landmarks. */
#include "common/maze/distances.h"
#include "common/solvers/landmarks.h"
#include "tests/support/engine.h"
#include "tests/support/maze_files.h"
#include "tests/support/unit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cost walked_cost(const maze *grid, const solution *result) {
    cost total = 0;
    assert_int_equal(result->status, SOLVE_FOUND);
    assert_int_equal(result->path[0], grid->start);
    for (uint32_t i = 1; i < result->path_length; i++) {
        int way = maze_direction_to(grid, result->path[i - 1], result->path[i]);
        assert_true(way >= 0 && maze_exits(grid, result->path[i - 1]) >> way & 1);
        total += maze_entry_cost(grid, result->path[i], (direction)way);
    }
    return total;
}

static int index_in(const cell *cells, uint32_t count, cell at) {
    for (uint32_t i = 0; i < count; i++)
        if (cells[i] == at) return (int)i;
    return -1;
}

/* It is a walk that passes every stop, and `stops` is the order in which it first does. */
static void check_tour(const maze *grid, const solution *result) {
    bool of_loot = result->objective == OBJECTIVE_LOOT;
    const cell *stops = of_loot ? grid->loot : grid->goals;
    uint32_t count = of_loot ? grid->loot_count : grid->goal_count, met = 0;
    assert_int_equal(result->cost, walked_cost(grid, result));
    assert_true(index_in(grid->goals, grid->goal_count, result->path[result->path_length - 1]) >=
                0);
    bool *wanted = xcalloc(grid->cell_count, sizeof *wanted);
    for (uint32_t i = 0; i < count; i++)
        wanted[stops[i]] = true;
    for (uint32_t i = 0; i < result->path_length; i++) {
        if (!wanted[result->path[i]]) continue;
        wanted[result->path[i]] = false;
        count--;
        if (i) assert_int_equal(result->notable.cells[met++], result->path[i]);
    }
    assert_int_equal(count, 0);
    assert_int_equal(met, result->notable.count);
    free(wanted);
}

/* Bellman-Ford over pairs of a cell and the stops passed: it knows nothing of legs or orders. */
static cost best_walk(const maze *grid, const cell *stops, uint32_t count) {
    uint32_t cells = grid->cell_count, all = (1U << count) - 1;
    cost *least =
        memset(xmalloc(cells << count, sizeof *least), 0xff, (cells << count) * sizeof *least);
    int at_start = index_in(stops, count, grid->start);
    least[(at_start < 0 ? 0 : cells << at_start) + grid->start] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < cells << count; i++) {
            for (unsigned ways = least[i] == COST_INFINITE ? 0 : maze_exits(grid, i % cells);
                 ways;) {
                direction way = take_direction(&ways);
                cell next = maze_neighbour(grid, i % cells, way);
                int stop = index_in(stops, count, next);
                cost *known = &least[(i / cells | (stop < 0 ? 0 : 1U << stop)) * cells + next];
                cost through = least[i] + maze_entry_cost(grid, next, way);
                changed |= through < *known;
                *known = LESSER(*known, through);
            }
        }
    }
    cost best = COST_INFINITE;
    for (uint32_t i = 0; i < grid->goal_count; i++)
        best = LESSER(best, least[all * cells + grid->goals[i]]);
    free(least);
    return best;
}

static void a_tour_of_few_stops_is_the_best_walk(void **unused) {
    (void)unused;
    for (uint32_t seed = 0; seed < 120; seed++) {
        maze *grid = maze_from_query(
            "width=8&height=7&seed=%u&loops=0.%u&rooms=1&terrain=0.%u&loot=%u&moves=%d"
            "&start=%u,2&goal=7,6&goal=0,6&goal=3,2&goal=%u,0",
            seed, seed % 10, seed % 5, seed % 7, seed % 2 ? 8 : 4, seed % 8, seed % 6);
        solution loot = solve_as("tour", grid, NULL),
                 goals = solve_as("tour:visit=goals", grid, NULL);
        check_tour(grid, &loot);
        check_tour(grid, &goals);
        assert_true(loot.optimal && goals.optimal);
        assert_int_equal(loot.cost, best_walk(grid, grid->loot, grid->loot_count));
        assert_int_equal(goals.cost, best_walk(grid, grid->goals, grid->goal_count));
        solution_free(&loot);
        solution_free(&goals);
        maze_release(grid);
    }
}

static void tours_of_pacman_layouts_have_the_known_lengths(void **unused) {
    (void)unused;
    if (!corpus_folder()) skip();
    char path[512];
    snprintf(path, sizeof path, "%s/tours/expected.tsv", corpus_folder());
    buffer table = file_contents(path);
    int checked = 0;
    for (const char *row = strchr(buffer_text(&table), '\n'); row && row[1];
         row = strchr(row + 1, '\n'), checked++) {
        int name_length = (int)strcspn(row + 1, "\t");
        snprintf(path, sizeof path, "%s/tours/%.*s", corpus_folder(), name_length, row + 1);
        maze *grid = maze_from_file(path);
        solution result = solve_as("tour:visit=goals", grid, NULL);
        check_tour(grid, &result);
        assert_int_equal(result.path_length - 1,
                         strtoul(strchr(row + 2 + name_length, '\t'), NULL, 10));
        solution_free(&result);
        maze_release(grid);
    }
    assert_true(checked >= 5);
    buffer_free(&table);
}

/* Without loops the best tour walks each passage that leads to loot twice, or once if it leads to
 * the goal. */
static uint32_t best_moves_in_tree(const maze *grid) {
    cost *depth = maze_distances_from_start(grid);
    bool *needed = xcalloc(grid->cell_count, sizeof *needed);
    uint32_t passages = 0;
    for (uint32_t i = 0; i <= grid->loot_count; i++) {
        for (cell at = i ? grid->loot[i - 1] : grid->goals[0]; depth[at] && !needed[at];
             passages++) {
            needed[at] = true;
            cell from = at;
            for (unsigned ways = maze_exits(grid, from); depth[at] >= depth[from];)
                at = maze_neighbour(grid, from, take_direction(&ways));
        }
    }
    uint32_t moves = 2 * passages - (uint32_t)(depth[grid->goals[0]] / COST_STRAIGHT);
    free(needed);
    free(depth);
    return moves;
}

static void a_tour_of_many_stops_is_good_and_says_that_it_is_not_proven(void **unused) {
    (void)unused;
    for (uint32_t seed = 0; seed < 6; seed++) {
        maze *grid = maze_from_query("generator=%s&width=50&height=50&seed=%u&loot=%u",
                                     seed % 2 ? "kruskal" : "backtracker", seed, 19 + 20 * seed);
        solution result = solve_as("tour", grid, NULL);
        check_tour(grid, &result);
        assert_false(result.optimal);
        assert_non_null(strstr(result.reason, "not proven best"));
        assert_in_range(result.path_length - 1, best_moves_in_tree(grid),
                        best_moves_in_tree(grid) * 102 / 100);
        solution_free(&result);
        maze_release(grid);
    }
    maze *full = maze_from_query("width=60&height=60&seed=1&loops=0.5&loot_density=1");
    solution result = solve_as("tour", full, NULL);
    check_tour(full, &result);
    assert_non_null(strstr(result.reason, "nearest next"));
    solution_free(&result);
    maze_release(full);
}

static void a_tour_names_the_stop_that_it_cannot_reach(void **unused) {
    (void)unused;
    maze *grid =
        maze_from_query("generator=empty&width=5&height=1&goal=1,0&goal=4,0&edits=wall:2,0,e");
    solution result = solve_as("tour:visit=goals", grid, NULL);
    assert_int_equal(result.status, SOLVE_UNREACHABLE);
    assert_string_equal(result.reason, "no way leads to the goal at [4, 0]");
    assert_int_equal(result.path_length, 0);
    solution_free(&result);
    maze_release(grid);
}

/* In half cells, so that centres and corners are both whole. */
typedef struct {
    int64_t x, y;
} spot;

static int side_of(spot a, spot b, spot c) {
    int64_t cross = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    return (cross > 0) - (cross < 0);
}

/* The ends count. A line between centres never runs along a wall. */
static bool touches(spot from, spot to, spot a, spot b) {
    return side_of(from, to, a) * side_of(from, to, b) <= 0 &&
           side_of(a, b, from) * side_of(a, b, to) < 0;
}

static spot centre_of(const maze *grid, cell at) {
    return (spot){at % grid->width * 2 + 1, at / grid->width * 2 + 1};
}

static bool touches_any_wall(const maze *grid, cell from, cell to) {
    static const spot corners[5] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    for (cell at = 0; at < grid->cell_count; at++) {
        spot middle = centre_of(grid, at);
        for (int side = 0; side < 4; side++) {
            spot a = {middle.x + corners[side].x, middle.y + corners[side].y};
            spot b = {middle.x + corners[side + 1].x, middle.y + corners[side + 1].y};
            bool is_wall = grid->terrain[at] == BLOCKED || grid->walls[at] >> side & 1;
            if (is_wall && touches(centre_of(grid, from), centre_of(grid, to), a, b)) return true;
        }
    }
    return false;
}

static void an_any_angle_path_touches_no_wall_or_corner(void **unused) {
    (void)unused;
    static const char *const grounds[] = {"generator=scatter&density=0.3",
                                          "generator=scatter&density=0.08", "loops=1&rooms=4",
                                          "generator=empty&mask=star"};
    for (uint32_t seed = 0; seed < 400; seed++) {
        maze *grid = maze_from_query("%s&width=%u&height=19&seed=%u&moves=%d", grounds[seed % 4],
                                     17 + seed % 11, seed, seed % 3 ? 8 : 4);
        solution result = solve_as("theta-star", grid, NULL),
                 by_moves = solve_as("astar:moves=8", grid, NULL);
        walked_cost(grid, &result);
        const cell *waypoints = result.notable.cells;
        double length = 0;
        for (uint32_t i = 1; i < result.notable.count; i++) {
            assert_false(touches_any_wall(grid, waypoints[i - 1], waypoints[i]));
            assert_true(index_in(result.path, result.path_length, waypoints[i]) > 0);
            spot a = centre_of(grid, waypoints[i - 1]), b = centre_of(grid, waypoints[i]);
            length += hypot((double)(a.x - b.x), (double)(a.y - b.y)) / 2;
        }
        assert_int_equal(waypoints[0], grid->start);
        assert_int_equal(waypoints[result.notable.count - 1], grid->goals[0]);
        assert_true(fabs(length - cost_to_double(result.cost)) < 1e-6);
        assert_true(length < cost_to_double(by_moves.cost) + 1e-6);
        assert_int_equal(result.notable.count == 2,
                         !touches_any_wall(grid, grid->start, grid->goals[0]));
        solution_free(&result);
        solution_free(&by_moves);
        maze_release(grid);
    }
}

static void on_open_ground_an_any_angle_path_is_one_line(void **unused) {
    (void)unused;
    for (uint32_t goal = 1; goal < 13 * 11; goal++) {
        maze *grid = maze_from_query("generator=empty&width=13&height=11&start=0,0&goal=%u,%u",
                                     goal % 13, goal / 13);
        solution result = solve_as("theta-star", grid, NULL);
        assert_int_equal(result.notable.count, 2);
        assert_int_equal(result.path_length - 1, goal % 13 + goal / 13);
        solution_free(&result);
        maze_release(grid);
    }
}

static void landmarks_are_made_once_for_a_maze_and_counted_in_its_size(void **unused) {
    (void)unused;
    problem error;
    maze *grid = maze_from_query("width=60&height=60&seed=1&loops=0.1");
    maze *other_ends = maze_with_ends(grid, 77, NULL, 0, 0, &error);
    size_t before = maze_bytes(grid);
    solution first = solve_as("astar:heuristic=landmarks", other_ends, NULL);
    solution second = solve_as("astar:heuristic=landmarks", grid, NULL),
             plain = solve_as("astar", grid, NULL);
    assert_true(!first.landmarks_cached && second.landmarks_cached);
    assert_int_equal(second.notable.count, MAX_LANDMARKS);
    assert_true(maze_bytes(grid) >= before + sizeof(int64_t) * MAX_LANDMARKS * grid->cell_count);
    assert_true(second.optimal && second.cost == plain.cost &&
                second.expanded * 3 < plain.expanded);
    solution_free(&first);
    solution_free(&second);
    solution_free(&plain);
    maze_release(other_ends);
    maze_release(grid);
}

static void landmarks_are_not_made_on_a_budget_that_cannot_pay_for_them(void **unused) {
    (void)unused;
    maze *grid = maze_from_query("width=60&height=60&seed=1");
    solver_options options = {.heuristic = HEURISTIC_LANDMARKS, .weight = 1};
    solution result = solver_run(solver_named("astar"), &options, grid, 100000, NULL, NULL);
    assert_int_equal(result.status, SOLVE_GAVE_UP);
    assert_null(landmarks_cached(grid, 4));
    solution_free(&result);
    maze_release(grid);
}

static void viewers_are_told_a_tours_walk_and_the_best_cost_to_the_goal(void **unused) {
    (void)unused;
    trace *steps = trace_from_query("generator=empty&width=5&height=1&start=1,0&goal=0,0&goal=4,0&"
                                    "solvers=tour:visit=goals,theta-star");
    json_t *described = json_loads(steps->description, 0, NULL);
    const char *walk = "";
    int best = 0, first = -1, second = -1, last_waypoint = -1, y;
    assert_int_equal(json_unpack(described, "{si s[{ss s[[ii][ii]!]} {s[[ii][ii]!]}]}", "best_cost",
                                 &best, "lanes", "walk", &walk, "stops", &first, &y, &second, &y,
                                 "waypoints", &y, &y, &last_waypoint, &y),
                     0);
    assert_string_equal(walk, "31111");
    assert_true(best == 1 && first == 0 && second == 4 && last_waypoint == 0);
    json_decref(described);
    trace_release(steps);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tour_of_few_stops_is_the_best_walk),
        cmocka_unit_test(tours_of_pacman_layouts_have_the_known_lengths),
        cmocka_unit_test(a_tour_of_many_stops_is_good_and_says_that_it_is_not_proven),
        cmocka_unit_test(a_tour_names_the_stop_that_it_cannot_reach),
        cmocka_unit_test(an_any_angle_path_touches_no_wall_or_corner),
        cmocka_unit_test(on_open_ground_an_any_angle_path_is_one_line),
        cmocka_unit_test(landmarks_are_made_once_for_a_maze_and_counted_in_its_size),
        cmocka_unit_test(landmarks_are_not_made_on_a_budget_that_cannot_pay_for_them),
        cmocka_unit_test(viewers_are_told_a_tours_walk_and_the_best_cost_to_the_goal),
    };
    return cmocka_run_group_tests_name("paths", tests, NULL, NULL);
}
