#include "common/base/option.h"

#include "common/base/buffer.h"
#include "common/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static buffer text_of(json_t *given) {
    buffer text = {0};
    if (json_is_string(given)) buffer_add_text(&text, json_string_value(given));
    if (json_is_integer(given)) buffer_add_json(&text, json_incref(given));
    if (json_is_real(given)) buffer_add_json(&text, number_to_json(json_real_value(given)));
    return text;
}

static void read_word(const option *row, fields *from, char *word) {
    json_t *given = fields_get(from, row->name);
    buffer text = text_of(given);
    if ((json_is_string(given) || json_is_number(given)) && (double)text.size <= row->max)
        memcpy(word, buffer_text(&text), text.size + 1);
    else if (given)
        fields_fail(from, "%s must be one number or text of up to %.0f bytes", row->name, row->max);
    buffer_free(&text);
}

static void read_listed(const option *row, fields *from, uint32_t *number) {
    json_t *given = fields_get(from, row->name);
    buffer text = text_of(given);
    const char *const *choice = row->choices;
    while (*choice && strcmp(*choice, buffer_text(&text)) != 0)
        choice++;
    if (*choice)
        *number = (uint32_t)strtoul(*choice, NULL, 10);
    else if (given)
        fields_fail(from, "%s must be %s", row->name, row->advice);
    buffer_free(&text);
}

static void read_text(const option *row, fields *from, char **kept) {
    const char *text;
    if (!fields_text(from, row->name, &text) || !*text) return;
    if ((double)strlen(text) > row->max)
        fields_fail(from, "%s has %zu characters; the limit is %.0f%s%s", row->name, strlen(text),
                    row->max, row->advice ? ". " : "", row->advice ? row->advice : "");
    free(*kept);
    *kept = xstrdup(text);
}

/* A stored spec keeps 15 digits, so a number with more must not give anything else at first. */
static void read_number(const option *row, fields *from, double *number) {
    if (fields_number(from, row->name, row->min, row->max, number))
        *number = round(*number * 1e12) / 1e12;
}

static void read_option(const option *row, fields *from, void *member) {
    switch (row->type) {
    case OPTION_COUNT:
        fields_count(from, row->name, (uint32_t)row->min, (uint32_t)row->max, member);
        break;
    case OPTION_LISTED:
        read_listed(row, from, member);
        break;
    case OPTION_NUMBER:
        read_number(row, from, member);
        break;
    case OPTION_SWITCH:
        fields_bool(from, row->name, member);
        break;
    case OPTION_CHOICE:
        fields_choice(from, row->name, row->choices, member);
        break;
    case OPTION_WORD:
        read_word(row, from, member);
        break;
    case OPTION_TEXT:
        read_text(row, from, member);
        break;
    }
}

void options_read(const option_table *table, unsigned takes, fields *from, void *values) {
    for (const option *row = table->rows; row->name; row++)
        if (option_is_taken(row, takes) && !(row->traits & OPTION_READ_APART))
            read_option(row, from, (char *)values + row->offset);
}

static json_t *choice_value(const char *const *choices, int index) {
    for (; *choices && index > 0; index--)
        choices++;
    return *choices ? json_string(*choices) : NULL;
}

static json_t *number_value(const option *row, double number) {
    return number >= row->min && number <= row->max ? number_to_json(number) : NULL;
}

json_t *option_value(const option *row, const void *values) {
    if (row->traits & OPTION_READ_APART) return NULL;
    const void *member = (const char *)values + row->offset;
    switch (row->type) {
    case OPTION_COUNT:
        return number_value(row, *(const uint32_t *)member);
    case OPTION_LISTED:
        return *(const uint32_t *)member ? json_integer(*(const uint32_t *)member) : NULL;
    case OPTION_NUMBER:
        return number_value(row, *(const double *)member);
    case OPTION_SWITCH:
        return json_boolean(*(const bool *)member);
    case OPTION_CHOICE:
        return choice_value(row->choices, *(const int *)member);
    case OPTION_WORD:
        return json_string(member);
    default:
        return *(char *const *)member ? json_string(*(char *const *)member) : NULL;
    }
}

json_t *option_default(const option_table *table, const option *row) {
    json_t *value = option_value(row, table->usual);
    if (!json_is_string(value) || json_string_length(value)) return value;
    json_decref(value);
    return NULL;
}

void options_write(const option_table *table, unsigned takes, const void *values, json_t *object) {
    for (const option *row = table->rows; row->name; row++) {
        if (!option_is_taken(row, takes)) continue;
        json_t *value = option_value(row, values), *usual = option_default(table, row);
        if (value && (row->traits & OPTION_ALWAYS_WRITTEN || !json_equal(value, usual)))
            json_object_set(object, row->name, value);
        json_decref(value);
        json_decref(usual);
    }
}
