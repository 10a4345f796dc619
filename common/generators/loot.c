/* Loot lies on distinct cells that can be reached, and never on the start or a goal. */
#include "common/generators/features.h"
#include "common/maze/regions.h"

#include <math.h>

const char *const loot_place_names[] = {"anywhere", "rooms", "dead-ends", NULL};

static void keep_only_rooms(builder *build, bool *allowed) {
    const maze *grid = build->grid;
    bool *in_room = xcalloc(grid->cell_count, sizeof *in_room);
    for (uint32_t i = 0; i < grid->room_count && !build_over_budget(build); i++) {
        rectangle room = grid->rooms[i];
        for (uint32_t y = room.y; y < room.y + room.height; y++)
            for (uint32_t x = room.x; x < room.x + room.width; x++)
                in_room[maze_cell(grid, x, y)] = true;
        build->work += (uint64_t)room.width * room.height;
    }
    for (cell at = 0; at < grid->cell_count; at++)
        allowed[at] &= in_room[at];
    free(in_room);
}

/* Sets `allowed` for the cells that could take an item, and counts them. */
static uint32_t find_places(builder *build, loot_place where, bool *allowed, cell *scratch) {
    const maze *grid = build->grid;
    maze_flood(grid, open_start(grid), allowed, scratch);
    if (where == LOOT_IN_ROOMS) keep_only_rooms(build, allowed);
    allowed[grid->start] = false;
    for (uint32_t i = 0; i < grid->goal_count; i++)
        allowed[grid->goals[i]] = false;
    for (uint32_t i = 0; i < grid->loot_count; i++)
        allowed[grid->loot[i]] = false;
    uint32_t count = 0;
    for (cell at = 0; at < grid->cell_count; at++) {
        if (where == LOOT_IN_DEAD_ENDS && __builtin_popcount(maze_open_sides(grid, at)) != 1)
            allowed[at] = false;
        count += allowed[at];
    }
    return count;
}

bool add_loot(builder *build, const recipe *plan, quantity wanted, double density, problem *error) {
    maze *grid = build->grid;
    bool *allowed = xcalloc(grid->cell_count, sizeof *allowed);
    cell *order = xmalloc(grid->cell_count, sizeof *order);
    uint32_t places = find_places(build, plan->loot_in, allowed, order);
    uint32_t count = GREATER(wanted.least, LESSER(wanted.most, places));
    if (density > 0) count = GREATER((uint32_t)lround(density * places), 1);

    /* Every cell is dealt, allowed or not, so that moving the start leaves the other items be. */
    for (cell at = 0; at < grid->cell_count; at++)
        order[at] = at;
    for (uint32_t i = 0, placed = 0; count <= places && placed < count; i++) {
        cell at = dice_deal(&build->random, order, i, grid->cell_count);
        if (!allowed[at]) continue;
        maze_add_loot(grid, at);
        show(build, OP_LOOT, at, 0);
        end_step(build);
        placed++;
    }
    free(order);
    free(allowed);
    if (count <= places) return true;
    return problem_coded(error, CODE_NO_SPACE,
                         "loot: %u cannot fit; with loot_in=%s there are %u free cells that can be "
                         "reached, leaving out the start and the goals",
                         count, loot_place_names[plan->loot_in], places);
}
