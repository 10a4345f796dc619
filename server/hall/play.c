#include "server/hall/play.h"

#include "common/base/fields.h"
#include "server/hall/player.h"

#include <string.h>

static json_int_t coordinate(const json_t *place, size_t axis) {
    const json_t *given = json_array_get(place, axis);
    return json_is_integer(given) ? json_integer_value(given) : -1;
}

static bool is_place(const json_t *place) {
    return json_array_size(place) == 2 && coordinate(place, 0) >= 0 && coordinate(place, 1) >= 0;
}

static void read_answer(fields *from, play *parsed) {
    parsed->at = fields_get(from, "at");
    bool has_lane = fields_count(from, "lane", 0, UINT32_MAX, &parsed->lane);
    if (has_lane == (parsed->at != NULL))
        fields_fail(from, "an answer needs either at or lane");
    else if (parsed->at && !is_place(parsed->at))
        fields_fail(from, "at must be a cell of the maze, as [x, y]");
}

static void read_walk(fields *from, play *parsed) {
    if (!fields_count(from, "from", 0, UINT32_MAX, &parsed->from))
        fields_fail(from, "a walk needs from: the number of moves before its cells");
    parsed->cells = fields_get(from, "cells");
    bool valid = json_is_array(parsed->cells);
    for (size_t i = 0; valid && i < json_array_size(parsed->cells); i++)
        valid = is_place(json_array_get(parsed->cells, i));
    if (!valid) fields_fail(from, "cells must be a list of cells of the maze, each as [x, y]");
}

bool play_read(json_t *message, play *parsed, problem *error) {
    static const char *const types[] = {"answer", "walk", NULL};
    fields from = fields_of(message, "field", error);
    int type = 0;
    if (!fields_choice(&from, "type", types, &type)) fields_fail(&from, "a message needs a type");
    *parsed = (play){.walks = type == 1};
    if (!fields_count(&from, "round", 1, UINT32_MAX, &parsed->round))
        fields_fail(&from, "round is missing: give the number of the round");
    /* Not fields_text, whose refusal may quote the value. */
    parsed->secret = json_string_value(fields_get(&from, "player"));
    if (!parsed->secret || !*parsed->secret || strlen(parsed->secret) > MAX_SECRET_BYTES)
        fields_fail(&from, "player must be a random secret: text of 1 to %d bytes",
                    MAX_SECRET_BYTES);
    if (parsed->walks)
        read_walk(&from, parsed);
    else
        read_answer(&from, parsed);
    return fields_finish(&from);
}

bool play_find_cell(const maze *grid, const json_t *place, cell *at, problem *error) {
    json_int_t x = coordinate(place, 0), y = coordinate(place, 1);
    if (x >= grid->width || y >= grid->height)
        return problem_set(error, PROBLEM_INVALID,
                           "a cell must lie from [0, 0] to [%u, %u], not [%lld, %lld]",
                           grid->width - 1, grid->height - 1, x, y);
    *at = maze_cell(grid, (uint32_t)x, (uint32_t)y);
    return !maze_is_absent(grid, *at) ||
           problem_set(error, PROBLEM_INVALID, "[%lld, %lld] is outside the maze's outline", x, y);
}
