/* Finds the rows of a grid of symbols: among titles, banners and notes, or in a literal of some
 * programming language. Private to common/formats. One thread at a time. */
#ifndef COMMON_FORMATS_ROWS_H
#define COMMON_FORMATS_ROWS_H

#include "common/formats/lines.h"
#include "common/formats/reading.h"

/* Starts as {0}; the owner frees `all`. The rows borrow the text. */
typedef struct {
    span *all;
    size_t count, capacity, bytes;
    bool in_literal; /* then line numbers tell nothing of blank rows */
    bool are_lists;  /* of values, each without its brackets */
} row_list;

/* Keeps only as many as a maze can have, and a few more. */
void rows_add(row_list *rows, span row);

/* Fails if there are none, or if which lines are rows is in doubt. The owner frees either way. */
bool rows_find(lines text, row_list *rows, reading *in);

/* The longest run of lists or of strings. Returns false if its bracket is never closed. */
bool rows_of_literal(lines text, row_list *rows);

/* Drops the lines at either end that are a size, a rule under a title, or the like. */
void rows_trim(row_list *rows, lines text);

#endif
