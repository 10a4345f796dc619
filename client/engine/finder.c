/* A solver with its options read and its memory kept, for query after query. */
#include "client/engine/handles.h"
#include "common/solvers/flood.h"
#include "common/spec/solver_options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    mazecast_engine_point *points;
    uint32_t capacity;
} point_list;

struct mazecast_engine_finder {
    maze *grid;
    const solver *algorithm;
    solver_options options;
    solver_memory *memory;

    maze view; /* the maze with the ends of one query */
    cell goals[MAZE_MAX_GOALS];
    bool *is_goal; /* per cell; all false between queries */

    problem trouble;
    solution result;
    mazecast_engine_path path;
    point_list cells, waypoints;

    mazecast_engine_field field;
    double *distance;
    mazecast_engine_point *next;
};

static bool read_solver(mazecast_engine_finder *finder, const char *query) {
    json_t *parameters = parameters_of(query, true, &finder->trouble);
    if (!parameters) return false;
    fields from = fields_of(parameters, "option", &finder->trouble);
    const char *name = "astar";
    fields_text(&from, "solvers", &name);
    finder->algorithm = solver_read(&from, name);
    finder->options = (solver_options)SOLVER_OPTIONS_DEFAULT;
    if (finder->algorithm)
        options_read(&solving_options, finder->algorithm->takes, &from, &finder->options);
    bool valid = fields_finish(&from);
    json_decref(parameters);
    return valid;
}

mazecast_engine_finder *mazecast_engine_finder_new(const mazecast_engine_maze *map,
                                                   const char *options,
                                                   mazecast_engine_error *error) {
    if (!map) return hand_back(&(problem){.detail = "the maze is NULL"}, error);
    mazecast_engine_finder *finder = xcalloc(1, sizeof *finder);
    if (!read_solver(finder, options)) {
        hand_back(&finder->trouble, error);
        free(finder);
        return NULL;
    }
    uint32_t cells = map->grid->cell_count;
    finder->grid = map->grid;
    finder->memory = solver_memory_new();
    workspace_reserve(finder->memory, cells);
    finder->is_goal = xcalloc(cells, sizeof *finder->is_goal);
    GROW(finder->cells.points, finder->cells.capacity, finder->memory->path.capacity);
    GROW(finder->waypoints.points, finder->waypoints.capacity, finder->memory->notable.capacity);
    return finder;
}

void mazecast_engine_finder_free(mazecast_engine_finder *finder) {
    if (!finder) return;
    solver_memory_free(finder->memory);
    free(finder->is_goal);
    free(finder->cells.points);
    free(finder->waypoints.points);
    free(finder->distance);
    free(finder->next);
    free(finder);
}

static bool take_end(mazecast_engine_finder *finder, mazecast_engine_point place, const char *name,
                     cell *at) {
    *at = cell_at(finder->grid, place.x, place.y);
    if (*at != NO_CELL && finder->grid->terrain[*at] != BLOCKED) return true;
    return problem_set(&finder->trouble, PROBLEM_INVALID, "%s [%d, %d] is %s", name, place.x,
                       place.y, *at == NO_CELL ? "outside the maze" : "a blocked cell");
}

/* Makes `view` as maze_with_ends would, but with no allocation. The start is the maze's own. */
static bool take_goals(mazecast_engine_finder *finder, const mazecast_engine_point *goals,
                       uint32_t count) {
    maze *grid = finder->grid, *view = &finder->view;
    memcpy(view, grid, offsetof(maze, references)); /* what follows, other threads may be setting */
    view->base = grid;
    view->goals = finder->goals;
    view->goal_count = 0;
    if (count > MAZE_MAX_GOALS)
        return problem_set(&finder->trouble, PROBLEM_INVALID, "there are %u goals; the limit is %d",
                           count, MAZE_MAX_GOALS);
    bool valid = true, are_given = goals && count;
    for (uint32_t i = 0; valid && i < (are_given ? count : grid->goal_count); i++) {
        cell at;
        valid =
            take_end(finder, are_given ? goals[i] : point_of(grid, grid->goals[i]), "goal", &at);
        if (!valid || finder->is_goal[at]) continue;
        finder->is_goal[at] = true;
        view->goals[view->goal_count++] = at;
    }
    for (uint32_t i = 0; i < view->goal_count; i++)
        finder->is_goal[view->goals[i]] = false;
    return valid;
}

