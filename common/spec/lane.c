#include "common/spec/lane.h"

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/spec/options.h"

#include <stdlib.h>
#include <string.h>

static const lane_kind *const named_kinds[] = {&log_lane, &mouse_lane};

static const lane_kind *kind_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(named_kinds); i++)
        if (strcmp(named_kinds[i]->name, name) == 0) return named_kinds[i];
    return solver_named(name) ? &solver_lane : NULL;
}

static bool refuse_name(fields *from, const char *name) {
    buffer valid = {0};
    for (const solver *const *row = solvers; *row; row++)
        buffer_printf(&valid, "%s%s", valid.size ? ", " : "", (*row)->name);
    fields_fail(from, "unknown solver \"%.60s\"; valid: %s", name, buffer_text(&valid));
    buffer_free(&valid);
    return false;
}

static bool read_object(json_t *object, entrant *who, const limits *allowed, problem *error) {
    fields from = fields_of(object, "solver option", error);
    const char *name = "";
    if (!fields_text(&from, "name", &name))
        return fields_fail(&from, "a solver needs a name, as in {\"name\": \"astar\"}");
    const lane_kind *kind = kind_named(name);
    if (!kind) return refuse_name(&from, name);
    who->kind = kind;
    who->algorithm = solver_named(name);
    kind->read(who, &from, allowed);
    if (fields_finish(&from)) return true;
    return !kind->name && problem_reword(error, "%s: %s", name, error->detail);
}

typedef struct {
    entrant_list *list;
    fields *query;
    const limits *allowed;
    solver_options shared;
} reader;

static void add_object(reader *in, json_t *object) {
    if (in->query->failed) return;
    if (in->list->count == MAX_ENTRANTS) {
        fields_fail(in->query, "solvers may list at most %d", MAX_ENTRANTS);
        return;
    }
    entrant *who = &in->list->all[in->list->count++];
    *who = (entrant){.kind = &solver_lane, .options = in->shared};
    in->query->failed = !read_object(object, who, in->allowed, in->query->error);
}

static bool opens_with_solver(const char *text) {
    size_t length = strcspn(text, ":, ");
    for (const solver *const *row = solvers; *row; row++)
        if (strlen((*row)->name) == length && strncmp((*row)->name, text, length) == 0) return true;
    return false;
}

/* A space separates solvers as a comma does, but in a seed only if a solver's name follows. */
static void turn_spaces_to_commas(char *text) {
    bool in_seed = false;
    for (char *at = text, *word = text + strspn(text, " "); *at; at++) {
        if (word < at) word = at + strspn(at, " ");
        if (*at == ' ' && (!in_seed || !*word || *word == ',' || opens_with_solver(word)))
            *at = ',';
        if (*at == ':' || *at == ',') in_seed = strncmp(at, ":seed=", strlen(":seed=")) == 0;
    }
}

/* "astar:weight=2:ties=oldest,bfs" */
static void add_text(reader *in, const char *text) {
    char *copy = xstrdup(text), *other_solvers, *other_options;
    turn_spaces_to_commas(copy);
    for (char *item = strtok_r(copy, ",", &other_solvers); item;
         item = strtok_r(NULL, ",", &other_solvers)) {
        const char *name = strtok_r(item, ":", &other_options);
        json_t *object = json_pack("{ss}", "name", name ? name : "");
        for (char *setting; (setting = strtok_r(NULL, ":", &other_options));) {
            char *value = strchr(setting, '=');
            if (value) *value++ = '\0';
            json_object_set_new(object, setting, json_string(value ? value : ""));
        }
        add_object(in, object);
        json_decref(object);
    }
    free(copy);
}

static void add_item(reader *in, json_t *item) {
    if (json_is_string(item))
        add_text(in, json_string_value(item));
    else if (json_is_object(item))
        add_object(in, item);
    else
        fields_fail(in->query, "each of solvers must be a name, or an object with a name");
}

void entrants_read(entrant_list *list, fields *query, json_t *listed, const char *fallback,
                   const limits *allowed) {
    reader in = {list, query, allowed, SOLVER_OPTIONS_DEFAULT};
    json_t *in_query = fields_get(query, "solvers");
    options_read(&solving_options, solving_options.in_query, query, &in.shared);
    if (in_query && listed) fields_fail(query, "give solvers in the query or the body, not both");
    if (in_query) listed = in_query;
    if (!listed)
        add_text(&in, fallback);
    else if (!json_is_array(listed))
        add_item(&in, listed);
    for (size_t i = 0; i < json_array_size(listed); i++)
        add_item(&in, json_array_get(listed, i));
    if (!list->count)
        fields_fail(query,
                    "the list of solvers is empty; name one, such as astar, or leave it out");
}

void entrants_free(entrant_list *list) {
    for (entrant *who = list->all; who < list->all + list->count; who++)
        if (who->kind->free) who->kind->free(who->recording);
    list->count = 0;
}

json_t *entrants_to_json(const entrant_list *list, bool whole) {
    json_t *listed = json_array();
    for (const entrant *who = list->all; who < list->all + list->count; who++) {
        json_t *object =
            json_pack("{ss}", "name", who->kind->name ? who->kind->name : who->algorithm->name);
        json_object_update_new(object, who->kind->write(who, whole));
        json_array_append_new(listed, object);
    }
    return listed;
}

entrant entrant_of(const solver *algorithm) {
    return (entrant){&solver_lane, algorithm, SOLVER_OPTIONS_DEFAULT, NULL};
}

json_t *describe_recording(const char *name, const char *usual_title, json_t *options) {
    const char *title = json_string_value(json_object_get(options, "title"));
    json_t *described = json_pack("{ss ss so}", "solver", name, "title",
                                  title ? title : usual_title, "options", options);
    json_object_del(options, "title");
    return described;
}
