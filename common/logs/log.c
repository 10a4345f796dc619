/* Reads a log from a request, and writes it back for storage. */
#include "common/logs/line.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TITLE_BYTES = 200, MAX_COORDINATE = 1000000000 };

const char *const search_kind_names[] = {"bfs", "dfs", "dijkstra", "astar", "greedy", NULL};

log_entry log_entry_blank(void) {
    return (log_entry){.g = NAN, .h = NAN};
}

void log_add_entry(search_log *log, log_entry entry) {
    GROW(log->entries, log->capacity, log->count + 1);
    log->entries[log->count++] = entry;
    log->has_entries = true;
}

void log_add_to_path(search_log *log, spot at) {
    GROW(log->path, log->path_capacity, log->path_length + 1);
    log->path[log->path_length++] = at;
    log->has_path = true;
}

void log_skip_lines(search_log *log, uint32_t first, uint32_t count) {
    if (count && (!log->skipped_lines || first < log->first_skipped_line))
        log->first_skipped_line = first;
    log->skipped_lines += count;
}

void log_add_unknown_key(search_log *log, const char *key) {
    enum { MAX_KEYS = 8, MAX_KEY_BYTES = 60 };
    if (!log->unknown_keys) log->unknown_keys = json_object();
    if (json_object_size(log->unknown_keys) < MAX_KEYS)
        json_object_set_new(log->unknown_keys, strlen(key) > MAX_KEY_BYTES ? "..." : key,
                            json_null());
}

static bool is_coordinate(double number) {
    return fabs(number) <= MAX_COORDINATE && number == floor(number);
}

bool spot_from_numbers(double x, double y, spot *at) {
    if (!is_coordinate(x) || !is_coordinate(y)) return false;
    *at = (spot){(int32_t)x, (int32_t)y};
    return true;
}

/* Whether text that is not valid JSON was meant as one document, rather than as lines. */
static bool meant_as_document(const char *text) {
    char second = text[1 + strspn(text + 1, " \t")];
    return *text == '{' &&
           ((second == '\n' && !strstr(text, "\n}\n{")) || strstr(text, "\"events\""));
}

/* Spares a long log the passes that parsing it as one document would take before failing. */
static bool is_object_a_line(const char *text) {
    size_t length = strcspn(text, "\n");
    return *text == '{' && text[length - 1] == '}' && strncmp(text + length, "\n{", 2) == 0 &&
           !meant_as_document(text);
}

/* A document's list of expansions, which may also be named as in a line: "visited", "explored". */
static json_t *expansions_in(json_t *document) {
    json_t *list = json_object_get(document, "expanded");
    if (list) return list;
    const char *name;
    json_object_foreach(document, name, list) {
        line_key key = key_of(name);
        if ((key == KEY_EXPANDED || key == KEY_TAKEN) && json_is_array(list) &&
            !json_is_number(json_array_get(list, 0)))
            return list;
    }
    return NULL;
}

static bool is_whole_log(json_t *document) {
    json_t *first = json_array_get(document, 0);
    return json_is_array(first) || json_is_object(first) ||
           json_is_array(json_object_get(document, "events")) ||
           json_is_array(expansions_in(document)) ||
           json_is_array(json_object_get(document, "path"));
}

static bool read_document(search_log *log, json_t *document, problem *error) {
    if (json_is_array(document)) return log_read_lists(log, document, NULL, error);
    json_t *events = json_object_get(document, "events");
    if (json_is_array(events)) return log_read_posthoc(log, events, error);
    json_t *path = json_object_get(document, "path");
    log->has_path = log->strict && json_is_null(path);
    return log_read_lists(log, expansions_in(document), path, error);
}

/* An indented document with expansions, among other output; or NULL. */
static json_t *document_among_lines(const char *text, const limits *allowed) {
    const char *start = *text == '{' && text[1] == '\n' ? text : strstr(text, "\n{\n");
    const char *end = start ? strstr(start, "\n}") : NULL;
    problem ignored;
    json_t *document =
        end ? text_parse_json(start, (size_t)(end + 2 - start), allowed, &ignored) : NULL;
    if (json_is_array(expansions_in(document))) return document;
    json_decref(document);
    return NULL;
}