static const mazecast_engine_point *as_points(const maze *grid, const cell *cells, uint32_t count,
                                              point_list *list) {
    GROW(list->points, list->capacity, count);
    for (uint32_t i = 0; i < count; i++)
        list->points[i] = point_of(grid, cells[i]);
    return list->points;
}

const mazecast_engine_path *mazecast_engine_find_path(mazecast_engine_finder *finder,
                                                      mazecast_engine_point start,
                                                      const mazecast_engine_point *goals,
                                                      uint32_t goal_count) {
    static const mazecast_engine_status statuses[] = {
        [SOLVE_FOUND] = MAZECAST_ENGINE_FOUND,
        [SOLVE_UNREACHABLE] = MAZECAST_ENGINE_UNREACHABLE,
        [SOLVE_GAVE_UP] = MAZECAST_ENGINE_GAVE_UP,
        [SOLVE_UNSUPPORTED] = MAZECAST_ENGINE_UNSUPPORTED};
    mazecast_engine_path *path = &finder->path;
    maze *view = &finder->view;
    if (!take_goals(finder, goals, goal_count) || !take_end(finder, start, "start", &view->start)) {
        *path = (mazecast_engine_path){
            .status = MAZECAST_ENGINE_INVALID, .reason = finder->trouble.detail, .cost = INFINITY};
        return path;
    }
    solution *result = &finder->result;
    *result = solver_query(finder->algorithm, &finder->options, view, (limits)LIMITS_DEFAULT.work,
                           finder->memory);
    bool found = result->status == SOLVE_FOUND;
    *path = (mazecast_engine_path){
        .status = statuses[result->status],
        .optimal = found && result->optimal,
        .reason = result->reason,
        .cost = found ? cost_to_double(result->cost) : INFINITY,
        .expanded = result->expanded,
        .cell_count = result->path_length,
        .waypoint_count = result->objective == OBJECTIVE_GOAL ? 0 : result->notable.count};
    path->cells = as_points(view, result->path, path->cell_count, &finder->cells);
    path->waypoints =
        as_points(view, result->notable.cells, path->waypoint_count, &finder->waypoints);
    return path;
}

const mazecast_engine_field *mazecast_engine_find_field(mazecast_engine_finder *finder,
                                                        const mazecast_engine_point *goals,
                                                        uint32_t goal_count,
                                                        mazecast_engine_error *error) {
    if (!take_goals(finder, goals, goal_count)) return hand_back(&finder->trouble, error);
    const maze *view = &finder->view;
    if (!finder->next) {
        finder->field.distance = finder->distance =
            xmalloc(view->cell_count, sizeof *finder->distance);
        finder->field.next = finder->next = xmalloc(view->cell_count, sizeof *finder->next);
    }
    solver_options options = {.moves = finder->options.moves ? finder->options.moves : view->moves};
    search run = search_begin(view, &options, UINT64_MAX, finder->memory, NULL);
    flood water = flood_new(&run);
    flood_to_goals(&water);
    while (flood_next(&water) != NO_CELL)
        continue;
    for (cell at = 0; at < view->cell_count; at++) {
        bool has_way = water.distance[at] != COST_INFINITE;
        finder->distance[at] = has_way ? cost_to_double(water.distance[at]) : INFINITY;
        finder->next[at] =
            point_of(view, has_way && !is_goal(&run, at) ? search_parent(&run, at) : at);
    }
    return &finder->field;
}
