#include "common/formats/figure.h"

static void add_layer(figure *made, layer added) {
    if (added.parts) made->layers[made->layer_count++] = added;
}

static void add_grounds(figure *made) {
    const maze *grid = made->grid;
    unsigned present = 0;
    for (cell at = 0; at < grid->cell_count; at++)
        if (!maze_is_absent(grid, at)) present |= 1U << grid->terrain[at];
    for (unsigned price = 2; price <= MAX_TERRAIN; price++)
        if (present >> price & 1)
            add_layer(made, (layer){LAYER_GROUND, price, ground_colour(price), grid->height});
    if (present >> BLOCKED & 1)
        add_layer(made, (layer){LAYER_GROUND, BLOCKED, {0, 0, 0}, grid->height});
}

bool figure_of(const maze *grid, double wall, bool solved, const limits *allowed, figure *made,
               problem *error) {
    /* The cast is for the count of references alone. */
    *made = (figure){maze_retain((maze *)grid),
                     grid->shape->extent(maze_lattice(grid)),
                     wall,
                     route_entrance(grid),
                     route_exit(grid),
                     .layer_count = 0};
    if (solved && !route_solve(grid, allowed, &made->best, error)) return false;
    uint32_t wall_parts = maze_is_square(grid) ? grid->height + grid->width + 2 : grid->height;
    add_grounds(made);
    add_layer(made, (layer){LAYER_WALLS, 0, {0, 0, 0}, wall_parts});
    add_layer(made, (layer){LAYER_SOLUTION, 0, {0x1f, 0x6f, 0xeb}, made->best.path_length});
    add_layer(made, (layer){LAYER_LOOT, 0, {0xe0, 0x40, 0x9a}, grid->loot_count});
    add_layer(made, (layer){LAYER_GOALS, 0, {0x82, 0x50, 0xdf}, grid->goal_count});
    add_layer(made, (layer){LAYER_START, 0, {0x1a, 0x98, 0x50}, 1});
    return true;
}

void figure_free(figure *shown) {
    solution_free(&shown->best);
    maze_release(shown->grid);
}

double figure_stroke(const figure *shown, const layer *drawn) {
    return drawn->kind == LAYER_WALLS      ? shown->wall
           : drawn->kind == LAYER_SOLUTION ? 0.35 * (1 - shown->wall)
                                           : 0;
}

static bool has_ground(const maze *grid, cell at, unsigned terrain) {
    return grid->terrain[at] == terrain && !maze_is_absent(grid, at);
}

/* Blocked cells are filled, and need no line except the outer edge. */
static bool shows_wall(const figure *shown, cell at, direction side) {
    const maze *grid = shown->grid;
    if (!(maze_inner_sides(grid, at) & 1U << side))
        return !maze_is_absent(grid, at) &&
               (at != shown->entrance.at || side != shown->entrance.side) &&
               (at != shown->exit.at || side != shown->exit.side);
    return grid->walls[at] & 1U << side && grid->terrain[at] != BLOCKED &&
           grid->terrain[maze_neighbour(grid, at, side)] != BLOCKED;
}

/* Squares are drawn in runs, which makes far fewer lines. */

static void draw_square_ground(const maze *grid, unsigned terrain, uint32_t y, pen *with) {
    for (uint32_t x = 0; x < grid->width; x++) {
        uint32_t first = x;
        while (x < grid->width && has_ground(grid, maze_cell(grid, x, y), terrain))
            x++;
        if (x == first) continue;
        with->move(with, (xy){first, y});
        with->line(with, (xy){x, y});
        with->line(with, (xy){x, y + 1});
        with->line(with, (xy){first, y + 1});
        with->close(with);
    }
}

/* Whether there is a wall at some place along one of the grid's lines. */
static bool has_wall(const figure *shown, bool across, uint32_t line, uint32_t along) {
    const maze *grid = shown->grid;
    direction side = across ? NORTH : WEST;
    cell at = across ? maze_cell(grid, along, line) : maze_cell(grid, line, along);
    if (line < (across ? grid->height : grid->width) && !maze_is_absent(grid, at))
        return shows_wall(shown, at, side);
    return line && shows_wall(shown, at - (across ? grid->width : 1), opposite(side));
}

