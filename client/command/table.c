#include "client/command/table.h"

#include "client/command/terminal.h"
#include "common/base/memory.h"
#include "common/base/problem.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void table_add(table *rows, const char *format, ...) {
    char text[512];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    text_make_printable(text);
    GROW(rows->cells, rows->capacity, rows->count + 1);
    rows->cells[rows->count++] = xstrdup(text);
}

void table_add_all(table *rows, const char *const *texts) {
    for (; *texts; texts++)
        table_add(rows, "%s", *texts);
}

static int character_count(const char *text) {
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

static void print_row(FILE *out, char *const *cells, const char *alignment, const int *widths) {
    int owed = 0; /* spaces are printed only once text follows them */
    for (size_t column = 0; alignment[column]; column++) {
        int padding = widths[column] - character_count(cells[column]);
        if (alignment[column] == 'r') owed += padding;
        if (*cells[column]) {
            fprintf(out, "%*s%s", owed, "", cells[column]);
            owed = 0;
        }
        owed += 2 + (alignment[column] == 'l' ? padding : 0);
    }
}

void table_print(table *rows) {
    FILE *out = rows->is_aside ? stderr : stdout;
    size_t columns = strlen(rows->alignment);
    int widths[TABLE_MAX_COLUMNS] = {0};
    for (size_t i = 0; i < rows->count; i++)
        widths[i % columns] = GREATER(widths[i % columns], character_count(rows->cells[i]));
    for (size_t first = 0; first + columns <= rows->count; first += columns) {
        bool bold = first == 0 && !rows->is_aside && terminal_has_colour();
        if (bold) fputs("\033[1m", out);
        print_row(out, rows->cells + first, rows->alignment, widths);
        fputs(bold ? "\033[m\n" : "\n", out);
    }
    table_free(rows);
}

void table_free(table *rows) {
    for (size_t i = 0; i < rows->count; i++)
        free(rows->cells[i]);
    free((void *)rows->cells);
}

void csv_print_text(const char *text) {
    char *safe = xstrdup(text);
    text_make_printable(safe);
    char first = safe[strspn(safe, " ")];
    bool is_formula = first && strchr("=+-@", first);
    /* A semicolon is the separator in some countries. */
    bool quoted = is_formula || strpbrk(safe, ",;\" ");
    if (quoted) putchar('"');
    if (is_formula) putchar('\'');
    for (const char *at = safe; *at; at++) {
        if (*at == '"') putchar('"');
        putchar(*at);
    }
    if (quoted) putchar('"');
    free(safe);
}
