/* Lines of text can often be read in more than one way, and only the maze tells which was meant.
 * The reader takes the likeliest, and keeps what the checker needs to ask for another. Plain
 * values. */
#ifndef COMMON_LOGS_READING_H
#define COMMON_LOGS_READING_H

#include <stdbool.h>
#include <stdint.h>

enum { FORM_SIZE = 48, MAX_FORMS = 12, MAX_NOTATIONS = 10 };

/* What the lines of one print statement have in common: all but the values of their numbers. */
typedef struct {
    char text[FORM_SIZE];
    uint32_t first_line;
    bool is_aside; /* its words speak of a neighbour, the queue or an end */
} line_form;

/* {0} is the likeliest. */
typedef struct {
    char joiner;         /* what stands for the comma, as in 3:4; or 0 */
    unsigned pair_place; /* where the cell begins among three or more numbers, from 1; or 0 */
    bool labels_in_path; /* "Start: (0, 0)" under the path's heading is a cell of it */
    line_form form;      /* of the expansions; or without text, to go by their words */
} log_reading;

/* What one reading saw that another might use. */
typedef struct {
    line_form forms[MAX_FORMS]; /* the first few, of the lines with one cell */
    unsigned form_count;
    bool has_long_runs, has_path_labels;
} log_doubts;

/* Sets the form's text. */
void form_of(const char *line, bool is_indented, line_form *form);

/* Returns whether it is new. */
bool doubts_add_form(log_doubts *doubts, const line_form *form);

/* Lists the readings in which this text has other cells, and returns how many. None has a form. */
unsigned other_notations(const char *text, const log_doubts *doubts,
                         log_reading list[MAX_NOTATIONS]);

/* Turns each 3:4 into 3,4, if the joiner is a colon. */
void replace_joiner(char *text, char joiner);

#endif
