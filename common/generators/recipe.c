#include "common/generators/recipe.h"

#include "common/generators/features.h"
#include "common/maze/places.h"

#include <inttypes.h>

static void end_phase(builder *build, const char *name) {
    if (is_watched(build)) sink_end_phase(build->out, name);
}

static builder *with_stream(builder *build, const recipe *plan, const char *purpose) {
    build->random = dice_for(plan->seed, purpose);
    return build;
}

static void generate(builder *build, const recipe *plan) {
    plan->generator->generate(with_stream(build, plan, "walls"));
    end_step(build);
    show(build, OP_SETTLE, NO_CELL, 0);
    end_phase(build, "generate");
}

/* Chosen before the features are added, so that adding one never moves them. */
static bool place_ends(maze *grid, const maze_ends *ends, problem *error) {
    if (!maze_ends_place(ends, grid, error)) return false;
    maze_supply_ends(grid);
    return true;
}

static bool add_features(builder *build, const recipe *plan, problem *error) {
    quantity rooms = {plan->rooms, plan->rooms}, loot = {plan->loot, plan->loot};
    if (plan->loops > 0) add_loops(with_stream(build, plan, "loops"), plan->loops);
    end_phase(build, "loops");
    if (plan->rooms && !add_rooms(with_stream(build, plan, "rooms"), plan, rooms, error))
        return false;
    end_phase(build, "rooms");
    if (plan->terrain > 0) add_terrain(with_stream(build, plan, "terrain"), plan->terrain);
    end_phase(build, "terrain");
    if ((plan->loot || plan->loot_density > 0) &&
        !add_loot(with_stream(build, plan, "loot"), plan, loot, plan->loot_density, error))
        return false;
    end_phase(build, "loot");
    if (plan->edits && !apply_edits(build, plan, error)) return false;
    end_phase(build, "edits");
    return true;
}

bool recipe_check_generator(const recipe *plan, problem *error) {
    const generator *maker = plan->generator;
    bool suits_shape = plan->shape == SHAPE_SQUARE || !maker->squares_only;
    if (suits_shape && !(plan->mask[0] && maker->needs_rectangle)) return true;
    return problem_set(error, PROBLEM_INVALID,
                       "generator %s %s, since %s; backtracker, kruskal, prim and wilson are among "
                       "those that take any shape and mask",
                       maker->name, suits_shape ? "takes no mask" : "runs on squares only",
                       maker->squares_only);
}

static bool fail_over_budget(const recipe *plan, const maze *base, uint64_t budget,
                             problem *error) {
    return problem_coded(error, CODE_OVER_LIMIT,
                         "building this %u by %u maze with %s takes more than the limit of "
                         "%" PRIu64
                         " events; choose a smaller width and height or another generator",
                         base ? base->width : plan->width, base ? base->height : plan->height,
                         base ? "its base" : plan->generator->name, budget);
}

/* What is charged before the work, for all that takes time in proportion to the cells. */
static uint64_t basic_work(const recipe *plan, const maze *base) {
    uint64_t per_cell =
        1 + (plan->loops > 0) + (plan->terrain > 0) + (plan->loot || plan->loot_density > 0);
    if (base) return per_cell * base->cell_count;
    per_cell +=
        plan->generator->extra_work + (plan->shape != SHAPE_SQUARE) + (plan->mask[0] ? 2 : 0);
    return per_cell * plan->width * plan->height +
           (plan->stencil ? plan->stencil->cell_count / 8 : 0);
}

static maze *first_maze(const recipe *plan, const maze *base, problem *error) {
    if (base) return maze_copy(base);
    lattice cells = {tilings[plan->shape], plan->width, plan->height};
    if (!recipe_check_generator(plan, error)) return NULL;
    if (!plan->mask[0]) return maze_new_on(cells, NULL);
    return mask_cut(&(mask){plan->mask, plan->stencil, plan->mask_inside}, cells, error);
}

maze *recipe_build(const recipe *plan, const maze *base, const maze_ends *ends, uint64_t *budget,
                   sink *out, problem *error) {
    builder build = {.maker = plan->generator,
                     .options = plan->options,
                     .room_min = plan->room_min,
                     .room_max = plan->room_max,
                     .budget = *budget,
                     .out = out};
    build.work = out ? 0 : basic_work(plan, base);
    maze *grid = build.grid = build_over_budget(&build) ? NULL : first_maze(plan, base, error);
    if (grid && !base) generate(&build, plan);
    bool built = grid && !build_over_budget(&build) && place_ends(grid, ends, error) &&
                 add_features(&build, plan, error);
    if (build_over_budget(&build)) built = fail_over_budget(plan, base, *budget, error);
    if (!built || !maze_finish(grid, error)) {
        maze_release(grid);
        return NULL;
    }
    *budget -= LESSER(*budget, out ? out->event_count : build.work);
    return grid;
}
