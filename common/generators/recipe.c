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

maze *recipe_build(const recipe *plan, const maze *base, const maze_ends *ends, uint64_t *budget,
                   sink *out, problem *error) {
    maze *grid = base ? maze_copy(base) : maze_new(plan->width, plan->height, true);
    builder build = {.grid = grid, .options = plan->options, .budget = *budget, .out = out};
    build.work = out ? 0 : grid->cell_count;
    if (!base && !build_over_budget(&build)) generate(&build, plan);
    bool built = !build_over_budget(&build) && place_ends(grid, ends, error) &&
                 add_features(&build, plan, error);
    if (build_over_budget(&build))
        built = problem_coded(error, CODE_OVER_LIMIT,
                              "building this %u by %u maze with %s takes more than the limit of "
                              "%" PRIu64 " events; choose a smaller width and height or another "
                              "generator",
                              grid->width, grid->height, base ? "its base" : plan->generator->name,
                              *budget);
    if (!built || !maze_finish(grid, error)) {
        maze_release(grid);
        return NULL;
    }
    *budget -= LESSER(*budget, out ? out->event_count : build.work);
    return grid;
}
