/* A recipe's `edits`: changes made by hand, such as "wall:3,4,e;cost:5,5,9;rooms:2;start:7,1".
 * They apply in order, so a later one never changes what an earlier one did. */
#include "common/generators/features.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* What follows the colon. */
typedef enum { A_CELL, A_SIDE, A_COST, A_COUNT, A_SHARE } edit_form;

typedef struct {
    builder *build;
    const recipe *plan;
    cell at;
    direction side;
    double amount, least; /* a count may be a range, from `least` to `amount` */
} edit;

static bool is_inner_side(const edit *change) {
    return maze_inner_sides(change->build->grid, change->at) >> change->side & 1;
}

static bool put_wall(const edit *change, problem *error) {
    (void)error;
    if (is_inner_side(change)) build_wall(change->build, change->at, change->side);
    return true;
}

static bool open_wall(const edit *change, problem *error) {
    if (!is_inner_side(change))
        return problem_set(error, PROBLEM_INVALID, "the outer edge is always closed");
    build_passage(change->build, change->at, change->side);
    return true;
}

static void remove_from(const edit *change, cell *list, uint32_t *count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < *count; i++)
        if (list[i] != change->at) list[kept++] = list[i];
    change->build->work += *count;
    *count = kept;
}

static bool set_cost(const edit *change, problem *error) {
    (void)error;
    maze *grid = change->build->grid;
    build_terrain(change->build, change->at, (uint8_t)change->amount);
    if (change->amount == BLOCKED) remove_from(change, grid->loot, &grid->loot_count);
    return true;
}

static bool set_start(const edit *change, problem *error) {
    (void)error;
    change->build->grid->start = change->at;
    change->build->grid->start_assumed = false;
    return true;
}

static bool add_goal(const edit *change, problem *error) {
    (void)error;
    maze_add_goal(change->build->grid, change->at);
    change->build->grid->goals_assumed = false;
    return true;
}

static bool set_goal(const edit *change, problem *error) {
    change->build->grid->goal_count = 0;
    return add_goal(change, error);
}

static bool remove_goal(const edit *change, problem *error) {
    maze *grid = change->build->grid;
    remove_from(change, grid->goals, &grid->goal_count);
    return grid->goal_count || problem_set(error, PROBLEM_INVALID, "a maze needs a goal");
}

static bool more_rooms(const edit *change, problem *error) {
    quantity wanted = {(uint32_t)change->least, (uint32_t)change->amount};
    return add_rooms(change->build, change->plan, wanted, error);
}

static bool more_loot(const edit *change, problem *error) {
    quantity wanted = {(uint32_t)change->least, (uint32_t)change->amount};
    return add_loot(change->build, change->plan, wanted, 0, error);
}

static bool more_loops(const edit *change, problem *error) {
    (void)error;
    add_loops(change->build, change->amount);
    return true;
}

static bool more_terrain(const edit *change, problem *error) {
    (void)error;
    add_terrain(change->build, change->amount);
    return true;
}

static const struct {
    const char *name;
    edit_form form;
    bool (*apply)(const edit *change, problem *error);
} kinds[] = {
    {"wall", A_SIDE, put_wall},          {"open", A_SIDE, open_wall},
    {"cost", A_COST, set_cost},          {"start", A_CELL, set_start},
    {"goal", A_CELL, set_goal},          {"addgoal", A_CELL, add_goal},
    {"removegoal", A_CELL, remove_goal}, {"rooms", A_COUNT, more_rooms},
    {"loot", A_COUNT, more_loot},        {"loops", A_SHARE, more_loops},
    {"terrain", A_SHARE, more_terrain},
};

static bool misspelt(problem *error) {
    return problem_set(error, PROBLEM_INVALID,
                       "valid are wall:X,Y,SIDE and open:X,Y,SIDE (n, e, s or w), cost:X,Y,N "
                       "(0 to 9), start:X,Y, goal:X,Y, addgoal:X,Y, removegoal:X,Y, rooms:N and "
                       "loot:N (or LEAST-MOST), loops:SHARE and terrain:SHARE (0 to 1), with ; "
                       "between them");
}

/* Reads a number and the character that must follow it. */
static bool take_number(const char **text, bool whole, double max, char follower, double *value) {
    size_t length = strspn(*text, whole ? "0123456789" : "0123456789.");
    char *end;
    *value = strtod(*text, &end);
    if (!length || end != *text + length || *end != follower || *value > max) return false;
    *text = end + (follower != '\0');
    return true;
}

