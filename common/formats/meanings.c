/* Between the meanings of symbols and the options that name them. */
#include "common/formats/meanings.h"

#include "common/base/symbol.h"
#include "common/base/text.h"

#include <string.h>

static bool is_long(const table_symbol *symbol) {
    size_t size = strlen(symbol->text);
    return symbol_size(symbol->text, symbol->text + size) < size;
}

static bool has_long_symbol(const symbol_table *table) {
    for (size_t i = 0; i < table->symbol_count; i++)
        if (is_long(&table->symbols[i])) return true;
    return false;
}

/* Each character is a symbol; but where the grid has values such as -1, commas part them. */
static bool names(const char *chars, const table_symbol *symbol, bool by_commas) {
    const char *end = chars + strlen(chars);
    for (size_t size; chars < end; chars += size + (by_commas && chars[size])) {
        size = by_commas ? strcspn(chars, ",") : symbol_size(chars, end);
        if (size == strlen(symbol->text) && memcmp(chars, symbol->text, size) == 0) return true;
    }
    return false;
}

bool meanings_take_given(const symbol_table *table, meanings *key, reading *in) {
    const legend_chars *given = &in->options->legend;
    bool by_commas = has_long_symbol(table), all_found = true;
    for (mark kind = MARK_FLOOR; kind <= MARK_LOOT; kind++) {
        bool found = !*given->of[kind];
        for (size_t i = 0; i < table->symbol_count; i++) {
            const table_symbol *symbol = &table->symbols[i];
            if (!symbol->count || !names(given->of[kind], symbol, by_commas)) continue;
            if (key->marks[i] && !in->options->legend_may_be_output)
                return problem_set(in->error, PROBLEM_INVALID, "%s and %s both have \"%s\"",
                                   legend_option_name(key->marks[i]), legend_option_name(kind),
                                   symbol->text);
            all_found &= !key->marks[i];
            key->marks[i] = kind;
            found = true;
        }
        all_found &= found;
        if (!found && kind != MARK_LOOT && !in->options->legend_may_be_output)
            reading_note(in, NULL, "Nothing in the grid is in %s", legend_option_name(kind));
    }
    in->used_legend = legend_is_given(given) && (all_found || !in->options->legend_may_be_output);
    if (!in->used_legend) memset(key->marks, 0, sizeof key->marks);
    return true;
}

meanings meanings_swapped(const symbol_table *table, const meanings *key) {
    meanings swapped = *key;
    size_t inner_walls = 0;
    for (size_t i = 0; i < table->symbol_count; i++)
        inner_walls +=
            key->marks[i] == MARK_WALL && table->symbols[i].count > table->symbols[i].on_border;
    for (size_t i = 0; i < table->symbol_count; i++) {
        bool is_frame = inner_walls && table->symbols[i].count == table->symbols[i].on_border;
        if (key->marks[i] == MARK_FLOOR && !key->is_leftover[i]) swapped.marks[i] = MARK_WALL;
        if (key->marks[i] == MARK_WALL && !is_frame) swapped.marks[i] = MARK_FLOOR;
        if (swapped.marks[i] != key->marks[i]) swapped.costs[i] = 1;
    }
    return swapped;
}

void meanings_spell(const symbol_table *table, const meanings *key, mark kind, buffer *out) {
    const char *separator = has_long_symbol(table) ? "," : "";
    for (size_t i = 0, count = 0; i < table->symbol_count; i++)
        if (table->symbols[i].count && key->marks[i] == kind)
            buffer_printf(out, "%s%s", count++ ? separator : "", table->symbols[i].text);
}

static json_t *as_options(const symbol_table *table, const meanings *key, mark last) {
    json_t *options = json_object();
    for (mark kind = MARK_FLOOR; kind <= last; kind++) {
        buffer chars = {0};
        meanings_spell(table, key, kind, &chars);
        text_make_utf8(&chars);
        json_object_set_new(options, legend_option_name(kind), json_string(buffer_text(&chars)));
        buffer_free(&chars);
    }
    return options;
}

void meanings_note_exchange(const symbol_table *table, const meanings *key, const char *doubt,
                            reading *in) {
    json_t *now = as_options(table, key, MARK_GOAL), *options = json_object();
    buffer words = {0};
    for (mark kind = MARK_START; kind <= MARK_GOAL; kind++) {
        const char *name = legend_option_name(kind);
        json_t *other =
            json_object_get(now, legend_option_name(kind == MARK_START ? MARK_GOAL : MARK_START));
        if (!json_string_length(other)) continue;
        json_object_set(options, name, other);
        buffer_printf(&words, "%s%s=%s", words.size ? " and " : "", name, json_string_value(other));
    }
    reading_note(in, options, "%s: to go the other way, give %s", doubt, buffer_text(&words));
    buffer_free(&words);
    json_decref(now);
}

static void describe(const symbol_table *table, const meanings *key, mark kind, reading *in) {
    static const char *const words[] = {[MARK_FLOOR] = "floor",
                                        [MARK_WALL] = "a wall",
                                        [MARK_START] = "the start",
                                        [MARK_GOAL] = "a goal",
                                        [MARK_LOOT] = "loot"};
    buffer listed = {0};
    for (size_t i = 0; i < table->symbol_count; i++) {
        const char *text = table->symbols[i].text;
        bool is_cost = key->has_costs && kind == MARK_FLOOR && *text >= '1' && *text <= '9';
        if (table->symbols[i].count && key->marks[i] == kind && !is_cost)
            buffer_printf(&listed, "%s%s", listed.size ? " or " : "",
                          i != BLANK         ? text
                          : table->separator ? "an empty value"
                                             : "a space");
    }
    if (listed.size) reading_found(in, "%s is %s", buffer_text(&listed), words[kind]);
    buffer_free(&listed);
}

void meanings_report(const symbol_table *table, const meanings *key, reading *in) {
    describe(table, key, MARK_WALL, in);
    describe(table, key, MARK_FLOOR, in);
    if (key->has_costs) reading_found(in, "a digit is the cost of entering its cell");
    for (mark kind = MARK_START; kind <= MARK_LOOT; kind++)
        describe(table, key, kind, in);
    json_object_set_new(in->members, "legend", as_options(table, key, MARK_LOOT));
    meanings swapped = meanings_swapped(table, key);
    json_object_set_new(in->members, "swap", as_options(table, &swapped, MARK_WALL));
}
