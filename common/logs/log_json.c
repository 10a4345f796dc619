/* Logs that come as JSON: lists of cells, and Posthoc traces. */
#include "common/logs/line.h"
#include "common/logs/log_posthoc.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* NULL for a member that is absent or null. */
static json_t *member(json_t *object, const char *name) {
    json_t *value = json_object_get(object, name);
    return json_is_null(value) ? NULL : value;
}

/* A node's id in the `graph` export. */
static bool read_id(const char *id, spot *at) {
    double x = NAN, y = NAN;
    const char *comma = scan_number(id, &x);
    return *comma == ',' && !*scan_number(comma + 1, &y) && spot_from_numbers(x, y, at);
}

/* [x, y], {"x": …, "y": …} or "x,y" */
static bool read_spot(json_t *value, spot *at) {
    if (json_is_string(value)) return read_id(json_string_value(value), at);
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
        const char *complaint = read_entry(json_array_get(list, i), &entry);
        if (complaint) return problem_set(error, PROBLEM_INVALID, "expanded[%zu]%s", i, complaint);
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

enum { ID_SIZE = 32 };

/* An id is a whole number or text. Returns NULL for anything else. */
static const char *id_text(json_t *id, char digits[ID_SIZE]) {
    if (!json_is_integer(id)) return json_string_value(id);
    snprintf(digits, ID_SIZE, "%lld", (long long)json_integer_value(id));
    return digits;
}

static double number_or_nan(json_t *object, const char *name) {
    json_t *value = member(object, name);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

bool log_read_posthoc(search_log *log, json_t *events, problem *error) {
    posthoc_reader trace = posthoc_begin(log);
    bool taken = true;
    for (size_t i = 0; taken && i < json_array_size(events); i++) {
        json_t *given = json_array_get(events, i);
        char id[ID_SIZE], parent_id[ID_SIZE];
        const posthoc_event happened = {
            .type = json_string_value(member(given, "type")),
            .id = id_text(member(given, "id"), id),
            .parent_id = id_text(member(given, "pId"), parent_id),
            .x = number_or_nan(given, "x"),
            .y = number_or_nan(given, "y"),
            .g = number_or_nan(given, "g"),
            .h = number_or_nan(given, "h"),
            .f = number_or_nan(given, "f"),
        };
        taken = posthoc_take(&trace, &happened, error);
    }
    return posthoc_end(&trace, taken, error);
}