static bool take_count(const char *text, edit *change) {
    bool is_range = take_number(&text, true, MAZE_MAX_CELLS, '-', &change->least);
    if (!take_number(&text, true, MAZE_MAX_CELLS, '\0', &change->amount)) return false;
    if (!is_range) change->least = change->amount;
    return change->least <= change->amount;
}

/* By its name or its number. */
static bool read_side(const char *text, edit *change, problem *error) {
    const maze *grid = change->build->grid;
    point at = maze_point(grid, change->at);
    char valid[64] = "";
    for (unsigned sides = grid->shape->sides_of(at); sides;) {
        change->side = take_direction(&sides);
        const char *name = grid->shape->side_name(at, change->side);
        if (strcasecmp(text, name) == 0 || (text[0] == '0' + (int)change->side && !text[1]))
            return true;
        size_t length = strlen(valid);
        snprintf(valid + length, sizeof valid - length, "%s%s",
                 !length ? ""
                 : sides ? ", "
                         : " or ",
                 name);
    }
    return problem_set(error, PROBLEM_INVALID,
                       "valid are wall:X,Y,SIDE and open:X,Y,SIDE, where this cell's SIDE is %s",
                       valid);
}

static bool read_place(const char *text, edit_form form, edit *change, problem *error) {
    const maze *grid = change->build->grid;
    double x, y;
    if (!take_number(&text, true, MAZE_MAX_SIDE, ',', &x) ||
        !take_number(&text, true, MAZE_MAX_SIDE, form == A_CELL ? '\0' : ',', &y) ||
        (form == A_COST && !take_number(&text, true, MAX_TERRAIN, '\0', &change->amount)))
        return misspelt(error);
    if (x >= grid->width || y >= grid->height)
        return problem_set(error, PROBLEM_INVALID,
                           "the cell is outside the maze; x runs from 0 to %u and y from 0 to %u",
                           grid->width - 1, grid->height - 1);
    change->at = maze_cell(grid, (uint32_t)x, (uint32_t)y);
    if (maze_is_absent(grid, change->at))
        return problem_set(error, PROBLEM_INVALID, "the cell is outside the maze's outline");
    return form != A_SIDE || read_side(text, change, error);
}

/* `earlier` counts the edits of this kind before it, so that each has a stream of its own. */
static bool begin_feature(const edit *change, const char *name, unsigned earlier, problem *error) {
    builder *build = change->build;
    char purpose[32];
    snprintf(purpose, sizeof purpose, "%s edit %u", name, earlier);
    build->random = dice_for(change->plan->seed, purpose);
    build->work += 4 * (uint64_t)build->grid->cell_count;
    return open_start(build->grid) != NO_CELL ||
           problem_set(error, PROBLEM_INVALID, "every cell is blocked");
}

static bool apply(edit change, const char *text, unsigned *counts, problem *error) {
    size_t length = strcspn(text, ":"), kind = 0;
    while (kind < COUNT_OF(kinds) &&
           (strlen(kinds[kind].name) != length || strncmp(text, kinds[kind].name, length) != 0))
        kind++;
    if (kind == COUNT_OF(kinds) || !text[length]) return misspelt(error);
    text += length + 1;
    edit_form form = kinds[kind].form;
    if (form < A_COUNT)
        return read_place(text, form, &change, error) && kinds[kind].apply(&change, error);
    if (form == A_COUNT ? !take_count(text, &change)
                        : !take_number(&text, false, 1, '\0', &change.amount))
        return misspelt(error);
    return begin_feature(&change, kinds[kind].name, counts[kind]++, error) &&
           kinds[kind].apply(&change, error);
}

bool apply_edits(builder *build, const recipe *plan, problem *error) {
    char *copy = xstrdup(plan->edits), *rest;
    unsigned counts[COUNT_OF(kinds)] = {0}, number = 1;
    bool applied = true;
    for (char *text = strtok_r(copy, "; \n", &rest); text && applied && !build_over_budget(build);
         text = strtok_r(NULL, "; \n", &rest), number++) {
        applied = apply((edit){.build = build, .plan = plan}, text, counts, error);
        if (!applied)
            problem_reword(error, "edits: number %u, \"%.60s\": %s", number, text, error->detail);
        end_step(build);
    }
    free(copy);
    return applied;
}
