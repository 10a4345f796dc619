/* The solvers' results, for people. One thread. */
#ifndef CLIENT_COMMAND_RESULTS_H
#define CLIENT_COMMAND_RESULTS_H

#include "client/command/table.h"

#include <stdio.h>

/* Members of a document; "" or 0 if absent. */
const char *text_member(const json_t *object, const char *name);
double number_member(const json_t *object, const char *name);

/* Adds a cell such as "12.5 ms". */
void table_add_time(table *rows, double microseconds);

/* Prints how a file was read, which is already fit for a terminal. `report` may be NULL. */
void print_reading(const json_t *report, FILE *out);

/* Prints an answer of /solve on standard output. */
void print_results(json_t *solved);

#endif
