#include "common/logs/log_table.h"

#include <math.h>
#include <string.h>

static const char *next_field(const char *text, char separator) {
    bool quoted = false;
    for (; *text && (quoted || *text != separator); text++)
        quoted ^= *text == '"';
    if (!*text) return NULL;
    return text + (separator == ' ' ? strspn(text, " ") : 1);
}

bool table_read_header(log_table *in, const char *text) {
    const char *separator = strpbrk(text, "\t;,|");
    char word[WORD_SIZE];
    unsigned keys = 0, count = 0;
    line_key columns[MAX_COLUMNS];
    bool names_rows = false;
    char between = separator ? *separator : ' ';
    for (; text && count < MAX_COLUMNS; text = next_field(text, between)) {
        scan_word(text + strspn(text, " \"'"), word);
        names_rows |= strcmp(word, "row") == 0;
        columns[count] = key_of(word);
        keys |= 1U << columns[count++];
    }
    if (!(keys & 1U << KEY_X) || !(keys & 1U << KEY_Y)) return false;
    memcpy(in->columns, columns, count * sizeof *columns);
    in->column_count = count;
    in->separator = between;
    in->names_rows = names_rows;
    return true;
}

/* NaN unless the field is one number. A spreadsheet may write 1.5 as 1,5. */
static double field_number(const char *text, char separator) {
    char field[40];
    size_t length = 0;
    text += strspn(text, " \"'");
    for (; *text && *text != separator && length < sizeof field - 1; text++)
        field[length++] = *text == ',' ? '.' : *text;
    field[length] = '\0';
    double number = NAN;
    const char *end = scan_number(field, &number);
    return end[strspn(end, " \"'")] || !isfinite(number) ? NAN : number;
}

/* For a parent in one field, such as "(3, 4)". */
static void field_spot(const char *text, char separator, double *x, double *y) {
    const char *end = next_field(text, separator);
    text = scan_number(text + strspn(text, " \"'(["), x);
    text += strspn(text, ", ");
    if (!end || text < end) scan_number(text, y);
}

static line_key transposed(line_key key) {
    static const line_key others[] = {KEY_NONE, KEY_Y, KEY_X, KEY_PARENT_Y, KEY_PARENT_X};
    return key <= KEY_PARENT_Y ? others[key] : key;
}

bool table_read_row(const log_table *in, const char *text, log_entry *entry) {
    double values[KEY_UNUSED] = {NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    for (unsigned i = 0; text && i < in->column_count; i++) {
        line_key key = in->columns[i];
        if (key < KEY_UNUSED)
            values[in->names_rows ? transposed(key) : key] = field_number(text, in->separator);
        if (key == KEY_PARENT)
            field_spot(text, in->separator, &values[KEY_PARENT_X], &values[KEY_PARENT_Y]);
        text = next_field(text, in->separator);
    }
    *entry = (log_entry){.g = values[KEY_G], .h = values[KEY_H]};
    entry->has_parent =
        spot_from_numbers(values[KEY_PARENT_X], values[KEY_PARENT_Y], &entry->parent);
    return spot_from_numbers(values[KEY_X], values[KEY_Y], &entry->at);
}
