#include "common/spec/options.h"

#include "common/base/buffer.h"
#include "common/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LOG_NAME "log"

static void read_options(fields *from, unsigned takes, const char *seed_name,
                         solver_options *options) {
    int choice;
    if (takes & TAKES_HEURISTIC && fields_choice(from, "heuristic", heuristic_names, &choice))
        options->heuristic = choice;
    /* Rounded so that a stored run, which keeps 15 digits, searches the same way. */
    if (takes & TAKES_WEIGHT && fields_number(from, "weight", 0, MAX_WEIGHT, &options->weight))
        options->weight = round(options->weight * 1e12) / 1e12;
    if (takes & TAKES_TIES && fields_choice(from, "ties", tie_rule_names, &choice))
        options->ties = choice;
    if (takes & TAKES_HAND && fields_choice(from, "hand", wall_hand_names, &choice))
        options->hand = choice;
    if (takes & TAKES_SEED) seed_read(from, seed_name, options->seed);
    if (takes & TAKES_MOVES) moves_read(from, &options->moves);
}

static void refuse_name(fields *from, const char *name) {
    buffer valid = {0};
    for (const solver *const *row = solvers; *row; row++)
        buffer_printf(&valid, "%s%s", valid.size ? ", " : "", (*row)->name);
    fields_fail(from, "unknown solver \"%.60s\"; valid: %s", name, buffer_text(&valid));
    buffer_free(&valid);
}

static bool read_object(json_t *object, entrant *who, const limits *allowed, problem *error) {
    fields from = fields_of(object, "solver option", error);
    const char *name = "";
    if (!fields_text(&from, "name", &name))
        return fields_fail(&from, "a solver needs a name, as in {\"name\": \"astar\"}");
    who->algorithm = solver_named(name);
    if (who->algorithm)
        read_options(&from, who->algorithm->takes, "seed", &who->options);
    else if (strcmp(name, LOG_NAME) == 0)
        who->log = search_log_read(&from, allowed);
    else
        refuse_name(&from, name);
    if (fields_finish(&from)) return true;
    if (who->algorithm) problem_reword(error, "%s: %s", name, error->detail);
    return false;
}

typedef struct {
    spec *request;
    fields *query;
    const limits *allowed;
    solver_options shared;
} entry_list;

static void add_object(entry_list *list, json_t *object) {
    if (list->query->failed) return;
    if (list->request->entrant_count == SPEC_MAX_SOLVERS) {
        fields_fail(list->query, "solvers may list at most %d", SPEC_MAX_SOLVERS);
        return;
    }
    entrant *who = &list->request->entrants[list->request->entrant_count++];
    *who = (entrant){.options = list->shared};
    list->query->failed = !read_object(object, who, list->allowed, list->query->error);
}

/* "astar:weight=2:ties=oldest,bfs" */
static void add_text(entry_list *list, const char *text) {
    char *copy = xstrdup(text), *other_solvers, *other_options;
    for (char *item = strtok_r(copy, ", ", &other_solvers); item;
         item = strtok_r(NULL, ", ", &other_solvers)) {
        const char *name = strtok_r(item, ":", &other_options);
        json_t *object = json_pack("{ss}", "name", name ? name : "");
        for (char *option; (option = strtok_r(NULL, ":", &other_options));) {
            char *value = strchr(option, '=');
            if (value) *value++ = '\0';
            json_object_set_new(object, option, json_string(value ? value : ""));
        }
        add_object(list, object);
        json_decref(object);
    }
    free(copy);
}

static void add_item(entry_list *list, json_t *item) {
    if (json_is_string(item))
        add_text(list, json_string_value(item));
    else if (json_is_object(item))
        add_object(list, item);
    else
        fields_fail(list->query, "each of solvers must be a name, or an object with a name");
}

void entrants_read(spec *request, fields *query, json_t *listed, const char *fallback,
                   const limits *allowed) {
    entry_list list = {request, query, allowed, SOLVER_OPTIONS_DEFAULT};
    json_t *in_query = fields_get(query, "solvers");
    /* In a query, `moves` and `seed` are the maze's. */
    read_options(query, ~(unsigned)TAKES_MOVES, "solver_seed", &list.shared);
    if (in_query && listed) fields_fail(query, "give solvers in the query or the body, not both");
    if (in_query) listed = in_query;
    if (!listed)
        add_text(&list, fallback);
    else if (!json_is_array(listed))
        add_item(&list, listed);
    for (size_t i = 0; i < json_array_size(listed); i++)
        add_item(&list, json_array_get(listed, i));
    if (!request->entrant_count)
        fields_fail(query,
                    "the list of solvers is empty; name one, such as astar, or leave it out");
}

json_t *solver_options_to_json(const solver *algorithm, const solver_options *options) {
    json_t *object = json_object();
    unsigned takes = algorithm->takes;
    if (takes & TAKES_HEURISTIC && options->heuristic != HEURISTIC_FOR_MOVES)
        json_object_set_new(object, "heuristic", json_string(heuristic_names[options->heuristic]));
    if (takes & TAKES_WEIGHT)
        json_object_set_new(object, "weight", number_to_json(options->weight));
    if (takes & TAKES_TIES)
        json_object_set_new(object, "ties", json_string(tie_rule_names[options->ties]));
    if (takes & TAKES_HAND)
        json_object_set_new(object, "hand", json_string(wall_hand_names[options->hand]));
    if (takes & TAKES_SEED) json_object_set_new(object, "seed", json_string(options->seed));
    if (options->moves) json_object_set_new(object, "moves", json_integer(options->moves));
    return object;
}

json_t *entrant_to_json(const entrant *who, bool with_logs) {
    json_t *object = json_pack("{ss}", "name", who->log ? LOG_NAME : who->algorithm->name);
    json_object_update_new(object, who->log
                                       ? search_log_to_json(who->log, with_logs)
                                       : solver_options_to_json(who->algorithm, &who->options));
    return object;
}
