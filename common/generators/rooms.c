/* Rooms are rectangles with their inner walls removed. That only ever adds routes, so a room
 * cannot cut anything off, and the passages that led into it are its doors. */
#include "common/generators/features.h"
#include "common/maze/regions.h"

#include <string.h>

enum { RANDOM_TRIES = 60 };

typedef struct {
    builder *build;
    uint32_t smallest, largest;
    bool *taken;      /* by a room or the cells round it; or absent */
    cell search_from; /* the smallest room fits nowhere before this cell */
    bool *reachable;  /* from the start */
    cell *scratch;
    uint8_t *way_home; /* per cell, through walls to the start; made when first needed */
} floor_plan;

/* Between rings of different lengths the columns do not line up. */
static bool has_even_rows(lattice cells, rectangle room) {
    return cells.shape->row_length(cells, room.y) ==
           cells.shape->row_length(cells, room.y + room.height - 1);
}

static bool is_free(floor_plan *plan, rectangle room) {
    const maze *grid = plan->build->grid;
    if (room.x + room.width > grid->width || room.y + room.height > grid->height) return false;
    if (!maze_is_square(grid) && !has_even_rows(maze_lattice(grid), room)) return false;
    for (uint32_t y = room.y; y < room.y + room.height; y++) {
        for (uint32_t x = room.x; x < room.x + room.width; x++) {
            plan->build->work++;
            if (plan->taken[maze_cell(grid, x, y)]) return false;
        }
    }
    return true;
}

static void take(floor_plan *plan, rectangle room) {
    const maze *grid = plan->build->grid;
    uint32_t last_x = LESSER(room.x + room.width, grid->width - 1);
    uint32_t last_y = LESSER(room.y + room.height, grid->height - 1);
    for (uint32_t y = room.y - (room.y > 0); y <= last_y; y++)
        for (uint32_t x = room.x - (room.x > 0); x <= last_x; x++)
            plan->taken[maze_cell(grid, x, y)] = true;
    /* Round a ring, or from one to the next, a neighbour may lie far off in x. */
    for (uint32_t i = 0; !grid->shape->repeats && i < room.width * room.height; i++) {
        cell at = maze_cell(grid, room.x + i % room.width, room.y + i / room.width);
        for (unsigned sides = maze_inner_sides(grid, at); sides;)
            plan->taken[maze_neighbour(grid, at, take_direction(&sides))] = true;
    }
    plan->build->work += (uint64_t)room.width * room.height;
}

static uint32_t random_length(floor_plan *plan, uint32_t largest, uint32_t space) {
    uint32_t choices = LESSER(largest, space) - plan->smallest + 1;
    return plan->smallest + dice_below(&plan->build->random, choices);
}

/* Tries random places, with smaller rooms as it goes, and then every place for the smallest. */
static bool find_space(floor_plan *plan, rectangle *room) {
    const maze *grid = plan->build->grid;
    if (plan->smallest > grid->width || plan->smallest > grid->height) return false;
    for (uint32_t tries = 0; tries < RANDOM_TRIES; tries++) {
        uint32_t largest = tries < RANDOM_TRIES / 2 ? plan->largest : plan->smallest;
        room->width = random_length(plan, largest, grid->width);
        room->height = random_length(plan, largest, grid->height);
        room->x = dice_below(&plan->build->random, grid->width - room->width + 1);
        room->y = dice_below(&plan->build->random, grid->height - room->height + 1);
        if (is_free(plan, *room)) return true;
    }
    for (; plan->search_from < grid->cell_count; plan->search_from++) {
        *room = (rectangle){maze_x(grid, plan->search_from), maze_y(grid, plan->search_from),
                            plan->smallest, plan->smallest};
        if (is_free(plan, *room)) return true;
        if (build_over_budget(plan->build)) break;
    }
    return false;
}

