/* Logs that come as JSON: lists of cells, and Posthoc traces. */
#include "common/check/log.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* NULL for a member that is absent or null. */
static json_t *member(json_t *object, const char *name) {
    json_t *value = json_object_get(object, name);
    return json_is_null(value) ? NULL : value;
}

/* [x, y] or {"x": …, "y": …} */
static bool read_spot(json_t *value, spot *at) {
    bool is_pair = json_array_size(value) == 2;
    json_t *x = is_pair ? json_array_get(value, 0) : member(value, "x");
    json_t *y = is_pair ? json_array_get(value, 1) : member(value, "y");
    return json_is_number(x) && json_is_number(y) &&
           spot_from_numbers(json_number_value(x), json_number_value(y), at);
}

static bool read_amount(json_t *object, const char *name, double *amount) {
    json_t *value = member(object, name);
    if (json_is_number(value)) *amount = json_number_value(value);
    return !value || json_is_number(value);
}

/* Returns what is wrong, or NULL. */
static const char *read_entry(json_t *value, log_entry *entry) {
    json_t *at = member(value, "at"), *parent = member(value, "parent");
    if (!read_spot(at ? at : value, &entry->at))
        return " must be [x, y] in whole numbers, or an object such as {\"at\": [3, 4], \"g\": 7}";
    if (!read_amount(value, "g", &entry->g)) return ".g must be a number";
    if (!read_amount(value, "h", &entry->h)) return ".h must be a number";
    entry->has_parent = parent != NULL;
    if (parent && !read_spot(parent, &entry->parent))
        return ".parent must be [x, y] in whole numbers, or null";
    return NULL;
}

static void note_unknown_keys(search_log *log, json_t *entry) {
    const char *key;
    json_t *value;
    json_object_foreach(entry, key, value) {
        bool is_known = (strlen(key) == 1 && strchr("xyfgh", *key)) || strcmp(key, "at") == 0 ||
                        strcmp(key, "parent") == 0;
        if (!is_known) log_add_unknown_key(log, key);
    }
}

static bool read_expanded(search_log *log, json_t *list, problem *error) {
    if (!json_is_array(list))
        return problem_set(error, PROBLEM_INVALID, "expanded must be a list such as [[0, 0]]");
    log->has_entries = true;
    for (size_t i = 0; i < json_array_size(list); i++) {
        log_entry entry = log_entry_blank();
        const char *fault = read_entry(json_array_get(list, i), &entry);
        if (fault) return problem_set(error, PROBLEM_INVALID, "expanded[%zu]%s", i, fault);
        note_unknown_keys(log, json_array_get(list, i));
        log_add_entry(log, entry);
    }
    return true;
}

static bool read_path(search_log *log, json_t *list, problem *error) {
    if (!json_is_array(list))
        return problem_set(error, PROBLEM_INVALID, "path must be a list such as [[0, 0], [1, 0]]");
    log->has_path = true;
    for (size_t i = 0; i < json_array_size(list); i++) {
        spot at;
        if (!read_spot(json_array_get(list, i), &at))
            return problem_set(error, PROBLEM_INVALID, "path[%zu] must be [x, y] in whole numbers",
                               i);
        log_add_to_path(log, at);
    }
    return true;
}

bool log_read_lists(search_log *log, json_t *expanded, json_t *path, problem *error) {
    if (expanded && !json_is_null(expanded) && !read_expanded(log, expanded, error)) return false;
    return !path || json_is_null(path) || read_path(log, path, error);
}

static bool has_type(json_t *happened, const char *type, const char *short_type) {
    const char *given = json_string_value(member(happened, "type"));
    return given && (strcmp(given, type) == 0 || strcmp(given, short_type) == 0);
}

enum { ID_SIZE = 32 };

/* An id is a number or text. Returns NULL for anything else. */
static const char *id_key(json_t *id, char key[ID_SIZE]) {
    if (!json_is_number(id)) return json_string_value(id);
    snprintf(key, ID_SIZE, "%lld", (long long)json_integer_value(id));
    return json_is_integer(id) ? key : NULL;
}

/* `places` holds, for each id so far, an event that gave its coordinates. */
static bool find_place(json_t *places, json_t *id, spot *at) {
    char digits[ID_SIZE];
    const char *key = id_key(id, digits);
    return key && read_spot(json_object_get(places, key), at);
}

static bool locate(json_t *places, json_t *happened, spot *at) {
    if (!read_spot(happened, at)) return find_place(places, member(happened, "id"), at);
    char digits[ID_SIZE];
    const char *key = id_key(member(happened, "id"), digits);
    if (key) json_object_set(places, key, happened);
    return true;
}

static log_entry posthoc_entry(const search_log *log, json_t *places, json_t *happened, spot at) {
    log_entry entry = log_entry_blank();
    double f = NAN;
    entry.at = at;
    read_amount(happened, "g", &entry.g);
    read_amount(happened, "h", &entry.h);
    read_amount(happened, "f", &f);
    if (isnan(entry.h) && log->kind == SEARCH_ASTAR && isfinite(f - entry.g)) entry.h = f - entry.g;
    json_t *parent = member(happened, "pId");
    bool is_zero = json_is_integer(parent) && json_integer_value(parent) == 0; /* no parent */
    entry.has_parent = !is_zero && find_place(places, parent, &entry.parent);
    return entry;
}

bool log_read_posthoc(search_log *log, json_t *events, problem *error) {
    size_t count = json_array_size(events), i;
    bool by_closing = true; /* some programs report only that */
    for (i = 0; i < count && by_closing; i++)
        by_closing = !has_type(json_array_get(events, i), "expanding", "expand");
    json_t *places = json_object();
    for (i = 0; i < count; i++) {
        json_t *happened = json_array_get(events, i);
        bool expands = by_closing ? has_type(happened, "closing", "close")
                                  : has_type(happened, "expanding", "expand");
        bool on_path = has_type(happened, "path", "path");
        spot at;
        if (!locate(places, happened, &at) && (expands || on_path)) break;
        if (expands) log_add_entry(log, posthoc_entry(log, places, happened, at));
        if (on_path) log_add_to_path(log, at);
    }
    json_decref(places);
    if (i < count)
        return problem_set(error, PROBLEM_INVALID, "events[%zu] needs x and y in whole numbers", i);
    return log->has_entries || log->has_path ||
           problem_set(
               error, PROBLEM_INVALID,
               "the Posthoc trace has no event of type expanding, expand, closing or close");
}
