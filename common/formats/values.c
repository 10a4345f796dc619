#include "common/formats/values.h"

#include "common/base/memory.h"

#include <ctype.h>
#include <string.h>

enum { SAMPLE_ROWS = 200 };

static span unquoted(span value) {
    while (value.at < value.end && isspace((unsigned char)*value.at))
        value.at++;
    while (value.end > value.at && isspace((unsigned char)value.end[-1]))
        value.end--;
    if (span_size(value) < 2 || (*value.at != '"' && *value.at != '\'') ||
        value.end[-1] != *value.at)
        return value;
    value.at++;
    value.end--;
    return span_trimmed(value);
}

bool values_take(span *row, char separator, span *value) {
    while (separator == ' ' && row->at < row->end && strchr(" \t\n;", *row->at))
        row->at++;
    if (row->at == row->end) return false;
    if (!separator) {
        *value = span_take_character(row);
        return true;
    }
    const char *end = row->at + (separator == ' ');
    bool is_quoted_space = span_size(*row) >= 3 && memcmp(row->at, "' '", 3) == 0;
    if (is_quoted_space) end = row->at + 3;
    while (end < row->end && (separator == ' ' ? !strchr(" \t\n;", *end) : *end != separator))
        end++;
    *value = unquoted((span){row->at, end, row->margin, row->number});
    row->at = end + (end < row->end);
    return true;
}

size_t values_count(span row, char separator) {
    if (!separator) return span_width(row);
    size_t count = 0;
    for (span value; values_take(&row, separator, &value);)
        count++;
    return count;
}

/* Unlike a stretch of a drawing. Between spaces, 000 is three cells. */
static bool is_value(span value, char separator) {
    if (span_width(value) <= 1 || span_is(value, "true") || span_is(value, "false")) return true;
    double number;
    uint32_t whole;
    if (!span_to_number(value, &number))
        return separator != ' ' && separator != '|' && !span_count(value, ' ');
    return separator != ' ' || !span_to_count(value, &whole) ||
           (*value.at != '0' &&
            (span_size(value) == 2 || (span_size(value) == 3 && !span_is_rule(value))));
}

typedef struct {
    size_t split_rows, even_rows; /* with several values; with as many as the first */
    size_t values, empty, odd;
    span first_kind; /* of value, the usual letters aside */
    bool has_two_kinds;
} tally;

static tally tally_of(const row_list *rows, size_t count, char separator) {
    tally seen = {0};
    size_t width = values_count(rows->all[0], separator);
    for (size_t i = 0; i < count; i++) {
        span row = rows->all[i];
        seen.split_rows += span_count(span_trimmed(row), separator) > 0;
        seen.even_rows += values_count(row, separator) == width;
        for (span value; values_take(&row, separator, &value); seen.values++) {
            seen.empty += !span_size(value);
            seen.odd += !is_value(value, separator);
            if (!span_size(value) || strchr("SEGAB", toupper((unsigned char)*value.at))) continue;
            if (!seen.first_kind.at) seen.first_kind = value;
            seen.has_two_kinds |= !span_equals(value, seen.first_kind);
        }
    }
    return seen;
}

char values_separator(const row_list *rows) {
    if (rows->in_literal && !rows->are_lists) return 0;
    size_t count = LESSER(rows->count, SAMPLE_ROWS);
    if (rows->are_lists && span_count(rows->all[0], ',')) return ',';
    for (const char *separator = "\t;|,"; *separator; separator++) {
        tally seen = tally_of(rows, count, *separator);
        bool is_drawing = *separator == '|' && (seen.empty > count || seen.odd);
        bool only_ends_rows = seen.values <= count && count > 1;
        if (seen.split_rows * 2 > count && seen.odd * 4 <= seen.values && !is_drawing &&
            !only_ends_rows)
            return *separator;
    }
    /* Spaces are floor unless another symbol is there to be that. */
    tally seen = tally_of(rows, count, ' ');
    bool is_numbers = seen.first_kind.at && isdigit((unsigned char)seen.first_kind.end[-1]);
    bool is_even = seen.even_rows + 1 >= count;
    if (rows->are_lists) return seen.odd ? 0 : ' ';
    return seen.split_rows * 2 > count && !seen.odd &&
                   (is_numbers ? is_even || seen.has_two_kinds : is_even && seen.has_two_kinds)
               ? ' '
               : 0;
}

/* 0,1,2,… or A,B,C,… or V1,V2,…, perhaps after an empty corner. */
static bool is_header(span row, char separator) {
    size_t count = 0, numbered = 0, lettered = 0, named = 0;
    uint32_t first = 0, number = 0;
    span previous = {"", "", "", 0};
    for (span value; values_take(&row, separator, &value); previous = value) {
        if (!span_size(value)) continue;
        numbered += span_to_count(value, count ? &number : &first) && first <= 1 &&
                    (!count || number == first + count);
        lettered += span_size(value) == 1 && toupper((unsigned char)*value.at) == 'A' + (int)count;
        named += span_size(value) > 1 && isalpha((unsigned char)*value.at) &&
                 !span_equals(value, previous) && isdigit((unsigned char)value.end[-1]);
        count++;
    }
    return count > 2 && (numbered == count || lettered == count || named == count);
}

static bool has_row_numbers(const row_list *rows, char separator) {
    uint32_t first = 0, number = 0;
    for (size_t i = 0; i < rows->count; i++) {
        span row = rows->all[i], value;
        if (!values_take(&row, separator, &value) || !span_to_count(value, &number) ||
            !span_size(row))
            return false;
        if (!i) first = number;
        if (number != first + i) return false;
    }
    return first <= 1 && rows->count > 2;
}

void values_drop_labels(row_list *rows, char separator) {
    if (!separator || rows->in_literal) return;
    if (rows->count > 1 && is_header(rows->all[0], separator))
        memmove(rows->all, rows->all + 1, --rows->count * sizeof *rows->all);
    if (!has_row_numbers(rows, separator)) return;
    span number;
    for (size_t i = 0; i < rows->count; i++)
        values_take(&rows->all[i], separator, &number);
}
