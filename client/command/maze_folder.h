/* The maze files that operands name, with folders opened. One thread. */
#ifndef CLIENT_COMMAND_MAZE_FOLDER_H
#define CLIENT_COMMAND_MAZE_FOLDER_H

#include "common/base/problem.h"

enum { MAX_MAZE_FILES = 100000 };

/* Starts as {0}; the owner calls file_list_free. */
typedef struct {
    char **paths;
    size_t count, capacity;
} file_list;

/* Adds a file, or all that is named like a maze below a folder, in order of name. */
bool file_list_add(file_list *list, const char *path, problem *error);
void file_list_free(file_list *list);

#endif