static uint8_t *find_ways_to(const maze *grid, cell start, cell *queue) {
    enum { UNKNOWN = 0xff };
    uint8_t *ways = memset(xmalloc(grid->cell_count, 1), UNKNOWN, grid->cell_count);
    queue[0] = start;
    ways[start] = NORTH;
    for (uint32_t front = 0, back = 1; front < back; front++) {
        for (unsigned sides = maze_inner_sides(grid, queue[front]); sides;) {
            direction side = take_direction(&sides);
            cell next = maze_neighbour(grid, queue[front], side);
            if (ways[next] != UNKNOWN) continue;
            ways[next] = opposite(side);
            queue[back++] = next;
        }
    }
    return ways;
}

static direction towards(floor_plan *plan, cell from, cell to) {
    const maze *grid = plan->build->grid;
    if (!maze_is_rectangle(grid)) {
        if (!plan->way_home) plan->way_home = find_ways_to(grid, to, plan->scratch);
        return plan->way_home[from];
    }
    if (maze_x(grid, from) != maze_x(grid, to))
        return maze_x(grid, from) < maze_x(grid, to) ? EAST : WEST;
    return maze_y(grid, from) < maze_y(grid, to) ? SOUTH : NORTH;
}

static bool touches_reachable(const floor_plan *plan, cell at) {
    const maze *grid = plan->build->grid;
    for (unsigned sides = maze_open_sides(grid, at); sides;)
        if (plan->reachable[maze_neighbour(grid, at, take_direction(&sides))]) return true;
    return plan->reachable[at];
}

/* A room dug out of solid rock gets a corridor, towards the start until it meets the maze. */
static void open_and_connect(floor_plan *plan, rectangle room, cell start) {
    builder *build = plan->build;
    const maze *grid = build->grid;
    build_clearing(build, room);
    for (uint32_t i = 0; i < room.width * room.height; i++) {
        cell at = maze_cell(grid, room.x + i % room.width, room.y + i / room.width);
        if (grid->terrain[at] == BLOCKED) build_terrain(build, at, 1);
    }
    bool connected = false;
    for (uint32_t i = 0; i < room.width * room.height; i++) {
        cell at = maze_cell(grid, room.x + i % room.width, room.y + i / room.width);
        if (!touches_reachable(plan, at)) continue;
        maze_flood(grid, at, plan->reachable, plan->scratch);
        connected = true;
    }
    if (connected) return;
    cell corner = maze_cell(grid, room.x, room.y);
    for (cell at = corner; !touches_reachable(plan, at);) {
        at = build_passage(build, at, towards(plan, at, start));
        if (grid->terrain[at] == BLOCKED) build_terrain(build, at, 1);
    }
    maze_flood(grid, corner, plan->reachable, plan->scratch);
}

bool add_rooms(builder *build, const recipe *request, quantity wanted, problem *error) {
    maze *grid = build->grid;
    floor_plan plan = {.build = build, .smallest = request->room_min, .largest = request->room_max};
    plan.taken = xcalloc(grid->cell_count, sizeof *plan.taken);
    if (grid->absent) memcpy(plan.taken, grid->absent, grid->cell_count * sizeof *plan.taken);
    plan.reachable = xcalloc(grid->cell_count, sizeof *plan.reachable);
    plan.scratch = xmalloc(grid->cell_count, sizeof *plan.scratch);
    cell start = open_start(grid);
    maze_flood(grid, start, plan.reachable, plan.scratch);
    for (uint32_t i = 0; i < grid->room_count && !build_over_budget(build); i++)
        take(&plan, grid->rooms[i]);

    uint32_t placed = 0;
    for (rectangle room;
         placed < wanted.most && !build_over_budget(build) && find_space(&plan, &room); placed++) {
        take(&plan, room);
        open_and_connect(&plan, room, start);
        maze_add_room(grid, room);
        show_area(build, OP_ROOM, room);
        end_step(build);
    }
    free(plan.way_home);
    free(plan.scratch);
    free(plan.reachable);
    free(plan.taken);
    if (placed >= wanted.least) return true;
    return problem_coded(error, CODE_NO_SPACE,
                         "rooms: only %u of the %u asked for fit in this %u by %u maze, with sides "
                         "from %u to %u and a cell between rooms; ask for fewer, lower room_min or "
                         "room_max, or make the maze larger",
                         placed, wanted.least, grid->width, grid->height, plan.smallest,
                         plan.largest);
}
