/* The command line, as operands and a query like that of REST: `--room-min 3` is `room_min=3`.
 * Borrows argv; the owner calls arguments_free. */
#ifndef CLIENT_COMMAND_ARGUMENTS_H
#define CLIENT_COMMAND_ARGUMENTS_H

#include "common/base/option.h"

typedef struct {
    const option_table *const *tables; /* end with NULL */
    json_t *options;
    const char *output; /* -o: a path, so unlike the options it need not be UTF-8; or NULL */
    const char **operands;
    size_t operand_count;
    size_t after_dashes; /* how many of the operands came after `--` */
    bool wants_help;
} arguments;

/* Goes on after a fault, so that `wants_help` is right either way. */
bool arguments_parse(arguments *parsed, const option_table *const *tables, int count, char **words,
                     problem *error);
void arguments_free(arguments *parsed);

#endif
