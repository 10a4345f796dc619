/* For the generators whose walls are blocked cells. */
#include "common/generators/builder.h"
#include "common/maze/regions.h"

void build_scatter(builder *build, double density) {
    const maze *grid = build->grid;
    build_clearing(build, whole_maze(grid));
    for (uint32_t y = 0; y < grid->height; y++) {
        end_step(build);
        for (uint32_t x = 0; x < grid->width; x++)
            if (dice_chance(&build->random, density))
                build_terrain(build, maze_cell(grid, x, y), BLOCKED);
    }
    end_step(build);
}

static cell first_present(const maze *grid) {
    cell at = 0;
    while (maze_is_absent(grid, at))
        at++;
    return at;
}

static void dig_back(builder *build, cell at, const uint8_t *came_by) {
    while (build->grid->terrain[at] == BLOCKED) {
        build_terrain(build, at, 1);
        show_mark(build, at, MARK_ACTIVE);
        at = maze_neighbour(build->grid, at, opposite(came_by[at]));
    }
    end_step(build);
}

/* A breadth-first search through the rock. It takes in each pocket as it meets it, and digs back
 * along the way that it came. */
void build_connections(builder *build) {
    const maze *grid = build->grid;
    bool *reached = xcalloc(grid->cell_count, sizeof *reached);
    uint8_t *came_by = xcalloc(grid->cell_count, 1);
    cell *queue = xmalloc(grid->cell_count, sizeof *queue);

    if (maze_nearest_open(grid, 0, 0) == NO_CELL) build_terrain(build, first_present(grid), 1);
    uint32_t back = maze_flood(grid, maze_nearest_open(grid, 0, 0), reached, queue);
    for (uint32_t front = 0; front < back; front++) {
        cell at = queue[front];
        for (unsigned sides = maze_inner_sides(grid, at); sides;) {
            direction side = take_direction(&sides);
            cell next = maze_neighbour(grid, at, side);
            if (reached[next]) continue;
            if (grid->terrain[next] == BLOCKED) {
                reached[next] = true;
                came_by[next] = side;
                queue[back++] = next;
            } else {
                dig_back(build, at, came_by);
                back += maze_flood(grid, next, reached, queue + back);
            }
        }
    }
    free(queue);
    free(came_by);
    free(reached);
}
