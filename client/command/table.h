/* Tables on standard output: aligned for people, or CSV. One thread. */
#ifndef CLIENT_COMMAND_TABLE_H
#define CLIENT_COMMAND_TABLE_H

#include <jansson.h>
#include <stdbool.h>

enum { TABLE_MAX_COLUMNS = 12 };

/* Starts as {.alignment}: an `l` or an `r` for each column. */
typedef struct {
    const char *alignment;
    bool is_aside; /* for standard error, when the output is for programs */
    char **cells;
    size_t count, capacity;
} table;

/* Adds the next cell. The first row is the heading. */
__attribute__((format(printf, 2, 3))) void table_add(table *rows, const char *format, ...);

/* Adds a cell for each of the texts, which end with NULL. */
void table_add_all(table *rows, const char *const *texts);

/* Prints the table and frees it. */
void table_print(table *rows);
void table_free(table *rows);

/* Prints text as one quoted CSV field, which a spreadsheet will not take for a formula. */
void csv_print_text(const char *text);

#endif
