#include "common/formats/table.h"

#include "common/base/memory.h"
#include "common/formats/values.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const table_symbol *table_find(const symbol_table *table, const char *text) {
    for (size_t i = 0; i < table->symbol_count; i++)
        if (table->symbols[i].count && strcmp(table->symbols[i].text, text) == 0)
            return &table->symbols[i];
    return NULL;
}

typedef struct {
    row_list *rows;
    symbol_table *table;
    reading *in;
    bool has_spaces; /* between the symbols of a drawing */
    bool blanks_are_rows;
    uint8_t by_byte[256]; /* the index of a symbol of one byte, once it is known */
} builder;

static bool spell(span value, char text[SYMBOL_SIZE]) {
    double number;
    if (span_is(value, "true") || span_is(value, "false"))
        return snprintf(text, SYMBOL_SIZE, "%d", span_is(value, "true"));
    if (span_size(value) > 1 && span_to_number(value, &number) && fabs(number) < 1e9 &&
        number == floor(number))
        return snprintf(text, SYMBOL_SIZE, "%d", (int)number);
    return snprintf(text, SYMBOL_SIZE, "%.*s", SPAN_QUOTED(value)) < SYMBOL_SIZE;
}

static bool learn_symbol(builder *build, span value, uint8_t *index) {
    symbol_table *table = build->table;
    char text[SYMBOL_SIZE];
    if (*value.at == '\t')
        return span_fail(value, build->in->error, "a tab has no certain width; use spaces");
    if (!spell(value, text))
        return span_fail(value, build->in->error,
                         "unexpected \"%.*s\"; a cell is a character or a number",
                         SPAN_QUOTED(value));
    for (*index = 1; *index < table->symbol_count; ++*index)
        if (strcmp(table->symbols[*index].text, text) == 0) return true;
    if (*index == MAX_SYMBOLS)
        return span_fail(value, build->in->error,
                         "there are over %d different symbols, too many for a maze",
                         MAX_SYMBOLS - 1);
    memcpy(table->symbols[table->symbol_count++].text, text, SYMBOL_SIZE);
    return true;
}

static bool read_row(builder *build, span row, uint8_t *cells) {
    for (span value; values_take(&row, build->table->separator, &value); cells++) {
        if (!span_size(value) || *value.at == ' ') continue;
        uint8_t *known = span_size(value) == 1 ? &build->by_byte[(unsigned char)*value.at] : NULL;
        if (known && *known)
            *cells = *known;
        else if (!learn_symbol(build, value, cells))
            return false;
        if (known) *known = *cells;
        table_symbol *symbol = &build->table->symbols[*cells];
        if (symbol->count++ < 2) *(symbol->count == 1 ? &symbol->first : &symbol->second) = value;
    }
    return true;
}

/* Spaces are floor, unless every row starts with as many, or they can only be stray. */
static void drop_indents(builder *build) {
    row_list *rows = build->rows;
    size_t indent = 0, pacman_rows = 0;
    bool has_blocks = false;
    for (size_t i = 0; i < rows->count; i++) {
        span row = span_trimmed(rows->all[i]);
        size_t own = (size_t)(row.at - rows->all[i].at);
        indent = !i || own == indent ? own : 0;
        pacman_rows += span_size(row) && *row.at == '%';
        build->has_spaces |= span_count(row, ' ') > 0;
        has_blocks |= span_count(row, '#') || span_count(row, '\xdb') ||
                      memmem(row.at, span_size(row), "█", strlen("█"));
    }
    if (rows->in_literal) return;
    build->blanks_are_rows = pacman_rows < rows->count && (has_blocks || build->has_spaces);
    for (size_t i = 0; i < rows->count; i++)
        rows->all[i].at =
            build->blanks_are_rows ? rows->all[i].at + indent : span_trimmed(rows->all[i]).at;
}

