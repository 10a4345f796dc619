/* Prints a command's --help from its option tables. One thread. */
#ifndef CLIENT_COMMAND_HELP_H
#define CLIENT_COMMAND_HELP_H

#include "client/command/command.h"

void print_help(const command *chosen);

/* Prints words from `column` on, in lines that are indented by `indent`, and ends the last. */
void print_wrapped(const char *text, int column, int indent);

#endif
