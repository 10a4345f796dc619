/* Patches of costlier ground. Each is a rough disc of one cost, and takes no notice of walls. */
#include "common/generators/features.h"

#include <math.h>

enum { MAX_RADIUS = 24 };

/* Returns how many plain cells it covered, at most `wanted`. */
static uint32_t lay_patch(builder *build, cell centre, uint32_t max_radius, uint32_t wanted) {
    const maze *grid = build->grid;
    int32_t radius = 1 + (int32_t)dice_below(&build->random, max_radius);
    uint8_t patch_cost = (uint8_t)(2 + dice_below(&build->random, MAX_TERRAIN - 1));
    int32_t centre_x = (int32_t)maze_x(grid, centre), centre_y = (int32_t)maze_y(grid, centre);
    int32_t last_x = LESSER(centre_x + radius, (int32_t)grid->width - 1);
    int32_t last_y = LESSER(centre_y + radius, (int32_t)grid->height - 1);
    uint32_t covered = 0;
    for (int32_t y = GREATER(centre_y - radius, 0); y <= last_y; y++) {
        for (int32_t x = GREATER(centre_x - radius, 0); x <= last_x && covered < wanted; x++) {
            int32_t ragged = (int32_t)dice_below(&build->random, (uint32_t)radius + 1);
            int32_t away = (x - centre_x) * (x - centre_x) + (y - centre_y) * (y - centre_y);
            cell at = maze_cell(grid, (uint32_t)x, (uint32_t)y);
            if (away > radius * radius + ragged || grid->terrain[at] != 1) continue;
            build_terrain(build, at, patch_cost);
            covered++;
        }
    }
    end_step(build);
    return covered;
}

/* The same where x and y are no measure of distance: it spreads from cell to cell. */
static uint32_t grow_patch(builder *build, cell centre, uint32_t max_radius, uint32_t wanted) {
    const maze *grid = build->grid;
    uint32_t radius = 1 + dice_below(&build->random, max_radius), covered = 0;
    uint8_t patch_cost = (uint8_t)(2 + dice_below(&build->random, MAX_TERRAIN - 1));
    cell patch[3 * MAX_RADIUS * (MAX_RADIUS + 1) + 1];
    wanted = LESSER(wanted, 3 * radius * (radius + 1) + 1);
    build_terrain(build, centre, patch_cost);
    patch[covered++] = centre;
    for (uint32_t i = 0; i < covered; i++) {
        cell at = dice_deal(&build->random, patch, i, covered);
        for (unsigned sides = maze_inner_sides(grid, at); sides && covered < wanted;) {
            cell next = maze_neighbour(grid, at, take_direction(&sides));
            if (grid->terrain[next] != 1) continue;
            build_terrain(build, next, patch_cost);
            patch[covered++] = next;
        }
    }
    end_step(build);
    return covered;
}

void add_terrain(builder *build, double share) {
    const maze *grid = build->grid;
    cell *plain = xmalloc(grid->cell_count, sizeof *plain);
    uint32_t count = 0;
    for (cell at = 0; at < grid->cell_count; at++)
        if (grid->terrain[at] == 1) plain[count++] = at;

    uint32_t max_radius = LESSER(2 + LESSER(grid->width, grid->height) / 16, MAX_RADIUS);
    uint32_t wanted = (uint32_t)lround(share * count);
    for (uint32_t i = 0; i < count && wanted; i++) {
        cell centre = dice_deal(&build->random, plain, i, count);
        if (grid->terrain[centre] != 1) continue;
        wanted -=
            (maze_is_square(grid) ? lay_patch : grow_patch)(build, centre, max_radius, wanted);
    }
    free(plain);
}
