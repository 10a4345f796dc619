#include "common/maze/ends.h"

#include "common/base/buffer.h"
#include "common/base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Reads digits and the spaces around them; NULL if there are none. */
static const char *parse_coordinate(const char *text, uint32_t *value) {
    text += strspn(text, " ");
    if (!isdigit((unsigned char)*text)) return NULL;
    char *end;
    unsigned long number = strtoul(text, &end, 10);
    *value = (uint32_t)LESSER(number, UINT32_MAX);
    return end + strspn(end, " ");
}

static bool is_coordinate(json_t *given, uint32_t *value) {
    double number = json_is_number(given) ? json_number_value(given) : -1;
    if (number < 0 || number > UINT32_MAX) return false;
    *value = (uint32_t)number;
    return *value == number;
}

static bool is_point(json_t *given, point *place) {
    const char *text = json_string_value(given);
    if (text) {
        text = parse_coordinate(text, &place->x);
        text = text && *text == ',' ? parse_coordinate(text + 1, &place->y) : NULL;
        return text && !*text;
    }
    return json_array_size(given) == 2 && is_coordinate(json_array_get(given, 0), &place->x) &&
           is_coordinate(json_array_get(given, 1), &place->y);
}

static bool read_point(fields *from, const char *name, json_t *given, point *place) {
    if (is_point(given, place)) return true;
    buffer shown = {0};
    buffer_add_json(&shown, json_incref(given));
    fields_fail(from, "%s must be a cell, as [x, y] or x,y with whole numbers from 0, not %.60s",
                name, buffer_text(&shown));
    buffer_free(&shown);
    return false;
}

/* One cell, or a list of them. */
static void read_goals(fields *from, const char *name, json_t *given, maze_ends *ends) {
    bool is_list = json_is_array(given) && !json_is_number(json_array_get(given, 0));
    size_t count = is_list ? json_array_size(given) : 1;
    if (!count || count > MAZE_MAX_GOALS) {
        fields_fail(from, "%s must list from 1 to %d cells, not %zu", name, MAZE_MAX_GOALS, count);
        return;
    }
    ends->goals = xrealloc(ends->goals, count, sizeof *ends->goals);
    ends->goal_count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        if (!read_point(from, name, is_list ? json_array_get(given, i) : given, &ends->goals[i]))
            return;
}

const char *const move_counts[] = {"4", "8", NULL};

const option_table end_options = {
    .title = "Ends and moves",
    .usual = &(const maze_ends){0},
    .in_query = EVERY_TAKER,
    .rows = (const option[]){
        {"start", OPTION_TEXT, .placeholder = "X,Y", .traits = OPTION_READ_APART,
         .summary = "A cell as x,y from 0, with the origin at the top left"},
        {"goal", OPTION_TEXT, .placeholder = "X,Y", .traits = OPTION_READ_APART | OPTION_REPEATS,
         .summary = "A cell as x,y; may repeat"},
        {"moves", OPTION_LISTED, offsetof(maze_ends, moves), .choices = move_counts,
         .advice = MOVES_ADVICE, .summary = "8 allows diagonals"},
        {0}}};

void maze_ends_read(fields *from, maze_ends *ends) {
    json_t *start = fields_get(from, "start");
    json_t *goal = fields_get(from, "goal"), *goals = fields_get(from, "goals");
    if (start) ends->has_start = read_point(from, "start", start, &ends->start);
    if (goal && goals) fields_fail(from, "give goal or goals, not both");
    if (goal) read_goals(from, "goal", goal, ends);
    if (goals) read_goals(from, "goals", goals, ends);
    options_read(&end_options, EVERY_TAKER, from, ends);
}

static json_t *point_to_json(point place) {
    return json_pack("[II]", (json_int_t)place.x, (json_int_t)place.y);
}

void maze_ends_write(const maze_ends *ends, json_t *object) {
    if (ends->has_start) json_object_set_new(object, "start", point_to_json(ends->start));
    if (ends->goal_count) {
        json_t *goals = json_array();
        for (uint32_t i = 0; i < ends->goal_count; i++)
            json_array_append_new(goals, point_to_json(ends->goals[i]));
        json_object_set_new(object, "goals", goals);
    }
    options_write(&end_options, EVERY_TAKER, ends, object);
}

void maze_ends_free(maze_ends *ends) {
    free(ends->goals);
    *ends = (maze_ends){0};
}

static bool check_inside(const maze *grid, point place, const char *name, problem *error) {
    if (place.x < grid->width && place.y < grid->height) return true;
    return problem_set(error, PROBLEM_INVALID,
                       "%s [%u, %u] is outside the maze; x runs from 0 to %u and y from 0 to %u",
                       name, place.x, place.y, grid->width - 1, grid->height - 1);
}

static bool check_all_inside(const maze_ends *ends, const maze *grid, problem *error) {
    if (ends->has_start && !check_inside(grid, ends->start, "start", error)) return false;
    for (uint32_t i = 0; i < ends->goal_count; i++)
        if (!check_inside(grid, ends->goals[i], "goal", error)) return false;
    return true;
}

bool maze_ends_place(const maze_ends *ends, maze *grid, problem *error) {
    if (!check_all_inside(ends, grid, error)) return false;
    if (ends->has_start) {
        grid->start = maze_cell(grid, ends->start.x, ends->start.y);
        grid->start_assumed = false;
    }
    if (ends->goal_count) {
        grid->goal_count = 0;
        grid->goals_assumed = false;
    }
    for (uint32_t i = 0; i < ends->goal_count; i++)
        maze_add_goal(grid, maze_cell(grid, ends->goals[i].x, ends->goals[i].y));
    if (ends->moves) grid->moves = ends->moves;
    return true;
}

maze *maze_ends_apply(const maze_ends *ends, maze *base, problem *error) {
    if (!ends->has_start && !ends->goal_count && !ends->moves) return maze_retain(base);
    if (!check_all_inside(ends, base, error)) return NULL;
    cell start = ends->has_start ? maze_cell(base, ends->start.x, ends->start.y) : NO_CELL;
    cell *goals = xmalloc(ends->goal_count, sizeof *goals);
    for (uint32_t i = 0; i < ends->goal_count; i++)
        goals[i] = maze_cell(base, ends->goals[i].x, ends->goals[i].y);
    maze *grid = maze_with_ends(base, start, goals, ends->goal_count, ends->moves, error);
    free(goals);
    return grid;
}
