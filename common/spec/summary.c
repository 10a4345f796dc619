#include "common/spec/summary.h"

#include "common/maze/distances.h"

#include <math.h>

json_t *document_maze_summary(const maze *grid, const spec *request, const char *id) {
    json_t *goals = json_array();
    for (uint32_t i = 0; i < grid->goal_count; i++)
        json_array_append_new(goals, cell_to_json(grid, grid->goals[i]));
    json_t *summary = json_pack("{ss* si si si so so si}", "id", id, "width", (int)grid->width,
                                "height", (int)grid->height, "moves", (int)grid->moves, "start",
                                cell_to_json(grid, grid->start), "goals", goals, "open_cells",
                                (int)grid->open_count);
    if (!maze_is_square(grid))
        json_object_set_new(summary, "shape", json_string(grid->shape->name));
    if (grid->is_masked) json_object_set_new(summary, "masked", json_true());
    if (grid->start_assumed || grid->goals_assumed)
        json_object_set_new(summary, "assumed",
                            json_pack("[s* s*]", grid->start_assumed ? "start" : NULL,
                                      grid->goals_assumed ? "goals" : NULL));
    if (request && request->reading)
        json_object_set_new(summary, "reading", json_deep_copy(request->reading));
    if (request && request->has_recipe) {
        json_object_set_new(summary, "seed", json_string(request->recipe.seed));
        json_object_set_new(summary, "recipe", spec_maze_to_json(request));
    }
    return summary;
}

json_t *document_result(const entrant *who, const solution *result) {
    bool found = result->status == SOLVE_FOUND;
    json_t *document = who->kind->describe(who, result);
    json_object_update_new(
        document,
        json_pack(
            "{sb ss ss* so so sI sI sI sf}", "optimal", result->optimal, "status",
            solve_status_names[result->status], "reason", result->reason[0] ? result->reason : NULL,
            "cost", cost_to_json(found ? result->cost : COST_INFINITE), "moves",
            found && result->path_length ? json_integer(result->path_length - 1) : json_null(),
            "expanded", (json_int_t)result->expanded, "explored", (json_int_t)result->explored,
            "peak_frontier", (json_int_t)result->peak_frontier, "time_us",
            round(result->time_us * 10) / 10));
    return document;
}
