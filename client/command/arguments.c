#include "client/command/arguments.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Those that need no value, beside the ones in the command's tables. */
static const char *const switches[] = {"json", "csv", "live", "stay", "state", "stats", "paused"};

static bool is_switch(const arguments *parsed, const char *name) {
    for (const option_table *const *table = parsed->tables; *table; table++)
        for (const option *row = (*table)->rows; row->name; row++)
            if (strcmp(name, row->name) == 0) return row->type == OPTION_SWITCH;
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (strcmp(name, switches[i]) == 0) return true;
    return false;
}

static bool is_truth_value(const char *word) {
    return word && (strcmp(word, "true") == 0 || strcmp(word, "false") == 0);
}

/* `--solver a --solver b` is `--solvers a,b`. */
static bool add_solvers(json_t *options, const char *value, problem *error) {
    const char *earlier = json_string_value(json_object_get(options, "solvers"));
    if (!earlier) return fields_add_text(options, "solvers", value, error);
    return json_object_set_new(options, "solvers", json_sprintf("%s,%s", earlier, value)) == 0 ||
           problem_set(error, PROBLEM_MALFORMED, "\"solvers\" is not valid UTF-8 text");
}

static bool add_option(arguments *parsed, const char *name, const char *value, problem *error) {
    if (strcmp(name, "solver") == 0 || strcmp(name, "solvers") == 0)
        return add_solvers(parsed->options, value, error);
    if (strcmp(name, "output") != 0) return fields_add_text(parsed->options, name, value, error);
    if (parsed->output) return problem_set(error, PROBLEM_MALFORMED, "give --output once");
    parsed->output = value;
    return true;
}

/* Reads the option at `words[*at]`, and moves on past its value. */
static bool read_option(arguments *parsed, char **words, int *at, problem *error) {
    const char *word = words[*at], *next = words[*at + 1];
    if (word[1] != '-' && strcmp(word, "-o") != 0)
        return problem_set(error, PROBLEM_MALFORMED,
                           "unknown option %.60s; long options start with two hyphens", word);
    char *name = xstrdup(word[1] == '-' ? word + 2 : "output");
    char *equals = strchr(name, '=');
    if (equals) *equals = '\0';
    for (char *hyphen = name; (hyphen = strchr(hyphen, '-'));)
        *hyphen = '_';

    const char *value = equals ? strchr(word, '=') + 1 : NULL;
    if (!value && is_switch(parsed, name) && !is_truth_value(next)) value = "true";
    if (!value && next && strncmp(next, "--", 2) != 0) value = words[++*at];
    bool added = value ? add_option(parsed, name, value, error)
                       : problem_set(error, PROBLEM_MALFORMED,
                                     "%.60s needs a value, or is not an option: see --help", word);
    free(name);
    return added;
}

bool arguments_parse(arguments *parsed, const option_table *const *tables, int count, char **words,
                     problem *error) {
    *parsed = (arguments){.tables = tables,
                          .options = json_object(),
                          .operands = xcalloc((size_t)count + 1, sizeof *parsed->operands)};
    bool valid = true, only_operands = false;
    problem later;
    for (int at = 0; at < count; at++) {
        const char *word = words[at];
        parsed->after_dashes += only_operands;
        if (only_operands || word[0] != '-' || !word[1])
            parsed->operands[parsed->operand_count++] = word;
        else if (strcmp(word, "--") == 0)
            only_operands = true;
        else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
            parsed->wants_help = true;
        else if (!read_option(parsed, words, &at, valid ? error : &later))
            valid = false;
    }
    return valid;
}

void arguments_free(arguments *parsed) {
    json_decref(parsed->options);
    free((void *)parsed->operands);
}
