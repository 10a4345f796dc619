/* Makes sense of one line that a print statement wrote, in whatever language. Private to this
 * folder. */
#ifndef COMMON_LOGS_LINE_H
#define COMMON_LOGS_LINE_H

#include "common/logs/readers.h"

enum { WORD_SIZE = 24 };

typedef enum {
    KEY_NONE,
    /* Each of these labels one number. */
    KEY_X,
    KEY_Y,
    KEY_PARENT_X,
    KEY_PARENT_Y,
    KEY_G,
    KEY_H,
    KEY_UNUSED,
    /* These say what the cells after them are. */
    KEY_PARENT,
    KEY_PATH,
    KEY_EXPANDED,
    KEY_TAKEN,     /* out of the queue */
    KEY_ASIDE,     /* not expanded, unless a later word says so: the start, the goal, the queue */
    KEY_NEIGHBOUR, /* not expanded */
    KEY_PREFIX,    /* what a logging library puts before a message */
    KEY_TYPE,      /* the next word says */
    KEY_NOTHING,
    KEY_NEGATION,
} line_key;

/* Starts as {0} and serves line after line; the owner frees `cells`. */
typedef struct {
    spot *cells;
    uint32_t cell_count, cell_capacity;
    unsigned pair_place;  /* as in a log_reading; the owner sets it */
    uint32_t path_count;  /* how many of the cells follow the word "path" */
    uint32_t title_count; /* how many only say where, as in "path from (0,0) to (4,4): ..." */
    log_entry details;    /* g, h and the parent */
    char lead[WORD_SIZE]; /* the word that says what the line is about, or "" */
    char unknown_key[WORD_SIZE]; /* an object's first whose value is not read, or "" */
    unsigned keys;               /* 1 << key, for each that stands before the first cell */
    unsigned word_count;
    bool has_numbers, has_long_run;
    bool names_axes, names_rows; /* with `names_rows` its cells are (row, column) */
    int depth;                   /* brackets opened less brackets closed */
} parsed_line;

/* Returns what is wrong, or NULL. */
const char *line_parse(const char *text, parsed_line *line);

/* Each returns the end of what it read, which is `text` if there is none. Words come in lower
 * case. */
const char *scan_word(const char *text, char word[WORD_SIZE]);
const char *scan_number(const char *text, double *number);

/* Cuts the spaces off both ends. */
char *line_trim(char *text);

/* A # does, unless it marks a count, as in "#3: (1, 2)". */
bool opens_comment(const char *text);

line_key key_of(const char *word);
bool is_preposition(const char *word);

#endif
