/* The API's description. In openapi.json an operation or a schema names groups of options under
 * "x-options", and here those become parameters or properties, from the tables that read them.
 *
 * None has a `default`: a generated client would send it, and it would override the body. */
#include "common/base/memory.h"
#include "common/base/version.h"
#include "common/formats/format.h"
#include "common/spec/options.h"
#include "server/assets.h"
#include "server/http/routes.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    const option_table *table;
    unsigned takes; /* 0 for what a query may hold */
} groups[] = {
    {"recipe", &recipe_options, 0},   {"recipes", &recipe_options, ~(unsigned)OF_ONE_MAZE},
    {"ends", &end_options, 0},        {"ends", &block_options, 0},
    {"solvers", &solving_options, 0}, {"solver", &solving_options, ANY_SOLVER_TAKES},
    {"reading", &reading_options, 0}, {"writing", &writing_options, 0},
    {"legend", &legend_options, 0},   {"book", &book_table, 0},
};

static json_t *listed_numbers(const char *const *choices) {
    json_t *numbers = json_array();
    for (; *choices; choices++)
        json_array_append_new(numbers, json_integer(strtol(*choices, NULL, 10)));
    return numbers;
}

static json_t *schema_of(const option *row, bool in_body) {
    if (row->traits & OPTION_REPEATS)
        return json_pack("{ss s{ss}}", "type", "array", "items", "type", "string");
    switch (row->type) {
    case OPTION_COUNT:
    case OPTION_NUMBER:
        return json_pack("{ss so so}", "type", row->type == OPTION_COUNT ? "integer" : "number",
                         "minimum", number_to_json(row->min), "maximum", number_to_json(row->max));
    case OPTION_LISTED:
        return json_pack("{ss so}", "type", "integer", "enum", listed_numbers(row->choices));
    case OPTION_SWITCH:
        return json_pack("{ss}", "type", "boolean");
    case OPTION_CHOICE:
        return json_pack("{ss so}", "type", "string", "enum", names_to_json(row->choices));
    default:
        if (row->type == OPTION_WORD && in_body)
            return json_pack("{s[ss]}", "type", "string", "integer");
        return json_pack("{ss so*}", "type", "string", "maxLength",
                         row->max > 0 ? number_to_json(row->max) : NULL);
    }
}

static json_t *description_of(const option_table *table, const option *row) {
    json_t *usual = option_default(table, row);
    char *shown = usual ? json_dumps(usual, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)) : NULL;
    json_t *text =
        shown ? json_sprintf("%s (%s by default)", row->summary, shown) : json_string(row->summary);
    json_decref(usual);
    free(shown);
    return text;
}

static void add_option(json_t *to, const option_table *table, const option *row) {
    json_t *properties = json_object_get(to, "properties"), *schema = schema_of(row, properties);
    json_t *description = description_of(table, row);
    if (properties) {
        json_object_set_new(schema, "description", description);
        json_object_set_new(properties, row->name, schema);
    } else {
        json_array_append_new(json_object_get(to, "parameters"),
                              json_pack("{ss ss so so}", "name", row->name, "in", "query",
                                        "description", description, "schema", schema));
    }
}

static void add_group(json_t *to, const char *name) {
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        const option_table *table = groups[i].table;
        if (strcmp(groups[i].name, name) != 0) continue;
        for (const option *row = table->rows; row->name; row++)
            if (option_is_taken(row, groups[i].takes ? groups[i].takes : table->in_query))
                add_option(to, table, row);
    }
}

static void expand_options(json_t *value) { // NOLINT(misc-no-recursion): the document is ours
    size_t index;
    const char *key;
    json_t *inner;
    json_array_foreach(value, index, inner) expand_options(inner);
    json_object_foreach(value, key, inner) expand_options(inner);
    json_array_foreach(json_object_get(value, "x-options"), index, inner)
        add_group(value, json_string_value(inner));
    json_object_del(value, "x-options");
}

static void list_formats(json_t *document) {
    const char *names[FORMAT_NAMES_SIZE];
    format_output_names(names);
    json_t *listed = names_to_json(names), *schema = NULL;
    json_array_append_new(listed, json_string("posthoc"));
    json_unpack(document, "{s{s{s{so}}}}", "components", "parameters", "format", "schema", &schema);
    json_object_set_new(schema, "enum", listed);
}

bool write_openapi(subject *about, const limits *allowed) {
    (void)allowed;
    const asset *file = asset_at("server/http/", "openapi.json");
    json_t *document = json_loadb((const char *)file->bytes, file->size, 0, NULL);
    expand_options(document);
    list_formats(document);
    json_object_set_new(json_object_get(document, "info"), "version", json_string(PRODUCT_VERSION));
    if (*about->public_url)
        json_object_set_new(document, "servers", json_pack("[{ss}]", "url", about->public_url));
    buffer_add_json(&about->out->text, document);
    return true;
}
