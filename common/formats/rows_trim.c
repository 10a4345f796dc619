/* Lines that are no prose and no row either. */
#include "common/formats/rows.h"

#include <ctype.h>
#include <string.h>

enum { MOST_NUMBERS = 6, MOST_TRIMMED = 32 };

typedef struct {
    size_t of[256];
} byte_counts;

static void count_bytes(byte_counts *counts, span line, size_t each) {
    for (const char *at = line.at; at < line.end; at++)
        counts->of[(unsigned char)*at] += each;
}

static size_t count_fields(span line) {
    size_t count = 0;
    for (const char *at = line.at; at < line.end; at++)
        count += !strchr(" \t,;|", *at) && (at == line.at || strchr(" \t,;|", at[-1]));
    return count;
}

/* Such as "11 9", "(0, 3)" or "20x10". */
static bool is_few_numbers(span line) {
    size_t digits = 0;
    for (const char *at = line.at; at < line.end; at++) {
        if (!isdigit((unsigned char)*at) && !strchr(" \t,;:()[]x*\"", *at)) return false;
        digits += isdigit((unsigned char)*at) != 0;
    }
    return digits && digits * 2 >= span_count(line, 'x') + span_count(line, '*') + 2 &&
           count_fields(line) <= MOST_NUMBERS;
}

static bool is_drawn_with(span line, char sign) {
    return span_count(line, sign) + span_count(line, ' ') == span_size(line);
}

/* Such as "7,6,,,": a spreadsheet pads every line to the width of the grid. */
static bool is_padded(span line) {
    const char *end = line.end;
    while (end > line.at && strchr(",;", end[-1]))
        end--;
    span filled = {.at = line.at, .end = end};
    return end < line.end && count_fields(filled) > 1 &&
           count_fields(filled) == span_count(filled, *end) + 1;
}

/* Whether such a line cannot be a row like `body`. */
static bool is_heading(span line, span body, const byte_counts *others) {
    if (!is_few_numbers(line)) return false;
    size_t digits_elsewhere = 0;
    for (int digit = '0'; digit <= '9'; digit++)
        digits_elsewhere += others->of[digit];
    /* Walls of one digit, with spaces for floor. */
    char wall = *span_trimmed(line).at;
    if (digits_elsewhere && digits_elsewhere == others->of[(unsigned char)wall] &&
        is_drawn_with(line, wall))
        return false;
    bool has_digit_rows = digits_elsewhere > span_size(body);
    if (!has_digit_rows && strcspn(body.at, "0123456789") >= span_size(body))
        return span_size(line) != span_size(body) || count_fields(line) != count_fields(body) ||
               is_padded(line);
    if (count_fields(line) != count_fields(body))
        return span_size(line) < span_size(body) || count_fields(body) <= MOST_NUMBERS;
    return count_fields(line) == 1 && span_size(line) <= 3 && span_size(line) < span_size(body);
}

/* Whether most of its characters are in no other line, and mean nothing in any maze. */
static bool is_foreign(span line, const byte_counts *others) {
    size_t foreign = 0;
    for (const char *at = line.at; at < line.end; at++)
        foreign += !others->of[(unsigned char)*at] && !strchr("#.SEGAB ", *at);
    return foreign * 2 > span_size(line) - span_count(line, ' ');
}

/* The line that closes a banner or a comment, right under its title. */
static bool closes_title(const row_list *rows, span body) {
    span rule = rows->all[0], next = rows->all[1];
    if (!span_is_rule(rule) || rows->count < 3) return false;
    if (next.number > rule.number + 1) return rows->all[2].number == next.number + 1;
    return span_size(rule) != span_size(next) &&
           span_size(rule) != span_size(rows->all[rows->count - 1]) &&
           (span_size(rule) == 1 || span_size(rule) > span_size(body) ||
            (span_is_rule(next) && span_size(next) >= span_size(body)));
}

static bool is_under_title(span line, lines text) {
    const char *at = line.at;
    if (at == text.at) return false;
    for (at--; at > text.at && (at[-1] == ' ' || at[-1] == '\t');)
        at--;
    return at > text.at && at[-1] != '\n';
}

static size_t count_signs(span line) {
    return span_size(line) - span_count(line, ' ');
}

/* A row to compare the others with: the fullest, and if possible one that is like the one before.
 * Lines of two numbers are often so too. */
static span typical_row(const row_list *rows) {
    span typical = rows->all[0];
    size_t most = 0, before = 0;
    for (size_t i = 0; i < rows->count; i++) {
        span row = rows->all[i];
        size_t count = count_fields(row);
        bool is_even =
            i && (span_size(row) == span_size(rows->all[i - 1]) || (count == before && count > 2));
        size_t merit = count == 2 && is_few_numbers(row) ? 0 : count_signs(row) * (is_even ? 8 : 1);
        before = count;
        if (merit < most) continue;
        typical = row;
        most = merit;
    }
    return typical;
}

/* It numbers the columns. */
static bool is_ruler(span line) {
    return memmem(line.at, span_size(line), "12345", 5) != NULL;
}

static bool is_stray(span line, span body, const byte_counts *others) {
    if (!is_foreign(line, others)) return false;
    if (is_ruler(line) && !others->of['1'] && !others->of['2']) return true;
    bool is_underline = span_is_rule(line) && strchr("=-~_", *span_trimmed(line).at);
    bool is_split = count_fields(body) > 1 && span_count(body, ' ') < count_fields(body);
    return is_underline || (span_width(line) != span_width(body) &&
                            !(is_split && count_fields(line) == count_fields(body)));
}

static void trim_top(row_list *rows, lines text, span body, byte_counts *counts) {
    for (size_t i = 0; i < MOST_TRIMMED && rows->count > 1; i++) {
        span line = rows->all[0];
        count_bytes(counts, line, SIZE_MAX); /* which takes one away */
        bool is_comment = *line.at == '#' && !counts->of['#'] && counts->of['0'] > span_size(body);
        if (!is_heading(line, body, counts) && !is_stray(line, body, counts) &&
            !(is_comment && count_fields(line) != count_fields(body)) &&
            !(is_under_title(line, text) && !i && closes_title(rows, body))) {
            count_bytes(counts, line, 1);
            return;
        }
        memmove(rows->all, rows->all + 1, --rows->count * sizeof *rows->all);
    }
}

/* One short line of a grid's own digits right under it is a row that was cut short. */
static void trim_bottom(row_list *rows, span body, byte_counts *counts) {
    bool after_heading = false;
    for (size_t i = 0; i < MOST_TRIMMED && rows->count > 1; i++) {
        span line = rows->all[rows->count - 1], above = rows->all[rows->count - 2];
        count_bytes(counts, line, SIZE_MAX);
        bool is_apart = after_heading || count_fields(line) > count_fields(body) ||
                        above.number + 1 < line.number || is_foreign(line, counts) ||
                        is_heading(above, body, counts);
        after_heading = is_apart && is_heading(line, body, counts);
        if (!after_heading && !is_stray(line, body, counts)) return;
        rows->count--;
    }
}

void rows_trim(row_list *rows, lines text) {
    byte_counts counts = {0};
    for (size_t i = 0; i < rows->count; i++)
        count_bytes(&counts, rows->all[i], 1);
    span body = typical_row(rows);
    trim_top(rows, text, body, &counts);
    trim_bottom(rows, body, &counts);
}
