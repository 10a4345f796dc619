#include "common/logs/log_posthoc.h"

#include "common/base/memory.h"

#include <math.h>
#include <string.h>

posthoc_reader posthoc_begin(search_log *log) {
    return (posthoc_reader){.log = log, .places = json_object()};
}

static bool has_type(const posthoc_event *happened, const char *type) {
    return happened->type && strcmp(happened->type, type) == 0;
}

static bool find_place(const posthoc_reader *in, const char *id, spot *at) {
    json_t *place = id ? json_object_get(in->places, id) : NULL;
    return place && json_unpack(place, "[ii]", &at->x, &at->y) == 0;
}

/* An event may leave out the coordinates that an earlier one gave for its id. */
static bool locate(posthoc_reader *in, const posthoc_event *happened, spot *at) {
    if (!spot_from_numbers(happened->x, happened->y, at)) return find_place(in, happened->id, at);
    if (happened->id)
        json_object_set_new(in->places, happened->id, json_pack("[ii]", at->x, at->y));
    return true;
}

static log_entry entry_of(const posthoc_reader *in, const posthoc_event *happened, spot at) {
    log_entry entry = {.at = at, .line = happened->line, .g = happened->g, .h = happened->h};
    double rest = happened->f - happened->g;
    if (isnan(entry.h) && in->log->kind == SEARCH_ASTAR && isfinite(rest)) entry.h = rest;
    const char *parent = happened->parent_id; /* Posthoc takes 0 for none */
    entry.has_parent = parent && strcmp(parent, "0") != 0 && find_place(in, parent, &entry.parent);
    return entry;
}

static void note_end(search_log *log, const posthoc_event *happened, spot at) {
    if (has_type(happened, "source") && !log->has_source) {
        log->source = at;
        log->has_source = true;
    }
    if (has_type(happened, "destination") && log->destination_count < MAZE_MAX_GOALS) {
        GROW(log->destinations, log->destination_capacity, log->destination_count + 1);
        log->destinations[log->destination_count++] = at;
    }
}

bool posthoc_take(posthoc_reader *in, const posthoc_event *happened, problem *error) {
    bool expands = has_type(happened, "expanding") || has_type(happened, "expand");
    if (expands && !in->has_expanding) in->log->count = 0;
    in->has_expanding |= expands;
    if (!in->has_expanding) expands = has_type(happened, "closing") || has_type(happened, "close");
    bool on_path = has_type(happened, "path");
    spot at;
    bool is_placed = locate(in, happened, &at);
    if (is_placed) note_end(in->log, happened, at);
    if (!is_placed && (expands || on_path))
        return problem_set(error, PROBLEM_INVALID, "events[%zu] needs x and y in whole numbers",
                           in->count);
    if (expands) log_add_entry(in->log, entry_of(in, happened, at));
    if (on_path) log_add_to_path(in->log, at);
    in->count++;
    return true;
}

bool posthoc_end(posthoc_reader *in, bool taken, problem *error) {
    json_decref(in->places);
    if (!taken) return false;
    return in->log->has_entries || in->log->has_path ||
           problem_set(
               error, PROBLEM_INVALID,
               "the Posthoc trace has no event of type expanding, expand, closing or close");
}