/* A blank line is an open row, but not in a maze that is walled at both sides or double-spaced. */
static size_t count_blank_rows(builder *build) {
    const row_list *rows = build->rows;
    size_t span_of_lines = rows->all[rows->count - 1].number - rows->all[0].number + 1;
    if (!build->blanks_are_rows || span_of_lines == rows->count) return 0;
    size_t width = span_width(rows->all[0]), walled = 0, apart = 0, hollow = 0;
    for (size_t i = 0; i < rows->count; i++) {
        span row = rows->all[i];
        walled += *row.at == *rows->all[0].at && span_width(row) == width &&
                  row.end[-1] == rows->all[0].end[-1] && *row.at != '.' && *row.at != ' ';
        hollow += span_count(row, *row.at) * (span_size(row) / span_width(row)) < span_size(row);
        apart += i && row.number > rows->all[i - 1].number + 1;
    }
    build->blanks_are_rows =
        !(rows->count >= 4 &&
          (apart + 1 == rows->count || (hollow && walled + 2 >= rows->count && walled >= 4 &&
                                        span_count(rows->all[0], *rows->all[0].at) + 1 >= width)));
    reading_note(
        build->in, NULL,
        build->blanks_are_rows
            ? "Each blank line inside the maze was read as an open row"
            : "Blank lines inside the maze were passed over; put a . in one that is an open row");
    return build->blanks_are_rows ? span_of_lines - rows->count : 0;
}

/* Whether another symbol than the blank is there to be floor. */
static bool has_own_floor(const symbol_table *table) {
    size_t common = 0;
    const char *strokes = table_find(table, "|") ? "+-" : "";
    for (size_t i = 1; i < table->symbol_count; i++)
        common += table->symbols[i].count > 2 && !strchr(strokes, *table->symbols[i].text);
    return common > 1 || table_find(table, "0") || table_find(table, ".");
}

static bool is_blank(const uint8_t *cells, size_t count, size_t stride) {
    for (size_t i = 0; i < count; i++)
        if (cells[i * stride] != BLANK) return false;
    return true;
}

/* Keeps every `step`th of the columns from `left` up to `right`, and with `all_rows` blank rows. */
static void crop(symbol_table *table, uint32_t left, uint32_t right, uint32_t step, bool all_rows) {
    uint8_t *kept = table->cells;
    uint32_t height = 0;
    for (size_t y = 0; y < table->height; y++) {
        const uint8_t *row = table->cells + y * table->width;
        if (!all_rows && is_blank(row, table->width, 1)) continue;
        for (uint32_t x = left; x < right; x += step)
            *kept++ = row[x];
        height++;
    }
    table->width = (right - left + step - 1) / step;
    table->height = height;
}

/* The distance between the cells of a drawing that has spaces between them all. */
static uint32_t find_step(const symbol_table *table) {
    uint32_t step = 0, in_top_row = 0;
    for (uint32_t x = 1; x < table->width && step != 1; x++) {
        if (is_blank(table->cells + x, table->height, table->width)) continue;
        step = greatest_divisor(step, x);
        in_top_row += table->cells[x] != BLANK;
    }
    return step > 1 && table->height > 2 && in_top_row >= 2 && in_top_row * step * 2 >= table->width
               ? step
               : 1;
}

static bool refuse_short_row(const builder *build, size_t index, size_t count, size_t width) {
    return span_fail(span_end(build->rows->all[index]), build->in->error,
                     "this row has %zu cells, but the longest has %zu%s", count, width,
                     index + 1 == build->rows->count ? ", so the file looks cut short" : "");
}

/* Every cell of a table needs a value, unless a missing one is floor. */
static bool check_values(const builder *build, uint32_t left, uint32_t right) {
    const symbol_table *table = build->table;
    for (size_t y = 0; y < table->height; y++) {
        const uint8_t *row = table->cells + y * table->width;
        const uint8_t *gap = memchr(row + left, BLANK, right - left);
        if (!gap || is_blank(row, table->width, 1)) continue;
        span line = build->rows->all[y], value = line;
        for (const uint8_t *at = row; at <= gap && values_take(&line, table->separator, &value);)
            at++;
        if (!is_blank(gap, (size_t)(row + right - gap), 1))
            return span_fail(value, build->in->error, "a value is missing; every cell needs one");
        return refuse_short_row(build, y, (size_t)(gap - row) - left, right - left);
    }
    return true;
}

