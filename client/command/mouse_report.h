/* Prints how a mouse did. Each row is an object from mouse_run with a `maze`; that of a maze which
 * could not be read has only `maze`, `reached`, `ended` and `detail`. One thread. */
#ifndef CLIENT_COMMAND_MOUSE_REPORT_H
#define CLIENT_COMMAND_MOUSE_REPORT_H

#include <jansson.h>

/* A new object: mazes, solved, mean_score, crashes, unknown_commands, and the `worst` mazes. */
json_t *mouse_summary(json_t *rows);

void print_mouse_table(json_t *rows, json_t *summary);
void print_mouse_csv(json_t *rows);

#endif
