/* A maze that a micromouse contest would accept.
 *
 * The start and the centre are kept out of a depth-first walk and then given one door each. All
 * the walls now form one tree that hangs from the outer wall, so a hand on the wall would reach the
 * centre. Cutting the one chain of walls between the two makes the centre an island:
 *
 *     +---+---+---+---+
 *     |   |           |      A wall may go only if the posts at both of its ends keep another,
 *     +   +   +---+   +      since the rules want a wall at every post but the middle one.
 *     |       |     G
 */
#include "common/generators/builder.h"

enum { SMALLEST_SIDE = 5, CELLS_PER_LOOP = 14 };

/* Posts are numbered like the cells of a maze that is one wider and one taller. */
typedef uint32_t post;

static rectangle centre_of(const maze *grid) {
    return (rectangle){(grid->width - 1) / 2, (grid->height - 1) / 2, 2 - grid->width % 2,
                       2 - grid->height % 2};
}

static bool is_reserved(const maze *grid, cell at) {
    return at == grid->start || is_within(grid, centre_of(grid), at);
}

static unsigned untouched_sides(const maze *grid, cell at) {
    unsigned untouched = 0;
    for (unsigned sides = maze_inner_sides(grid, at); sides;) {
        direction side = take_direction(&sides);
        cell next = maze_neighbour(grid, at, side);
        if (grid->walls[next] == ALL_SIDES && !is_reserved(grid, next)) untouched |= 1U << side;
    }
    return untouched;
}

/* Contest mazes reward speed with long straights, so the walk prefers to go on as it was. */
static void dig_corridors(builder *build, cell at) {
    cell *stack = xmalloc(build->grid->cell_count, sizeof *stack);
    uint32_t depth = 0;
    for (direction way = NORTH;; end_step(build)) {
        unsigned choices = untouched_sides(build->grid, at);
        if (choices) {
            if (!(choices & 1U << way) || dice_chance(&build->random, 0.6))
                way = random_side(build, choices);
            stack[depth++] = at;
            at = build_passage(build, at, way);
        } else if (depth) {
            at = stack[--depth];
        } else {
            break;
        }
    }
    free(stack);
}

static void open_centre(builder *build) {
    rectangle centre = centre_of(build->grid);
    show_area(build, OP_FOCUS, centre);
    build_clearing(build, centre);
    end_step(build);
    direction side = random_side(build, ALL_SIDES);
    cell door = maze_cell(build->grid, centre.x + dice_below(&build->random, centre.width),
                          centre.y + dice_below(&build->random, centre.height));
    if (is_within(build->grid, centre, maze_neighbour(build->grid, door, side)))
        side = opposite(side);
    build_passage(build, door, side);
    show_mark(build, door, MARK_ACTIVE);
    end_step(build);
}

static post post_at(const maze *grid, uint32_t x, uint32_t y) {
    return y * (grid->width + 1) + x;
}

static post post_beyond(const maze *grid, post at, direction way) {
    return at + (uint32_t)(direction_dy[way] * (int32_t)(grid->width + 1) + direction_dx[way]);
}

static bool is_outer(const maze *grid, post at) {
    uint32_t x = at % (grid->width + 1), y = at / (grid->width + 1);
    return x == 0 || y == 0 || x == grid->width || y == grid->height;
}

/* The wall that would leave an inner post in some direction. */
static uint32_t wall_from(const maze *grid, post at, direction way) {
    cell south_east = maze_cell(grid, at % (grid->width + 1), at / (grid->width + 1));
    if (way == EAST) return wall_of(south_east, NORTH);
    if (way == SOUTH) return wall_of(south_east, WEST);
    return wall_of(south_east - grid->width - 1, way == NORTH ? EAST : SOUTH);
}

static bool stands(const maze *grid, uint32_t wall) {
    return grid->walls[wall_cell(wall)] & 1U << wall_side(wall);
}

static bool can_spare_a_wall(const maze *grid, post at) {
    if (is_outer(grid, at)) return true;
    int walls = 0;
    for (direction way = NORTH; way <= WEST; way++)
        walls += stands(grid, wall_from(grid, at, way));
    return walls > 1;
}

