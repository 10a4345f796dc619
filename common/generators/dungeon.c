/* A dungeon by binary space partition. Cut the rock in two, and each half again, until a part is
 * too small to cut. Dig a room in each part, so no two can overlap. On the way back up, join the
 * two halves of every cut by a corridor, so every room can be reached:
 *
 *     +-----------+---------+
 *     |  ....     |  ...    |
 *     |  ...............    |
 *     |  ....     |  ...    |
 *     +---.-------+         |
 *     |  ......   |         |
 *     +-----------+---------+
 */
#include "common/generators/builder.h"

#include <math.h>

static uint32_t between(builder *build, uint32_t least, uint32_t most) {
    return least + dice_below(&build->random, most - least + 1);
}

static void fill_with_rock(builder *build) {
    const maze *grid = build->grid;
    build_clearing(build, whole_maze(grid));
    for (uint32_t y = 0; y < grid->height; y++) {
        end_step(build);
        for (uint32_t x = 0; x < grid->width; x++)
            build_terrain(build, maze_cell(grid, x, y), BLOCKED);
    }
    end_step(build);
}

/* Turns a part's start and length into a room's, with rock at both ends if there is the space. */
static void shrink(builder *build, uint32_t *start, uint32_t *length) {
    uint32_t margin = *length > 2, space = *length - 2 * margin;
    *length = between(build, LESSER(build->room_min, space), LESSER(build->room_max, space));
    *start += margin + between(build, 0, space - *length);
}

static void dig_room(builder *build, rectangle room) {
    shrink(build, &room.x, &room.width);
    shrink(build, &room.y, &room.height);
    for (uint32_t y = room.y; y < room.y + room.height; y++)
        for (uint32_t x = room.x; x < room.x + room.width; x++)
            build_terrain(build, maze_cell(build->grid, x, y), 1);
    maze_add_room(build->grid, room);
    show_area(build, OP_ROOM, room);
    end_step(build);
}

static cell random_cell_in(builder *build, rectangle room) {
    uint32_t x = between(build, room.x, room.x + room.width - 1);
    return maze_cell(build->grid, x, between(build, room.y, room.y + room.height - 1));
}

/* Of the rooms from `first` up to `end`. */
static rectangle room_nearest(const maze *grid, uint32_t first, uint32_t end, cell to) {
    rectangle nearest = grid->rooms[first];
    uint32_t least = UINT32_MAX;
    for (const rectangle *room = grid->rooms + first; room < grid->rooms + end; room++) {
        point middle = {room->x + room->width / 2, room->y + room->height / 2};
        uint32_t away = grid->shape->distance(middle, maze_point(grid, to));
        if (away >= least) continue;
        least = away;
        nearest = *room;
    }
    return nearest;
}

static void dig_line(builder *build, cell at, cell to) {
    const maze *grid = build->grid;
    bool is_across = maze_y(grid, at) == maze_y(grid, to);
    direction way = at < to ? (is_across ? EAST : SOUTH) : (is_across ? WEST : NORTH);
    while (at != to) {
        at = maze_neighbour(grid, at, way);
        if (grid->terrain[at] != BLOCKED) continue;
        build_terrain(build, at, 1);
        show_mark(build, at, MARK_ACTIVE);
        end_step(build);
    }
}

static void dig_corridor(builder *build, cell from, cell to) {
    const maze *grid = build->grid;
    cell corner = dice_coin(&build->random) ? maze_cell(grid, maze_x(grid, from), maze_y(grid, to))
                                            : maze_cell(grid, maze_x(grid, to), maze_y(grid, from));
    dig_line(build, from, corner);
    dig_line(build, corner, to);
}

/* Cuts across the longer side, near the middle. Shrinks the part to one half and gives the other;
 * false if the halves would be cramped. */
static bool cut(builder *build, rectangle *part, rectangle *rest) {
    uint32_t least = GREATER(build->room_min + 2, build->room_max);
    bool is_wide = part->width >= part->height;
    uint32_t length = is_wide ? part->width : part->height;
    if (length < 2 * least + 3) return false;
    least = GREATER(least, length / 3);
    uint32_t first = between(build, least, length - least);
    *rest = *part;
    *(is_wide ? &part->width : &part->height) = first;
    *(is_wide ? &rest->width : &rest->height) -= first;
    *(is_wide ? &rest->x : &rest->y) += first;
    return true;
}

/* Each cut takes at least a third off a side, so this goes less than 60 deep. */
static void divide(builder *build, rectangle part) { /* NOLINT(misc-no-recursion) */
    const maze *grid = build->grid;
    show_area(build, OP_FOCUS, part);
    end_step(build);
    rectangle rest;
    if (!cut(build, &part, &rest)) {
        dig_room(build, part);
        return;
    }
    uint32_t first = grid->room_count;
    divide(build, part);
    uint32_t second = grid->room_count;
    divide(build, rest);

    cell from =
        random_cell_in(build, room_nearest(grid, first, second, random_cell_in(build, rest)));
    dig_corridor(build, from,
                 random_cell_in(build, room_nearest(grid, second, grid->room_count, from)));
}

static void generate(builder *build) {
    fill_with_rock(build);
    divide(build, whole_maze(build->grid));
}

/* Digs straight out of a room if that leads through rock, clear of other floor, to an open cell. */
static bool dig_shortcut(builder *build, rectangle room, direction way) {
    const maze *grid = build->grid;
    cell from = random_cell_in(build, room), at = from;
    for (uint32_t rock = 0; maze_inner_sides(grid, at) >> way & 1 && rock < 4 * build->room_max;) {
        at = maze_neighbour(grid, at, way);
        build->work++;
        if (is_within(grid, room, at)) continue;
        if (grid->terrain[at] != BLOCKED) {
            if (rock) dig_line(build, from, at);
            return rock;
        }
        for (unsigned sides = maze_inner_sides(grid, at) & ~(1U << way | 1U << opposite(way));
             sides;)
            if (grid->terrain[maze_neighbour(grid, at, take_direction(&sides))] != BLOCKED)
                return false;
        rock++;
    }
    return false;
}

/* Its dead ends are whole rooms, so that share of the rooms gets one more corridor. */
static void add_shortcuts(builder *build, double share) {
    enum { TRIES = 8 };
    uint32_t count = build->grid->room_count, wanted = (uint32_t)ceil(share * count);
    uint32_t *order = xmalloc(count, sizeof *order);
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    for (uint32_t i = 0; i < count && wanted && !build_over_budget(build); i++) {
        rectangle room = build->grid->rooms[dice_deal(&build->random, order, i, count)];
        bool dug = false;
        for (unsigned tries = 0, way = random_side(build, ALL_SIDES); !dug && tries < TRIES;
             tries++)
            dug = dig_shortcut(build, room, (way + tries) % 4);
        wanted -= dug;
    }
    free(order);
    show(build, OP_SETTLE, NO_CELL, 0);
}

const generator dungeon_generator = {
    .name = "dungeon",
    .title = "Dungeon",
    .summary =
        "Cuts solid rock in two again and again, digs a room in each part, and joins the "
        "halves of every cut by a corridor. room_min and room_max set the size of the rooms.",
    .pseudocode = "start with solid rock @clear | terrain block\n"
                  "take a part; if it is large, cut it and do each half @focus\n"
                  "  if it is small, dig a room in it @room\n"
                  "  once both halves are done, join them by a corridor @mark",
    .generate = generate,
    .add_loops = add_shortcuts,
    .squares_only = "it cuts rectangles into rooms",
    .needs_rectangle = true,
};
