#include "client/command/help.h"

#include <stdio.h>
#include <string.h>

enum { TEXT_COLUMNS = 78, SUMMARY_COLUMN = 26 };

void print_wrapped(const char *text, int column, int indent) {
    for (bool first = true; *text; text += strspn(text, " "), first = false) {
        int length = (int)strcspn(text, " ");
        if (first ? column && column + 2 > indent : column + 1 + length > TEXT_COLUMNS) {
            putchar('\n');
            column = 0;
        }
        column +=
            printf("%*s%.*s", column < indent ? indent - column : column > 0, "", length, text);
        text += length;
    }
    putchar('\n');
}

static void add_value_form(const option *row, buffer *out) {
    if (row->placeholder)
        buffer_printf(out, " %s", row->placeholder);
    else if (row->choices)
        for (const char *const *choice = row->choices; *choice; choice++)
            buffer_printf(out, "%c%s", choice == row->choices ? ' ' : '|', *choice);
    else if (row->type == OPTION_NUMBER)
        buffer_printf(out, " %g..%g", row->min, row->max);
    else if (row->type != OPTION_SWITCH)
        buffer_add_text(out, row->type == OPTION_COUNT ? " N" : " TEXT");
}

static void print_option(const option_table *table, const option *row) {
    buffer form = {0}, summary = {0};
    for (const char *letter = row->name; *letter; letter++)
        buffer_add_char(&form, *letter == '_' ? '-' : *letter);
    add_value_form(row, &form);
    buffer_add_text(&summary, row->summary);
    json_t *usual = option_default(table, row);
    if (json_is_string(usual))
        buffer_printf(&summary, " (%s by default)", json_string_value(usual));
    if (json_number_value(usual) > 0)
        buffer_printf(&summary, " (%g by default)", json_number_value(usual));
    print_wrapped(buffer_text(&summary), printf("  --%s", buffer_text(&form)), SUMMARY_COLUMN);
    json_decref(usual);
    buffer_free(&form);
    buffer_free(&summary);
}

void print_help(const command *chosen) {
    printf("Usage: mazecast %s %s%s[OPTION...]\n%s.\n\n%s", chosen->name, chosen->operands,
           *chosen->operands ? " " : "", chosen->summary, chosen->help);
    for (const option_table *const *table = chosen->tables; *table; table++) {
        printf("\n%s:\n", (*table)->title);
        for (const option *row = (*table)->rows; row->name; row++)
            if (option_is_taken(row, (*table)->in_query)) print_option(*table, row);
    }
    printf("\nExamples:\n%s", chosen->examples);
}