static bool remove_if_allowed(builder *build, post at, direction way) {
    const maze *grid = build->grid;
    uint32_t wall = wall_from(grid, at, way);
    if (!stands(grid, wall) || is_reserved(grid, wall_cell(wall)) ||
        is_reserved(grid, maze_neighbour(grid, wall_cell(wall), wall_side(wall))) ||
        !can_spare_a_wall(grid, at) || !can_spare_a_wall(grid, post_beyond(grid, at, way)))
        return false;
    show(build, OP_FOCUS, wall_cell(wall), wall_cell(wall));
    build_passage(build, wall_cell(wall), wall_side(wall));
    show_mark(build, wall_cell(wall), MARK_NONE);
    end_step(build);
    return true;
}

/* `outer` is the post at which the chain meets the outer wall. */
static void cut_chain(builder *build, const uint8_t *ways_in, post outer) {
    const maze *grid = build->grid;
    for (post at = outer; is_watched(build) && ways_in[at] != ALL_SIDES; end_step(build)) {
        direction way = (direction)__builtin_ctz(ways_in[at]);
        at = post_beyond(grid, at, opposite(way));
        show_mark(build, wall_cell(wall_from(grid, at, way)), MARK_CANDIDATE);
    }
    for (post at = outer; ways_in[at] != ALL_SIDES;) {
        direction way = (direction)__builtin_ctz(ways_in[at]);
        at = post_beyond(grid, at, opposite(way));
        if (remove_if_allowed(build, at, way)) return;
    }
}

/* Follows the walls from the centre to the outer wall, then cuts that chain on the way back. */
static void make_island(builder *build) {
    const maze *grid = build->grid;
    uint32_t post_count = post_at(grid, grid->width, grid->height) + 1, taken = 0, queued = 0;
    post *queue = xmalloc(post_count, sizeof *queue);
    uint8_t *ways_in = xcalloc(post_count, 1); /* 1 << the way that led to each post */
    post at = post_at(grid, centre_of(grid).x, centre_of(grid).y);
    ways_in[at] = ALL_SIDES;
    for (; !is_outer(grid, at); at = queue[taken++]) {
        for (direction way = NORTH; way <= WEST; way++) {
            post next = post_beyond(grid, at, way);
            if (ways_in[next] || !stands(grid, wall_from(grid, at, way))) continue;
            ways_in[next] = 1U << way;
            queue[queued++] = next;
        }
    }
    cut_chain(build, ways_in, at);
    free(ways_in);
    free(queue);
}

/* So that there is more than one route to choose from. */
static void add_shortcuts(builder *build) {
    const maze *grid = build->grid;
    uint32_t wanted = grid->cell_count / CELLS_PER_LOOP;
    for (uint32_t tries = grid->cell_count; wanted && tries; tries--) {
        uint32_t x = 1 + dice_below(&build->random, grid->width - 1);
        uint32_t y = 1 + dice_below(&build->random, grid->height - 1);
        wanted -= remove_if_allowed(build, post_at(grid, x, y), random_side(build, ALL_SIDES));
    }
}

static void generate(builder *build) {
    maze *grid = build->grid;
    rectangle centre = centre_of(grid);
    grid->start = maze_cell(grid, 0, grid->height - 1);
    for (cell at = 0; at < grid->cell_count; at++)
        if (is_within(grid, centre, at)) maze_add_goal(grid, at);
    if (grid->width < SMALLEST_SIDE || grid->height < SMALLEST_SIDE) {
        build_clearing(build, whole_maze(grid));
        return;
    }
    dig_corridors(build, build_passage(build, grid->start, NORTH));
    open_centre(build);
    make_island(build);
    add_shortcuts(build);
}

const generator micromouse_generator = {
    .name = "micromouse",
    .title = "Micromouse contest",
    .summary = "A maze by the contest rules: the start is at the bottom left, the goal is a hollow "
               "centre with one entrance, every other post has a wall, and following a wall never "
               "gets there. Under 5 cells a side the rules cannot be met, and it is open ground.",
    .pseudocode = "dig depth-first from the start, around the centre @carve !focused\n"
                  "hollow out the centre @clear\n"
                  "open one way into it @mark active\n"
                  "follow the walls that join it to the outer wall @mark candidate\n"
                  "remove one of those, then others, leaving no post bare @mark none",
    .generate = generate,
    .extra_work = 1,
    .usual_side = 16,
    .squares_only = "a contest's maze is a rectangle of squares",
    .needs_rectangle = true,
};
