/* Makes a maze from a recipe, or from a game's own cells. */
#include "client/engine/handles.h"
#include "common/base/memory.h"
#include "common/formats/blocks.h"
#include "common/spec/options.h"

#include <stdlib.h>
#include <string.h>

static const limits allowed = LIMITS_DEFAULT;

typedef struct {
    int32_t width, height;
    const uint8_t *costs, *walls;
} own_cells;

static bool copy_cells(maze *grid, const own_cells *given, problem *trouble) {
    for (cell at = 0; at < grid->cell_count; at++) {
        if (maze_is_absent(grid, at)) continue;
        if (given->costs[at] > MAX_TERRAIN)
            return problem_set(
                trouble, PROBLEM_INVALID,
                "the cost of [%u, %u] is %u; it must be from 1 to %d, or 0 for a blocked cell",
                maze_x(grid, at), maze_y(grid, at), given->costs[at], MAX_TERRAIN);
        grid->terrain[at] = given->costs[at];
        for (unsigned sides = maze_inner_sides(grid, at); sides;) {
            direction side = take_direction(&sides);
            bool shut = given->walls &&
                        (given->walls[at] >> side & 1 ||
                         given->walls[maze_neighbour(grid, at, side)] >> opposite(side) & 1);
            maze_set_wall(grid, at, side, shut);
        }
    }
    return true;
}

static maze *base_of(const own_cells *given, shape_number shape, problem *trouble) {
    lattice cells = {tilings[shape], (uint32_t)GREATER(given->width, 0),
                     (uint32_t)GREATER(given->height, 0)};
    if (!maze_check_size(cells.width, cells.height, allowed.cells, trouble) ||
        !maze_check_lattice(cells, trouble))
        return NULL;
    maze *grid = maze_new_on(cells, NULL);
    if (copy_cells(grid, given, trouble) && maze_finish(grid, trouble)) return grid;
    maze_release(grid);
    return NULL;
}

static bool read_recipe(fields *from, bool has_base, recipe *plan, maze_ends *ends) {
    const char *name = NULL;
    fields_text(from, "generator", &name);
    options_read(&recipe_options, EVERY_TAKER, from, plan);
    maze_ends_read(from, ends);
    if (has_base && (name || plan->width || plan->height || plan->mask[0]))
        fields_fail(from, "generator, width, height and mask make a new maze, so they cannot go "
                          "with cells of your own");
    if (!has_base) plan->generator = name ? generator_read(from, name) : generators[0];
    if (plan->mask[0] && !is_mask_name(plan->mask))
        fields_fail(from, "unknown mask \"%s\"; valid: disc, ring, diamond, heart, star",
                    plan->mask);
    recipe_settle(from, plan, &allowed);
    return fields_finish(from);
}

/* Releases `thin`. A maze carved one cell wide has thin walls only round its edge. */
static maze *in_blocks(maze *thin, const recipe *plan, problem *trouble) {
    bool is_corridor =
        plan->generator && plan->generator->perfect && LESSER(plan->width, plan->height) == 1;
    if (blocks_suit(thin->shape) && !is_corridor && !thin->has_thin_walls) return thin;
    lattice cells = blocks_lattice(maze_lattice(thin));
    maze *solid = NULL;
    if (!blocks_suit(thin->shape))
        problem_set(trouble, PROBLEM_INVALID,
                    "blocks is for squares and hexagons, and this maze's shape is %s",
                    thin->shape->name);
    else if (maze_check_size(cells.width, cells.height, allowed.cells, trouble))
        solid = maze_doubled(thin);
    else
        problem_reword(trouble, "with blocks, %s", trouble->detail);
    maze_release(thin);
    return solid;
}

/* `given` is NULL if the recipe is to make the cells. */
static maze *build(const char *query, const own_cells *given, problem *trouble) {
    json_t *parameters = parameters_of(query, false, trouble);
    if (!parameters) return NULL;
    fields from = fields_of(parameters, "option", trouble);
    recipe plan = recipe_blank();
    strcpy(plan.seed, "0");
    maze_ends ends = {0};
    uint64_t budget = allowed.work;
    bool wants_blocks = false;
    fields_bool(&from, "blocks", &wants_blocks);
    bool valid = read_recipe(&from, given != NULL, &plan, &ends);
    maze *base = valid && given ? base_of(given, plan.shape, trouble) : NULL;
    maze *grid =
        valid && (base || !given) ? recipe_build(&plan, base, &ends, &budget, NULL, trouble) : NULL;
    maze_release(base);
    if (grid && wants_blocks) grid = in_blocks(grid, &plan, trouble);
    maze_ends_free(&ends);
    free(plan.edits);
    json_decref(parameters);
    return grid;
}

static mazecast_engine_maze *open_maze(const char *query, const own_cells *given,
                                       mazecast_engine_error *error) {
    problem trouble;
    maze *grid = build(query, given, &trouble);
    return grid ? handle_for(grid) : hand_back(&trouble, error);
}

mazecast_engine_maze *mazecast_engine_generate(const char *query, mazecast_engine_error *error) {
    return open_maze(query, NULL, error);
}

mazecast_engine_maze *mazecast_engine_from_cells(int32_t width, int32_t height,
                                                 const uint8_t *costs, const uint8_t *walls,
                                                 const char *options,
                                                 mazecast_engine_error *error) {
    if (!costs)
        return hand_back(&(problem){.detail = "costs is NULL; it must hold a byte for each cell"},
                         error);
    return open_maze(options, &(own_cells){width, height, costs, walls}, error);
}
