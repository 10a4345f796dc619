#include "server/hall/question.h"

#include "common/base/memory.h"
#include "common/maze/distances.h"
#include "server/hall/walk.h"

#include <stdlib.h>
#include <string.h>

const char *const round_kind_names[] = {
    [ROUND_NEXT_CELL] = "next-cell", [ROUND_WINNER] = "winner", [ROUND_WALK] = "walk", NULL};

bool question_read(json_t *given, question *asked, problem *error) {
    fields from = fields_of(given, "field", error);
    int kind = ROUND_WINNER;
    if (!fields_choice(&from, "kind", round_kind_names, &kind))
        fields_fail(&from, "a round needs a kind: next-cell, winner or walk");
    *asked = (question){.kind = (round_kind)kind};
    if (kind == ROUND_NEXT_CELL) fields_count(&from, "lane", 0, MAX_LANES - 1, &asked->lane);
    if (kind == ROUND_WALK) fields_bool(&from, "fog", &asked->fog);
    return fields_finish(&from);
}

round_kind round_kind_of(const round_record *round) {
    const char *name = json_string_value(json_object_get(round->question, "kind"));
    round_kind kind = ROUND_NEXT_CELL;
    while (name && kind < ROUND_WALK && strcmp(name, round_kind_names[kind]) != 0)
        kind++;
    return kind;
}

typedef struct {
    const question *asked;
    const trace *steps;
    uint32_t position;
    const json_t *lanes; /* as `hello` gives them */
    json_t *told;        /* the round's question */
} setting;

static json_t *solve_next_cell(const setting *scene, problem *error) {
    uint32_t lane = scene->asked->lane;
    if (lane >= scene->steps->lane_count) {
        problem_set(error, PROBLEM_INVALID, "lane must be from 0 to %u, not %u",
                    scene->steps->lane_count - 1, lane);
        return NULL;
    }
    json_object_set_new(scene->told, "lane", json_integer(lane));
    json_t *solved =
        next_cell_solution(scene->steps, lane, json_array_get(scene->lanes, lane), scene->position);
    if (!solved)
        problem_set(
            error, PROBLEM_INVALID,
            "lane %u expands no cell after position %u: step back, or ask about another lane", lane,
            scene->position);
    return solved;
}

/* One that gave up, or cannot run on this maze, does not win by doing little. */
static bool completes(const solution *result) {
    return result->status == SOLVE_FOUND || result->status == SOLVE_UNREACHABLE;
}

static json_t *solve_winner(const setting *scene, problem *error) {
    const trace *steps = scene->steps;
    uint64_t fewest = UINT64_MAX;
    for (uint32_t i = 0; i < steps->lane_count; i++)
        if (completes(&steps->lanes[i].result))
            fewest = LESSER(fewest, steps->lanes[i].result.expanded);
    if (fewest == UINT64_MAX) {
        problem_set(error, PROBLEM_INVALID, "no lane completes its search, so none can win");
        return NULL;
    }
    json_t *winners = json_array(), *counts = json_array();
    for (uint32_t i = 0; i < steps->lane_count; i++) {
        const solution *result = &steps->lanes[i].result;
        bool ranked = completes(result);
        json_array_append_new(counts,
                              ranked ? json_integer((json_int_t)result->expanded) : json_null());
        if (ranked && result->expanded == fewest) json_array_append_new(winners, json_integer(i));
    }
    return json_pack("{so so so}", "lanes", winners, "expanded", counts, "why",
                     json_sprintf("The fewest is %llu cell%s expanded.", (unsigned long long)fewest,
                                  fewest == 1 ? "" : "s"));
}

/* What a solver explores, to show beside where the hall went. */
static json_t *describe_search(const char *name, const maze *grid, cost *found) {
    const solver *algorithm = solver_named(name);
    sink events = {.limit = UINT64_MAX};
    solution result = solver_run(algorithm, &(solver_options)SOLVER_OPTIONS_DEFAULT, grid,
                                 UINT64_MAX, NULL, &events);
    char *explored = memset(xmalloc(grid->cell_count, 1), SEEN_NOT, grid->cell_count);
    for (size_t i = 0; i < events.event_count; i++)
        if (events.events[i].op == OP_EXPAND) explored[events.events[i].at] = SEEN_EXPLORED;
    *found = result.status == SOLVE_FOUND ? result.cost : COST_INFINITE;
    json_t *search =
        json_pack("{ss ss so sI ss%}", "solver", name, "title", algorithm->title, "cost",
                  cost_to_json(*found), "explored", (json_int_t)result.explored, "seen", explored,
                  (size_t)grid->cell_count);
    free(explored);
    solution_free(&result);
    sink_free(&events);
    return search;
}

static json_t *solve_walk(const setting *scene, problem *error) {
    const maze *grid = scene->steps->maze;
    if (grid->cell_count > MAX_WALK_CELLS) {
        problem_set(error, PROBLEM_INVALID,
                    "a maze to walk may have at most %d cells, such as 128 by 128; this one has %u",
                    MAX_WALK_CELLS, grid->cell_count);
        return NULL;
    }
    json_object_set_new(scene->told, "fog", json_boolean(scene->asked->fog));
    cost by_bfs, best;
    json_t *searches = json_pack("[oo]", describe_search("bfs", grid, &by_bfs),
                                 describe_search("astar", grid, &best));
    if (best && best != COST_INFINITE)
        return json_pack("{so so}", "best_cost", cost_to_json(best), "searches", searches);
    json_decref(searches);
    problem_set(error, PROBLEM_INVALID, "there is nothing to walk: %s",
                best ? "no goal can be reached from the start" : "the start is a goal");
    return NULL;
}

bool question_pose(const question *asked, const trace *steps, uint32_t position,
                   round_record *round, problem *error) {
    static json_t *(*const solve[])(const setting *,
                                    problem *) = {[ROUND_NEXT_CELL] = solve_next_cell,
                                                  [ROUND_WINNER] = solve_winner,
                                                  [ROUND_WALK] = solve_walk};
    json_t *description = json_loads(steps->description, 0, NULL);
    round_record_free(round);
    round->width = steps->maze->width;
    round->question = json_pack("{ss ss sI}", "kind", round_kind_names[asked->kind], "trace",
                                steps->id, "position", (json_int_t)position);
    setting scene = {asked, steps, position, json_object_get(description, "lanes"),
                     round->question};
    round->solution = solve[asked->kind](&scene, error);
    json_decref(description);
    return round->solution != NULL;
}