static bool read_decoded(search_log *log, char *text, const limits *allowed, problem *error) {
    if (log_is_yaml(text)) return log_read_yaml(log, text, allowed, error);
    const char *start = text + strspn(text, " \t\n");
    bool is_json = (*start == '{' || *start == '[') && !is_object_a_line(start);
    json_t *document = is_json ? text_parse_json(text, strlen(text), allowed, error) : NULL;
    if (!document) document = document_among_lines(text, allowed);
    if (!document && is_json && meant_as_document(start)) return false;
    bool read = is_whole_log(document) ? read_document(log, document, error)
                                       : log_read_lines(log, text, error);
    json_decref(document);
    return read;
}

static bool may_read_otherwise(const search_log *log) {
    log_reading others[MAX_NOTATIONS];
    return log->is_lines &&
           (log->doubts.form_count || other_notations(log->text, &log->doubts, others));
}

static bool read_file(search_log *log, const char *text, const limits *allowed, problem *error) {
    buffer decoded = {0};
    problem cause;
    bool read = text_decode(text, strlen(text), &decoded, &cause);
    buffer_add_char(&decoded, '\0');
    read = read && read_decoded(log, decoded.data, allowed, &cause);
    buffer_free(&decoded);
    log->text = xstrdup(text);
    if (!log->count && may_read_otherwise(log)) return true;
    if (!read) return problem_set(error, cause.kind, "log: %s", cause.detail);
    if (log->has_entries || log->has_path) return true;
    return problem_set(error, PROBLEM_INVALID,
                       "the log names no cell; print one line such as 3,4 for each cell expanded");
}

static void read_options(search_log *log, fields *from) {
    int kind = SEARCH_DIJKSTRA, named = HEURISTIC_FOR_MOVES, coordinates = AXES_AUTO;
    const char *title = "";
    const char *name = json_string_value(json_object_get(from->object, "algorithm"));
    if (name && strcmp(name, "ucs") == 0) /* uniform-cost search, as AI courses call it */
        fields_get(from, "algorithm");
    else if (!fields_choice(from, "algorithm", search_kind_names, &kind))
        fields_fail(from, "algorithm is missing; it is one of bfs, dfs, dijkstra, astar, greedy");
    fields_choice(from, "heuristic", heuristic_names, &named);
    if (named == HEURISTIC_LANDMARKS)
        fields_fail(
            from,
            "a log cannot name landmarks, which differ from program to program; print h instead");
    fields_number(from, "weight", 0, MAX_WEIGHT, &log->weight);
    fields_choice(from, "coordinates", axes_names, &coordinates);
    fields_bool(from, "strict", &log->strict);
    fields_text(from, "title", &title);
    log->coordinates = (axes)coordinates;
    log->kind = (search_kind)kind;
    /* A form or a grading script sends the same options whatever the algorithm. */
    log->heuristic = uses_heuristic(log->kind) ? (heuristic)named : HEURISTIC_FOR_MOVES;
    if (log->kind != SEARCH_ASTAR) log->weight = 1;
    if (strlen(title) > MAX_TITLE_BYTES)
        fields_fail(from, "title must be at most %d bytes long", MAX_TITLE_BYTES);
    if (!*title) return;
    log->title = xstrdup(title);
    text_make_printable(log->title);
}

search_log *search_log_read(fields *from, const limits *allowed) {
    search_log *log = xcalloc(1, sizeof *log);
    log->weight = 1;
    read_options(log, from);
    json_t *expanded = fields_get(from, "expanded"), *path = fields_get(from, "path");
    const char *text = NULL;
    fields_text(from, "log", &text);
    if (text && (expanded || path))
        fields_fail(from, "give either log, or expanded and path, but not both");
    if (!text && !expanded && !path)
        fields_fail(from, "there is nothing to check; give expanded, path or both as lists of "
                          "[x, y], or log as the text of a log file");
    if (!from->failed)
        from->failed = text ? !read_file(log, text, allowed, from->error)
                            : !log_read_lists(log, expanded, path, from->error);
    if (from->failed) {
        search_log_free(log);
        return NULL;
    }
    /* Nobody finds a path without expanding a cell, so that list was just not kept. */
    log->has_entries = log->count || (log->has_entries && !log->path_length);
    return log;
}

