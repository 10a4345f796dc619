#include "server/hall/results.h"

#include "common/base/memory.h"
#include "common/maze/distances.h"
#include "server/hall/player.h"
#include "server/hall/walk.h"

#include <inttypes.h>
#include <stdlib.h>

/* So that results fit in a stream's message, whatever --max-players is. */
enum { MAX_TALLY_ROWS = 10000 };

json_t *round_to_json(const round_record *round) {
    json_t *told = json_pack("{sI sb sI}", "round", (json_int_t)round->number, "open", round->open,
                             "players", (json_int_t)round->players);
    json_object_update(told, round->question);
    return told;
}

static json_t *choice_to_json(round_kind kind, uint32_t width, uint32_t choice) {
    if (kind == ROUND_WINNER) return json_pack("{sI}", "lane", (json_int_t)choice);
    return json_pack("{s[II]}", "at", (json_int_t)(choice % width), (json_int_t)(choice / width));
}

json_t *entry_to_json(round_kind kind, uint32_t width, const round_entry *item) {
    char name[PLAYER_NAME_SIZE];
    player_name(item->player, name);
    json_t *told = json_pack("{ss sI}", "name", name, "time_ms", (json_int_t)item->time_ms);
    json_object_update_new(told, kind == ROUND_WALK
                                     ? json_pack("{so sI}", "cost", cost_to_json(item->cost),
                                                 "moves", (json_int_t)item->moves)
                                     : choice_to_json(kind, width, item->choice));
    return told;
}

static int compare_choices(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

typedef struct {
    round_kind kind;
    uint32_t width;
    double best_cost;
    uint32_t *right; /* sorted */
    size_t right_count;
} marker;

static uint32_t number_at(const json_t *list, size_t index) {
    return (uint32_t)json_integer_value(json_array_get(list, index));
}

/* The caller frees `right`. */
static marker marker_for(const round_record *round) {
    marker key = {.kind = round_kind_of(round),
                  .width = round->width,
                  .best_cost = json_number_value(json_object_get(round->solution, "best_cost"))};
    const json_t *listed =
        json_object_get(round->solution, key.kind == ROUND_WINNER ? "lanes" : "cells");
    key.right_count = json_array_size(listed);
    key.right = xcalloc(key.right_count + 1, sizeof *key.right);
    for (size_t i = 0; i < key.right_count; i++) {
        const json_t *place = json_array_get(listed, i);
        key.right[i] = key.kind == ROUND_WINNER
                           ? number_at(listed, i)
                           : number_at(place, 1) * key.width + number_at(place, 0);
    }
    qsort(key.right, key.right_count, sizeof *key.right, compare_choices);
    return key;
}

static bool is_right_choice(const marker *key, uint32_t choice) {
    return bsearch(&choice, key->right, key->right_count, sizeof choice, compare_choices) != NULL;
}

static double shown_cost(const round_entry *item) {
    json_t *shown = cost_to_json(item->cost);
    double amount = json_number_value(shown);
    json_decref(shown);
    return amount;
}

/* A walk is right if no path is cheaper. */
static bool is_right(const marker *key, const round_entry *item) {
    return key->kind == ROUND_WALK ? shown_cost(item) <= key->best_cost
                                   : is_right_choice(key, item->choice);
}

static json_t *add_count(json_t *tally, const marker *key, uint32_t choice, size_t count) {
    json_t *row = choice_to_json(key->kind, key->width, choice);
    json_object_set_new(row, "count", json_integer((json_int_t)count));
    json_array_append_new(tally, row);
    return row;
}

static json_t *tally_choices(const marker *key, const entry_list *entries) {
    uint32_t *choices = xcalloc(entries->count + 1, sizeof *choices);
    for (size_t i = 0; i < entries->count; i++)
        choices[i] = entries->all[i].choice;
    qsort(choices, entries->count, sizeof *choices, compare_choices);
    json_t *tally = json_array();
    for (size_t first = 0, end = 0;
         first < entries->count && json_array_size(tally) < MAX_TALLY_ROWS; first = end) {
        while (end < entries->count && choices[end] == choices[first])
            end++;
        json_object_set_new(add_count(tally, key, choices[first], end - first), "right",
                            json_boolean(is_right_choice(key, choices[first])));
    }
    free(choices);
    return tally;
}

static json_t *tally_trails(const marker *key, const entry_list *entries) {
    uint32_t *counts = xcalloc(MAX_WALK_CELLS, sizeof *counts);
    for (size_t i = 0; i < entries->count; i++)
        if (entries->all[i].trail) trail_count(entries->all[i].trail, counts);
    json_t *tally = json_array();
    for (cell at = 0; at < MAX_WALK_CELLS; at++)
        if (counts[at]) add_count(tally, key, at, counts[at]);
    free(counts);
    return tally;
}

json_t *results_to_json(const round_record *round, const entry_list *entries) {
    marker key = marker_for(round);
    bool walked = key.kind == ROUND_WALK;
    json_t *leaders = json_array(), *told = round_to_json(round);
    json_int_t right = 0;
    for (size_t i = 0; i < entries->count; i++) {
        const round_entry *item = &entries->all[i];
        bool was_right = is_right(&key, item);
        right += was_right;
        if ((was_right || walked) && json_array_size(leaders) < LEADER_COUNT)
            json_array_append_new(leaders, entry_to_json(key.kind, key.width, item));
    }
    json_object_update_new(told, json_pack("{sI sO so so}", "right", right, "solution",
                                           round->solution, "tally",
                                           (walked ? tally_trails : tally_choices)(&key, entries),
                                           "leaders", leaders));
    free(key.right);
    return told;
}

void results_to_csv(const round_record *round, const entry_list *entries, buffer *out) {
    static const char *const columns[] = {
        [ROUND_NEXT_CELL] = "x,y", [ROUND_WINNER] = "lane", [ROUND_WALK] = "cost,moves"};
    marker key = marker_for(round);
    buffer_printf(out, "name,%s,right,time_ms\r\n", columns[key.kind]);
    for (size_t i = 0; i < entries->count; i++) {
        const round_entry *item = &entries->all[i];
        char name[PLAYER_NAME_SIZE];
        player_name(item->player, name);
        buffer_printf(out, "%s,", name);
        if (key.kind == ROUND_NEXT_CELL)
            buffer_printf(out, "%u,%u", item->choice % key.width, item->choice / key.width);
        else if (key.kind == ROUND_WINNER)
            buffer_printf(out, "%u", item->choice);
        else
            buffer_printf(out, "%.15g,%u", shown_cost(item), item->moves);
        buffer_printf(out, ",%s,%" PRId64 "\r\n", is_right(&key, item) ? "true" : "false",
                      item->time_ms);
    }
    free(key.right);
}
