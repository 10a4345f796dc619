/* The answer of GET /algorithms, made from the tables of generators and solvers. */
#include "common/api/documents.h"
#include "common/formats/format.h"
#include "common/spec/options.h"

#include <string.h>

/* The choices of an option that other shapes do not allow; or NULL. */
static json_t *square_choices(const option *row) {
    if (row->choices == move_counts) return json_pack("[s]", "8");
    if (row->choices != heuristic_names) return NULL;
    json_t *names = json_array();
    for (heuristic named = 0; heuristic_names[named]; named++)
        if (is_for_squares(named))
            json_array_append_new(names, json_string(heuristic_names[named]));
    return names;
}

static json_t *describe_option(const option_table *table, const option *row) {
    static const char *const type_names[] = {
        [OPTION_COUNT] = "integer",  [OPTION_LISTED] = "choice", [OPTION_NUMBER] = "number",
        [OPTION_SWITCH] = "boolean", [OPTION_CHOICE] = "choice", [OPTION_WORD] = "text",
        [OPTION_TEXT] = "text"};
    json_t *described =
        json_pack("{ss ss ss so? so*}", "name", row->name, "summary", row->summary, "type",
                  type_names[row->type], "default", option_default(table, row), "square_choices",
                  square_choices(row));
    if (row->choices) json_object_set_new(described, "choices", names_to_json(row->choices));
    if (row->type == OPTION_COUNT || row->type == OPTION_NUMBER) {
        json_object_set_new(described, "min", number_to_json(row->min));
        json_object_set_new(described, "max", number_to_json(row->max));
    }
    return described;
}

static json_t *list_options(const option_table *table, unsigned takes) {
    json_t *listed = json_array();
    for (const option *row = table->rows; row->name; row++)
        if (option_is_taken(row, takes) && !(row->traits & OPTION_READ_APART))
            json_array_append_new(listed, describe_option(table, row));
    return listed;
}

static json_t *describe(const char *name, const char *title, const char *summary,
                        const char *pseudocode, json_t *options) {
    json_t *lines = json_array(), *ops = json_array(), *cues = json_array();
    for (const char *line = pseudocode; *line;) {
        size_t length = strcspn(line, "\n"), shown = strcspn(line, "@\n");
        const char *tag = line + shown + 1;
        bool tagged = shown < length;
        json_array_append_new(lines, json_stringn(line, shown - tagged));
        json_array_append_new(ops, tagged ? json_stringn(tag, strcspn(tag, " \n")) : json_null());
        json_array_append_new(cues, json_stringn(tag, length - shown - tagged));
        line += length + (line[length] == '\n');
    }
    return json_pack("{ss ss ss so so so so}", "name", name, "title", title, "summary", summary,
                     "pseudocode", lines, "pseudocode_ops", ops, "pseudocode_cues", cues, "options",
                     options);
}

/* `squares_only` is the reason, or NULL for an algorithm that runs on every shape. */
static void add_shapes(json_t *entry, const char *squares_only) {
    json_t *shapes =
        squares_only ? json_pack("[s]", square_tiling.name) : names_to_json(shape_names);
    json_object_update_new(entry,
                           json_pack("{so ss*}", "shapes", shapes, "shapes_reason", squares_only));
}

json_t *document_algorithms(void) {
    json_t *generator_list = json_array(), *solver_list = json_array();
    for (const generator *const *row = generators; *row; row++) {
        const generator *it = *row;
        json_t *entry = describe(it->name, it->title, it->summary, it->pseudocode,
                                 list_options(&recipe_options, it->takes));
        json_object_set_new(entry, "perfect", json_boolean(it->perfect));
        json_object_set_new(entry, "masks", json_boolean(!it->needs_rectangle));
        add_shapes(entry, it->squares_only);
        json_array_append_new(generator_list, entry);
    }
    for (const solver *const *row = solvers; *row; row++) {
        const solver *it = *row;
        json_t *entry = describe(it->name, it->title, it->summary, it->pseudocode,
                                 list_options(&solving_options, it->takes));
        json_object_set_new(entry, "optimal", json_boolean(it->promise != PROMISES_NOTHING));
        json_object_set_new(entry, "objective", json_string(objective_names[it->objective]));
        add_shapes(entry, it->squares_only);
        json_array_append_new(solver_list, entry);
    }
    return json_pack("{so so so so}", "formats", format_catalogue(), "generators", generator_list,
                     "solvers", solver_list, "recipe_options",
                     list_options(&recipe_options, OF_ANY_RECIPE | OF_ONE_MAZE));
}
