/* A grid of symbols, whatever parted them, before it is known what they mean. Private to
 * common/formats. One thread at a time. */
#ifndef COMMON_FORMATS_TABLE_H
#define COMMON_FORMATS_TABLE_H

#include "common/formats/headings.h"
#include "common/formats/rows.h"

enum {
    MAX_SYMBOLS = 48,
    SYMBOL_SIZE = 12,
    BLANK = 0 /* the symbol of a space or an empty value */
};

typedef struct {
    char text[SYMBOL_SIZE]; /* a whole number has no decimals, and true is 1 */
    uint32_t count, on_border;
    span first, second; /* where it stands */
} table_symbol;

typedef struct {
    uint32_t width, height;
    uint8_t *cells; /* indexes of symbols; the owner frees them */
    table_symbol symbols[MAX_SYMBOLS];
    size_t symbol_count;
    char separator; /* 0 if each character is a cell; a space stands for any run of them */
} symbol_table;

/* `as_drawn` takes each character for a cell. May change the rows. The owner frees either way. */
bool table_read(row_list *rows, const headings *around, bool as_drawn, symbol_table *table,
                reading *in);

/* NULL if it is not there. */
const table_symbol *table_find(const symbol_table *table, const char *text);

static inline uint32_t table_border_length(const symbol_table *table) {
    uint32_t inner =
        table->width > 2 && table->height > 2 ? (table->width - 2) * (table->height - 2) : 0;
    return table->width * table->height - inner;
}

#endif
