#include "common/trace/describe.h"

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/maze/distances.h"
#include "common/spec/summary.h"

#include <stdlib.h>

enum { FRONTIER_SAMPLES = 100 };

/* Shared equally between the lanes, so that the description fits in a message. */
enum { MAX_NOTABLE_CELLS = 16000, MAX_WALKED_MOVES = 256000 };

static json_t *phase_to_json(phase part) {
    return json_pack("{ss sI sI}", "name", part.name, "from", (json_int_t)part.from, "to",
                     (json_int_t)part.to);
}

static json_t *list_phases(const trace *steps) {
    json_t *phases = json_array();
    for (uint32_t i = 0; i < steps->generation.phase_count; i++)
        json_array_append_new(phases, phase_to_json(steps->generation.phases[i]));
    phase race = {"solve", steps->generation.step_count, steps->step_count};
    json_array_append_new(phases, phase_to_json(race));
    return phases;
}

static json_t *sample_frontier(const trace *steps, const sink *lane, uint32_t search_steps) {
    bool *waiting = xcalloc(steps->maze->cell_count, sizeof *waiting);
    json_t *samples = json_array();
    uint32_t count = LESSER(search_steps, FRONTIER_SAMPLES), size = 0, i = 0;
    for (uint64_t sample = 1; sample <= count; sample++) {
        for (uint32_t end = sink_step_start(lane, (uint32_t)(sample * search_steps / count));
             i < end; i++) {
            event happened = lane->events[i];
            bool joins = happened.op == OP_REACH;
            if (!joins && happened.op != OP_EXPAND && happened.op != OP_DROP &&
                happened.op != OP_FORGET)
                continue;
            size += joins - waiting[happened.at];
            waiting[happened.at] = joins;
        }
        json_array_append_new(samples, json_integer(size));
    }
    free(waiting);
    return samples;
}

/* What a viewer must know to show the lane's walls and numbers truly. */
static void add_traits(json_t *lane, const solver *algorithm) {
    if (algorithm->learns_walls) json_object_set_new(lane, "learns_walls", json_true());
    if (algorithm->ignores_g) json_object_set_new(lane, "ignores_g", json_true());
    if (algorithm->promise == PROMISES_FEWEST_MOVES)
        json_object_set_new(lane, "counts_moves", json_true());
}

static void add_notable_cells(json_t *lane, const trace *steps, const solution *result) {
    if (!result->notable.name || result->notable.count > MAX_NOTABLE_CELLS / steps->lane_count)
        return;
    json_t *cells = json_array();
    for (uint32_t i = 0; i < result->notable.count; i++)
        json_array_append_new(cells, cell_to_json(steps->maze, result->notable.cells[i]));
    json_object_set_new(lane, result->notable.name, cells);
}

/* A state keeps one direction a cell, which cannot show a path that doubles back. */
static void add_walk(json_t *lane, const trace *steps, const solution *result) {
    if (!is_tour(result->objective) || !result->path_length) return;
    uint32_t moves = result->path_length - 1;
    if (moves > MAX_WALKED_MOVES / steps->lane_count) return;
    char *digits = xmalloc(moves, 1);
    for (uint32_t i = 0; i < moves; i++)
        digits[i] =
            (char)('0' + maze_direction_to(steps->maze, result->path[i], result->path[i + 1]));
    json_object_set_new(lane, "walk", json_stringn(digits, moves));
    free(digits);
}

static json_t *describe_lane(const trace *steps, const trace_lane *lane, const entrant *who) {
    json_int_t race_start = steps->generation.step_count;
    uint32_t search_steps = lane->steps.phase_count ? lane->steps.phases[0].to : 0;
    json_t *described = document_result(who, &lane->result);
    json_object_set_new(described, "search_end", json_integer(race_start + search_steps));
    json_object_set_new(described, "end", json_integer(race_start + lane->steps.step_count));
    json_object_set_new(described, "frontier", sample_frontier(steps, &lane->steps, search_steps));
    if (who->kind->annotate)
        who->kind->annotate(who, steps->maze,
                            (search_span){steps->generation.step_count, search_steps}, described);
    add_traits(described, who->algorithm);
    add_notable_cells(described, steps, &lane->result);
    add_walk(described, steps, &lane->result);
    return described;
}

static cost best_cost(const trace *steps) {
    for (uint32_t i = 0; i < steps->lane_count; i++) {
        const solution *result = &steps->lanes[i].result;
        if (result->optimal && result->status == SOLVE_FOUND &&
            result->objective == OBJECTIVE_GOAL && result->options.moves == steps->maze->moves)
            return result->cost;
    }
    solution best = solver_run(solver_named("astar"), &(solver_options)SOLVER_OPTIONS_DEFAULT,
                               steps->maze, UINT64_MAX, NULL, NULL);
    solution_free(&best);
    return best.status == SOLVE_FOUND ? best.cost : COST_INFINITE;
}

char *describe_trace(const trace *steps, const spec *request, const char *final_maze_id) {
    json_t *lanes = json_array();
    for (uint32_t i = 0; i < steps->lane_count; i++)
        json_array_append_new(lanes,
                              describe_lane(steps, &steps->lanes[i], &request->entrants.all[i]));
    buffer text = {0};
    buffer_add_json(&text,
                    json_pack("{ss sI so so so so so so}", "trace", steps->id, "step_count",
                              (json_int_t)steps->step_count, "default_speed",
                              number_to_json(steps->default_speed), "maze",
                              document_maze_summary(steps->maze, request, final_maze_id), "spec",
                              spec_to_json(request, false), "phases", list_phases(steps),
                              "best_cost", cost_to_json(best_cost(steps)), "lanes", lanes));
    buffer_add_char(&text, '\0');
    return text.data;
}