static void draw_square_walls(const figure *shown, uint32_t part, pen *with) {
    bool across = part <= shown->grid->height;
    uint32_t line = across ? part : part - shown->grid->height - 1;
    uint32_t length = across ? shown->grid->width : shown->grid->height;
    for (uint32_t along = 0; along < length; along++) {
        uint32_t first = along;
        while (along < length && has_wall(shown, across, line, along))
            along++;
        if (along == first) continue;
        with->move(with, across ? (xy){first, line} : (xy){line, first});
        with->line(with, across ? (xy){along, line} : (xy){line, along});
    }
}

static void follow(const cell_edge *edge, pen *with) {
    if (edge->radius > 0)
        with->arc(with, edge);
    else
        with->line(with, edge->to);
}

static void draw_cell_ground(const maze *grid, cell at, pen *with) {
    cell_edge edges[MAX_CELL_SIDES];
    unsigned count = lattice_outline(maze_lattice(grid), maze_point(grid, at), edges);
    with->move(with, edges[0].from);
    for (unsigned i = 0; i < count; i++)
        follow(&edges[i], with);
    with->close(with);
}

/* A wall is drawn by the first of its two cells. */
static void draw_cell_walls(const figure *shown, cell at, pen *with) {
    const maze *grid = shown->grid;
    cell_edge edges[MAX_CELL_SIDES];
    unsigned count = lattice_outline(maze_lattice(grid), maze_point(grid, at), edges);
    bool goes_on = false;
    for (const cell_edge *edge = edges; edge < edges + count; edge++) {
        bool is_drawn = maze_inner_sides(grid, at) >> edge->side & 1 &&
                        maze_neighbour(grid, at, edge->side) < at;
        bool draws = !is_drawn && shows_wall(shown, at, edge->side);
        if (draws && !goes_on) with->move(with, edge->from);
        if (draws) follow(edge, with);
        goes_on = draws;
    }
}

static void draw_row(const figure *shown, const layer *drawn, uint32_t y, pen *with) {
    const maze *grid = shown->grid;
    for (cell at = maze_cell(grid, 0, y); at < maze_cell(grid, 0, y + 1); at++) {
        if (drawn->kind == LAYER_WALLS && !maze_is_absent(grid, at))
            draw_cell_walls(shown, at, with);
        if (drawn->kind == LAYER_GROUND && has_ground(grid, at, drawn->terrain))
            draw_cell_ground(grid, at, with);
    }
}

/* Along a ring the path follows the ring. */
static void draw_move(const figure *shown, uint32_t index, pen *with) {
    const maze *grid = shown->grid;
    const cell *path = shown->best.path + index;
    xy centre = maze_centre(grid, *path);
    if (!index) {
        with->move(with, centre);
        return;
    }
    point from = maze_point(grid, path[-1]), to = maze_point(grid, *path);
    if (grid->shape == &circle_tiling && from.y == to.y) {
        uint32_t cells = ring_length(to.y);
        double turn = (from.x + 0.5) / cells,
               step = (to.x == (from.x + 1) % cells ? 1.0 : -1.0) / cells;
        with->arc(
            with,
            &(cell_edge){.to = centre, .radius = to.y, .from_turn = turn, .to_turn = turn + step});
        return;
    }
    bool goes_straight = maze_is_square(grid) && index + 1 < shown->best.path_length &&
                         path[0] - path[-1] == path[1] - path[0];
    if (!goes_straight) with->line(with, centre);
}

void figure_draw(const figure *shown, const layer *drawn, uint32_t part, pen *with) {
    const maze *grid = shown->grid;
    if (drawn->kind >= LAYER_LOOT) {
        const cell *places = drawn->kind == LAYER_LOOT    ? grid->loot
                             : drawn->kind == LAYER_GOALS ? grid->goals
                                                          : &grid->start;
        with->marker(with, drawn, maze_centre(grid, places[part]), 0.34 * (1 - shown->wall));
    } else if (drawn->kind == LAYER_SOLUTION) {
        draw_move(shown, part, with);
    } else if (!maze_is_square(grid)) {
        draw_row(shown, drawn, part, with);
    } else if (drawn->kind == LAYER_WALLS) {
        draw_square_walls(shown, part, with);
    } else {
        draw_square_ground(grid, drawn->terrain, part, with);
    }
}
