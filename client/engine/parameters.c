#include "client/engine/handles.h"
#include "common/base/fields.h"
#include "common/base/memory.h"
#include "common/base/version.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *mazecast_engine_version(void) {
    return PRODUCT_VERSION;
}

void *hand_back(const problem *trouble, mazecast_engine_error *error) {
    if (error) snprintf(error->text, sizeof error->text, "%s", trouble->detail);
    return NULL;
}

/* As a server would, so that a query copied from a link gives the same maze. */
static char *percent_decoded(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++) {
        bool is_escape =
            *from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2]);
        *to++ = (char)(is_escape      ? strtol((char[]){from[1], from[2], '\0'}, NULL, 16)
                       : *from == '+' ? ' '
                                      : *from);
        if (is_escape) from += 2;
    }
    *to = '\0';
    return text;
}

/* Cuts "name=value" in two, and returns the value. */
static char *split_pair(char *pair) {
    char *value = pair + strcspn(pair, "=");
    if (*value) *value++ = '\0';
    return value;
}

/* "astar:weight=2" */
static bool add_solver(json_t *parameters, char *text, problem *trouble) {
    bool valid = fields_add_text(parameters, "solvers", strsep(&text, ":"), trouble);
    for (char *setting; valid && (setting = strsep(&text, ":"));) {
        char *value = split_pair(setting);
        valid = !*setting || fields_add_text(parameters, setting, value, trouble);
    }
    return valid;
}

static bool add_parameter(json_t *parameters, char *pair, bool names_solver, problem *trouble) {
    if (names_solver && pair[strcspn(pair, ":=")] != '=')
        return add_solver(parameters, percent_decoded(pair), trouble);
    char *value = percent_decoded(split_pair(pair));
    const char *name = percent_decoded(pair);
    if (names_solver && (strcmp(name, "solvers") == 0 || strcmp(name, "solver") == 0))
        return add_solver(parameters, value, trouble);
    return fields_add_text(parameters,
                           names_solver && strcmp(name, "solver_seed") == 0 ? "seed" : name, value,
                           trouble);
}

json_t *parameters_of(const char *query, bool names_solver, problem *trouble) {
    json_t *parameters = json_object();
    char *copy = xstrdup(query ? query + (*query == '?') : ""), *rest = copy;
    bool valid = true;
    for (char *pair; valid && (pair = strsep(&rest, "&"));)
        valid = !*pair || add_parameter(parameters, pair, names_solver, trouble);
    free(copy);
    if (valid) return parameters;
    json_decref(parameters);
    return NULL;
}
