#include "common/logs/reading.h"

#include <string.h>

#define DIGITS "0123456789"

enum { LAST_PAIR_PLACE = 3 }; /* as in "f g x y" */

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

line_form form_of(const char *line, bool is_indented, form_kind kind) {
    line_form form = {.kind = kind};
    size_t length = 0;
    if (is_indented) form.text[length++] = ' ';
    for (bool in_number = false; *line && length < FORM_SIZE - 1; line++) {
        bool goes_on = in_number && (is_digit(*line) || *line == '.');
        in_number = goes_on || is_digit(*line);
        if (kind != ITS_ONE_CELL && (in_number || strchr("([{", *line))) break;
        if (!goes_on && *line != ' ' && *line != '-') form.text[length++] = in_number ? '0' : *line;
    }
    return form;
}

bool same_form(const line_form *a, const line_form *b) {
    return a->kind == b->kind && strcmp(a->text, b->text) == 0;
}

bool doubts_add_form(log_doubts *doubts, const line_form *form) {
    for (unsigned i = 0; i < doubts->form_count; i++)
        if (same_form(&doubts->forms[i], form)) return false;
    if (doubts->form_count < MAX_FORMS) doubts->forms[doubts->form_count++] = *form;
    return true;
}

/* The next sign between just two numbers, or NULL. Three are a date or a time. */
static const char *next_joiner(const char *text, char joiner) {
    while ((text = strpbrk(text, DIGITS))) {
        const char *first = text += strspn(text, DIGITS);
        unsigned count = 0;
        for (; *text == joiner && is_digit(text[1]); count++)
            text += 1 + strspn(text + 1, DIGITS);
        if (count == 1) return first;
    }
    return NULL;
}

static void replace_joiner(char *text, char joiner) {
    for (const char *found; (found = next_joiner(text, joiner));) {
        text += found - text;
        *text++ = ',';
        text += strspn(text, DIGITS);
    }
}

static void join_objects(char *text) {
    char *out = text;
    size_t depth = 0, lines_owed = 0;
    for (; *text; text++) {
        depth += *text == '{';
        depth -= *text == '}' && depth;
        if (*text == '\n' && depth) {
            lines_owed++;
            continue;
        }
        *out++ = *text;
        for (; *text == '\n' && lines_owed; lines_owed--)
            *out++ = '\n';
    }
    *out = '\0';
}

void rewrite_for(const log_reading *how, char *text) {
    if (how->joiner) replace_joiner(text, how->joiner);
    if (how->joins_objects) join_objects(text);
}

unsigned other_notations(const char *text, const log_doubts *doubts,
                         log_reading list[MAX_NOTATIONS]) {
    unsigned count = 0;
    if (doubts->has_path_labels) list[count++] = (log_reading){.labels_in_path = true};
    if (doubts->has_open_objects) list[count++] = (log_reading){.joins_objects = true};
    for (unsigned place = 1; doubts->has_long_runs && place <= LAST_PAIR_PLACE; place++)
        list[count++] = (log_reading){.pair_place = place};
    for (const char *joiner = ":-|/_"; *joiner; joiner++)
        if (next_joiner(text, *joiner)) list[count++] = (log_reading){.joiner = *joiner};
    return count;
}
