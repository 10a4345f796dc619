/* A log as a table under a header such as x,y,g,h. Private to this folder. */
#ifndef COMMON_LOGS_LOG_TABLE_H
#define COMMON_LOGS_LOG_TABLE_H

#include "common/logs/line.h"

enum { MAX_COLUMNS = 32 };

/* Starts as {0}, which reads no row. */
typedef struct {
    line_key columns[MAX_COLUMNS];
    unsigned column_count;
    char separator;
    bool names_rows; /* then its cells are (row, column) */
} log_table;

/* Each returns whether the line is one, and otherwise leaves the table alone. */
bool table_read_header(log_table *in, const char *text);
bool table_read_row(const log_table *in, const char *text, log_entry *entry);

#endif
