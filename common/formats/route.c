#include "common/formats/route.h"

/* Of the sides with nothing beyond, the one furthest from the middle of the drawing. */
static door outermost_door(const maze *grid, cell at) {
    cell_edge edges[MAX_CELL_SIDES];
    unsigned count = lattice_outline(maze_lattice(grid), maze_point(grid, at), edges);
    xy extent = grid->shape->extent(maze_lattice(grid));
    door best = {NO_CELL, NORTH};
    double furthest = -1;
    for (const cell_edge *edge = edges; edge < edges + count; edge++) {
        double dx = edge->from.x + edge->to.x - extent.x, dy = edge->from.y + edge->to.y - extent.y;
        if (maze_inner_sides(grid, at) >> edge->side & 1 || dx * dx + dy * dy <= furthest) continue;
        furthest = dx * dx + dy * dy;
        best = (door){at, edge->side};
    }
    return best;
}

static door door_at(const maze *grid, cell at, const direction preferred[4]) {
    if (!maze_is_rectangle(grid)) return outermost_door(grid, at);
    for (int i = 0; i < 4; i++)
        if (!(maze_inner_sides(grid, at) & 1U << preferred[i])) return (door){at, preferred[i]};
    return (door){NO_CELL, NORTH};
}

door route_entrance(const maze *grid) {
    return door_at(grid, grid->start, (const direction[]){NORTH, WEST, SOUTH, EAST});
}

door route_exit(const maze *grid) {
    door found = {NO_CELL, NORTH};
    for (uint32_t i = 0; i < grid->goal_count && found.at == NO_CELL; i++)
        found = door_at(grid, grid->goals[i], (const direction[]){SOUTH, EAST, NORTH, WEST});
    return found;
}

bool route_solve(const maze *grid, const limits *allowed, solution *best, problem *error) {
    solver_options options = SOLVER_OPTIONS_DEFAULT;
    *best = solver_run(solver_named("dijkstra"), &options, grid, allowed->work, NULL, NULL);
    if (best->status == SOLVE_GAVE_UP)
        return problem_coded(error, CODE_OVER_LIMIT, "there is no solution to draw: %s",
                             best->reason);
    return best->path_length > 0 ||
           problem_set(error, PROBLEM_INVALID,
                       "there is no solution to draw: no goal can be reached from the start");
}
