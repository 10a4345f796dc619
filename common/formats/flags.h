/* Thin walls as flags of 0 and 1: four a line for each cell, or a table for each of two sides.
 * Private to common/formats. One thread at a time. */
#ifndef COMMON_FORMATS_FLAGS_H
#define COMMON_FORMATS_FLAGS_H

#include "common/formats/table.h"

/* An unfinished maze; or NULL, with no problem set, if the table is not such a list. */
maze *flags_read(const symbol_table *table, const headings *around, reading *in);

#endif
