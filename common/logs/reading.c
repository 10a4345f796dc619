#include "common/logs/reading.h"

#include <string.h>

#define DIGITS "0123456789"

enum { LAST_PAIR_PLACE = 3 }; /* as in "f g x y" */

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

void form_of(const char *line, bool is_indented, line_form *form) {
    size_t length = 0;
    if (is_indented) form->text[length++] = ' ';
    for (bool in_number = false; *line && length < FORM_SIZE - 1; line++) {
        bool goes_on = in_number && (is_digit(*line) || *line == '.');
        in_number = goes_on || is_digit(*line);
        if (!goes_on && *line != ' ' && *line != '-')
            form->text[length++] = in_number ? '0' : *line;
    }
    form->text[length] = '\0';
}

bool doubts_add_form(log_doubts *doubts, const line_form *form) {
    for (unsigned i = 0; i < doubts->form_count; i++)
        if (strcmp(doubts->forms[i].text, form->text) == 0) return false;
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

void replace_joiner(char *text, char joiner) {
    for (const char *found; (found = next_joiner(text, joiner));) {
        text += found - text;
        *text++ = ',';
        text += strspn(text, DIGITS);
    }
}

unsigned other_notations(const char *text, const log_doubts *doubts,
                         log_reading list[MAX_NOTATIONS]) {
    unsigned count = 0;
    if (doubts->has_path_labels) list[count++] = (log_reading){.labels_in_path = true};
    for (unsigned place = 1; doubts->has_long_runs && place <= LAST_PAIR_PLACE; place++)
        list[count++] = (log_reading){.pair_place = place};
    for (const char *joiner = ":-|/_"; *joiner; joiner++)
        if (next_joiner(text, *joiner)) list[count++] = (log_reading){.joiner = *joiner};
    return count;
}
