/* A recipe's `edits`: changes made by hand, such as "wall:3,4,e;cost:5,5,9;rooms:2". */
#include "common/generators/features.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef enum { WALL, OPEN, COST, ROOMS, LOOT, LOOPS, TERRAIN, EDIT_KINDS } edit_kind;

static const char *const kind_names[EDIT_KINDS] = {"wall", "open",  "cost",   "rooms",
                                                   "loot", "loops", "terrain"};

typedef struct {
    edit_kind kind;
    double x, y, amount;
    direction side;
} edit;

/* Reads a number and the character that must follow it. */
static bool take_number(const char **text, bool whole, double max, char follower, double *value) {
    size_t length = strspn(*text, whole ? "0123456789" : "0123456789.");
    char *end;
    *value = strtod(*text, &end);
    if (!length || end != *text + length || *end != follower || *value > max) return false;
    *text = end + (follower != '\0');
    return true;
}

static bool parse(const char *text, edit *change) {
    size_t length = strcspn(text, ":");
    for (change->kind = 0; change->kind < EDIT_KINDS; change->kind++)
        if (strlen(kind_names[change->kind]) == length &&
            strncmp(text, kind_names[change->kind], length) == 0)
            break;
    if (change->kind == EDIT_KINDS || !text[length]) return false;
    text += length + 1;
    if (change->kind >= LOOPS) return take_number(&text, false, 1, '\0', &change->amount);
    if (change->kind >= ROOMS)
        return take_number(&text, true, MAZE_MAX_CELLS, '\0', &change->amount);
    if (!take_number(&text, true, MAZE_MAX_SIDE, ',', &change->x) ||
        !take_number(&text, true, MAZE_MAX_SIDE, ',', &change->y))
        return false;
    if (change->kind == COST) return take_number(&text, true, MAX_TERRAIN, '\0', &change->amount);
    static const char sides[] = "nesw";
    const char *side = strlen(text) == 1 ? strchr(sides, tolower((unsigned char)*text)) : NULL;
    if (side) change->side = (direction)(side - sides);
    return side != NULL;
}

static void set_cost(builder *build, cell at, uint8_t cell_cost) {
    maze *grid = build->grid;
    build_terrain(build, at, cell_cost);
    if (cell_cost != BLOCKED) return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < grid->loot_count; i++)
        if (grid->loot[i] != at) grid->loot[kept++] = grid->loot[i];
    build->work += grid->loot_count;
    grid->loot_count = kept;
}

static bool edit_cell(builder *build, const edit *change, problem *error) {
    const maze *grid = build->grid;
    if (change->x >= grid->width || change->y >= grid->height)
        return problem_set(error, PROBLEM_INVALID,
                           "the cell is outside the maze; x runs from 0 to %u and y from 0 to %u",
                           grid->width - 1, grid->height - 1);
    cell at = maze_cell(grid, (uint32_t)change->x, (uint32_t)change->y);
    if (change->kind == COST) {
        set_cost(build, at, (uint8_t)change->amount);
    } else if (maze_inner_sides(grid, at) >> change->side & 1) {
        if (change->kind == WALL)
            build_wall(build, at, change->side);
        else
            build_passage(build, at, change->side);
    } else if (change->kind == OPEN) {
        return problem_set(error, PROBLEM_INVALID, "the outer edge is always closed");
    }
    return true;
}

/* `earlier` counts the edits of this kind before it, so that each has a stream of its own. */
static bool add_feature(builder *build, const recipe *plan, const edit *change, unsigned earlier,
                        problem *error) {
    char purpose[32];
    snprintf(purpose, sizeof purpose, "%s edit %u", kind_names[change->kind], earlier);
    build->random = dice_for(plan->seed, purpose);
    build->work += 4 * (uint64_t)build->grid->cell_count;
    if (open_start(build->grid) == NO_CELL)
        return problem_set(error, PROBLEM_INVALID, "every cell is blocked");
    if (change->kind == ROOMS) return add_rooms(build, plan, (uint32_t)change->amount, error);
    if (change->kind == LOOT) return add_loot(build, plan, (uint32_t)change->amount, 0, error);
    if (change->kind == LOOPS)
        add_loops(build, change->amount);
    else
        add_terrain(build, change->amount);
    return true;
}

static bool apply(builder *build, const recipe *plan, const char *text, unsigned *counts,
                  problem *error) {
    edit change = {0};
    if (!parse(text, &change))
        return problem_set(error, PROBLEM_INVALID,
                           "valid are wall:X,Y,SIDE and open:X,Y,SIDE (n, e, s or w), cost:X,Y,N "
                           "(0 to 9), rooms:N, loot:N, loops:SHARE and terrain:SHARE (0 to 1), "
                           "with ; between them");
    if (change.kind < ROOMS) return edit_cell(build, &change, error);
    return add_feature(build, plan, &change, counts[change.kind]++, error);
}

bool apply_edits(builder *build, const recipe *plan, problem *error) {
    char *copy = xstrdup(plan->edits), *rest;
    unsigned counts[EDIT_KINDS] = {0}, number = 1;
    bool applied = true;
    for (char *text = strtok_r(copy, "; \n", &rest); text && applied && !build_over_budget(build);
         text = strtok_r(NULL, "; \n", &rest), number++) {
        applied = apply(build, plan, text, counts, error);
        if (!applied)
            problem_reword(error, "edits: number %u, \"%.60s\": %s", number, text, error->detail);
        end_step(build);
    }
    free(copy);
    return applied;
}