/* Rows lose their last spaces, so a short one is open at its end, unless it is only the last. */
static bool check_last_row(const builder *build) {
    const row_list *rows = build->rows;
    const symbol_table *table = build->table;
    size_t short_rows = 0;
    for (size_t i = 0; i + 1 < rows->count; i++)
        short_rows += span_width(rows->all[i]) < table->width;
    span last = rows->all[rows->count - 1];
    size_t missing = table->width - span_width(last);
    bool has_floor = !build->has_spaces && has_own_floor(table);
    if (missing && rows->count > 2 &&
        ((has_floor && !short_rows) || (missing > 2 && short_rows <= 1 && !*last.end)))
        return refuse_short_row(build, rows->count - 1, span_width(last), table->width);
    if (has_floor && (short_rows || missing))
        reading_note(build->in, NULL,
                     "The rows differ in length, and what the shorter lack was read as floor");
    return true;
}

static bool check_even(const builder *build) {
    const symbol_table *table = build->table;
    for (size_t i = 0; i < build->rows->count; i++) {
        span row = build->rows->all[i];
        size_t count = values_count(row, table->separator);
        if (count < table->width) return refuse_short_row(build, i, count, table->width);
    }
    return true;
}

static bool shape_drawing(const builder *build) {
    /* Pacman's rows may carry stray spaces, so none is missing any. */
    bool is_exact = !build->blanks_are_rows && *build->rows->all[0].at == '%';
    if (!(is_exact ? check_even(build) : check_last_row(build))) return false;
    crop(build->table, 0, build->table->width, find_step(build->table), true);
    return true;
}

static bool shape_table(const builder *build, const headings *around) {
    symbol_table *table = build->table;
    if (!table->separator && (build->blanks_are_rows || build->has_spaces))
        return shape_drawing(build);
    if (build->rows->in_literal || !table->separator || table->separator == ' ')
        return check_even(build);
    bool blank_is_floor = !has_own_floor(table);
    /* Empty columns at the sides are a margin, unless the size counts them. */
    if (blank_is_floor && headings_give_size(around, table->width, table->height)) return true;
    uint32_t left = 0, right = table->width;
    while (left + 1 < right && is_blank(table->cells + left, table->height, table->width))
        left++;
    while (left + 1 < right && is_blank(table->cells + right - 1, table->height, table->width))
        right--;
    if (!blank_is_floor && !check_values(build, left, right)) return false;
    crop(table, left, right, 1, blank_is_floor);
    return true;
}

static void count_symbols(symbol_table *table) {
    uint32_t count = table->width * table->height, filled = 0;
    for (size_t i = 1; i < table->symbol_count; i++)
        filled += table->symbols[i].count;
    table->symbols[BLANK].count = count - filled;
    for (size_t y = 0; y < table->height; y++) {
        bool is_edge = !y || y + 1 == table->height || table->width < 2;
        for (size_t x = 0; x < table->width; x += is_edge ? 1 : table->width - 1)
            table->symbols[table->cells[y * table->width + x]].on_border++;
    }
}

bool table_read(row_list *rows, const headings *around, bool as_drawn, symbol_table *table,
                reading *in) {
    *table = (symbol_table){.symbols = {{.text = " "}}, .symbol_count = 1};
    builder build = {.rows = rows, .table = table, .in = in};
    table->separator = as_drawn && !rows->are_lists ? 0 : values_separator(rows);
    values_drop_labels(rows, table->separator);
    if (!table->separator) drop_indents(&build);
    size_t width = 0, height = rows->count + count_blank_rows(&build);
    for (size_t i = 0; i < rows->count; i++)
        width = GREATER(width, values_count(rows->all[i], table->separator));
    /* A last comma only ends its row, unless the size counts an empty value after it. */
    if (table->separator > ' ' && span_size(rows->all[0]) &&
        rows->all[0].end[-1] == table->separator && headings_give_size(around, width + 1, height))
        width++;
    if (!maze_check_size(width, height, in->allowed->cells, in->error)) return false;
    table->width = (uint32_t)width;
    table->height = (uint32_t)height;
    table->cells = xcalloc(width, height);
    for (size_t i = 0; i < rows->count; i++) {
        size_t y = height > rows->count ? rows->all[i].number - rows->all[0].number : i;
        if (!read_row(&build, rows->all[i], table->cells + y * width)) return false;
    }
    if (!shape_table(&build, around) ||
        !maze_check_size(table->width, table->height, in->allowed->cells, in->error))
        return false;
    count_symbols(table);
    return true;
}