search_log *search_log_reread(const search_log *log, const log_reading *how) {
    search_log *other = xmalloc(1, sizeof *other);
    *other = (search_log){.kind = log->kind,
                          .heuristic = log->heuristic,
                          .weight = log->weight,
                          .coordinates = log->coordinates,
                          .strict = log->strict,
                          .reading = *how};
    buffer text = {0};
    problem ignored;
    bool read = text_decode(log->text, strlen(log->text), &text, &ignored);
    buffer_add_char(&text, '\0');
    rewrite_for(how, text.data);
    read = read && log_read_lines(other, text.data, &ignored);
    buffer_free(&text);
    if (read) return other;
    search_log_free(other);
    return NULL;
}

search_log *search_log_copy(const search_log *log) {
    search_log *copy = xmalloc(1, sizeof *copy);
    *copy = *log;
    copy->title = copy->text = NULL;
    copy->entries = NULL;
    copy->path = copy->destinations = NULL;
    copy->count = copy->capacity = copy->path_length = copy->path_capacity = 0;
    copy->destination_count = copy->destination_capacity = 0;
    copy->unknown_keys = json_deep_copy(log->unknown_keys);
    for (uint32_t i = 0; i < log->count; i++)
        log_add_entry(copy, log->entries[i]);
    for (uint32_t i = 0; i < log->path_length; i++)
        log_add_to_path(copy, log->path[i]);
    return copy;
}

void search_log_free(search_log *log) {
    if (!log) return;
    free(log->title);
    free(log->text);
    free(log->entries);
    free(log->path);
    free(log->destinations);
    json_decref(log->unknown_keys);
    free(log);
}

static json_t *spot_to_json(spot at) {
    return json_pack("[ii]", at.x, at.y);
}

static json_t *entry_to_json(const log_entry *entry, json_t *unknown_keys) {
    json_t *at = spot_to_json(entry->at);
    if (!unknown_keys && !entry->has_parent && isnan(entry->g) && isnan(entry->h)) return at;
    json_t *object = json_pack("{so}", "at", at);
    if (!isnan(entry->g)) json_object_set_new(object, "g", number_to_json(entry->g));
    if (!isnan(entry->h)) json_object_set_new(object, "h", number_to_json(entry->h));
    if (entry->has_parent) json_object_set_new(object, "parent", spot_to_json(entry->parent));
    /* Kept so that the stored log gets the same notes. */
    if (unknown_keys) json_object_update(object, unknown_keys);
    return object;
}

static void add_lists(const search_log *log, json_t *object) {
    if (log->has_entries) {
        json_t *expanded = json_array();
        for (uint32_t i = 0; i < log->count; i++)
            json_array_append_new(expanded,
                                  entry_to_json(&log->entries[i], i ? NULL : log->unknown_keys));
        json_object_set_new(object, "expanded", expanded);
    }
    if (log->has_path) {
        json_t *path = json_array();
        for (uint32_t i = 0; i < log->path_length; i++)
            json_array_append_new(path, spot_to_json(log->path[i]));
        json_object_set_new(object, "path", path);
    }
}

json_t *search_log_to_json(const search_log *log, bool entries) {
    json_t *object = json_pack("{ss}", "algorithm", search_kind_names[log->kind]);
    if (log->heuristic != HEURISTIC_FOR_MOVES)
        json_object_set_new(object, "heuristic", json_string(heuristic_names[log->heuristic]));
    if (log->weight != 1) json_object_set_new(object, "weight", number_to_json(log->weight));
    if (log->coordinates)
        json_object_set_new(object, "coordinates", json_string(axes_names[log->coordinates]));
    if (log->strict) json_object_set_new(object, "strict", json_true());
    if (log->title) json_object_set_new(object, "title", json_string(log->title));
    /* A file is kept as it came, so that a verdict can still point to its lines. */
    if (entries && log->text) json_object_set_new(object, "log", json_string(log->text));
    if (entries && !log->text) add_lists(log, object);
    return object;
}
