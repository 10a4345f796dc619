/* Splits a row into its values. Private to common/formats. Any thread. */
#ifndef COMMON_FORMATS_VALUES_H
#define COMMON_FORMATS_VALUES_H

#include "common/formats/rows.h"

/* What parts the values of these rows: a character, a space for any run of them, or 0 if each
 * character is a value. */
char values_separator(const row_list *rows);

/* Takes the next from the front of `row`, without its quotes. */
bool values_take(span *row, char separator, span *value);

size_t values_count(span row, char separator);

/* Drops a first row and a first column that only number or name the others. */
void values_drop_labels(row_list *rows, char separator);

#endif
