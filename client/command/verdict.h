/* The checker's verdict on standard output, for `check` and `grade`. One thread. */
#ifndef CLIENT_COMMAND_VERDICT_H
#define CLIENT_COMMAND_VERDICT_H

#include <jansson.h>

/* Its code and sentence, and then a line for each note. */
void print_verdict(const json_t *verdict);

/* Its notes as one CSV field. */
void csv_print_notes(const json_t *verdict);

#endif
