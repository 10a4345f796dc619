/* Lines of text can often be read in more than one way, and only the maze tells which was meant.
 * The reader takes the likeliest, and keeps what the checker needs to ask for another. Plain
 * values. */
#ifndef COMMON_LOGS_READING_H
#define COMMON_LOGS_READING_H

#include <stdbool.h>
#include <stdint.h>

enum { FORM_SIZE = 48, MAX_FORMS = 16, MAX_NOTATIONS = 10 };

/* Which of a line's cells are expanded. */
typedef enum {
    NO_FORM,
    ITS_ONE_CELL,
    ITS_LAST_CELL, /* it lists the way there */
    ALL_ITS_CELLS,
} form_kind;

/* What the lines of one print statement have in common: all but the values of their numbers. */
typedef struct {
    form_kind kind;
    char text[FORM_SIZE]; /* of a list, only what comes before it */
    uint32_t first_line;
    bool is_aside; /* its words speak of a neighbour, the queue or an end */
} line_form;

/* {0} is the likeliest. */
typedef struct {
    char joiner;         /* what stands for the comma, as in 3:4; or 0 */
    unsigned pair_place; /* where the cell begins among three or more numbers, from 1; or 0 */
    bool joins_objects;  /* an object may take several lines */
    bool labels_in_path; /* "Start: (0, 0)" under the path's heading is a cell of it */
    line_form form;      /* of the expansions; or NO_FORM, to go by their words */
} log_reading;

/* What one reading saw that another might use. */
typedef struct {
    line_form forms[MAX_FORMS]; /* the first few */
    unsigned form_count;
    bool has_long_runs, has_path_labels, has_open_objects;
} log_doubts;

line_form form_of(const char *line, bool is_indented, form_kind kind);
bool same_form(const line_form *a, const line_form *b);

/* Returns whether it is new. */
bool doubts_add_form(log_doubts *doubts, const line_form *form);

/* Lists the readings in which this text has other cells, and returns how many. None has a form. */
unsigned other_notations(const char *text, const log_doubts *doubts,
                         log_reading list[MAX_NOTATIONS]);

/* Turns each 3:4 into 3,4, or puts each object on its first line, as the reading asks. Every line
 * keeps its number. */
void rewrite_for(const log_reading *how, char *text);

#endif
