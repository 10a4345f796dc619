/* Reading and writing mazes in tests. Each fails the test unless it gets what it expects. */
#ifndef TESTS_SUPPORT_MAZE_FILES_H
#define TESTS_SUPPORT_MAZE_FILES_H

#include "common/formats/format.h"

/* The folder of public files that the CORPUS variable names, or NULL. */
const char *corpus_folder(void);

/* The caller frees the buffer or releases the maze. */
buffer file_contents(const char *path);
maze *maze_from_bytes(const void *bytes, size_t size);
maze *maze_from_text(const char *text);
maze *maze_from_file(const char *path);

/* `options` is a JSON object, such as {"format": "png"}. */
buffer maze_exported(const maze *grid, const char *options);

/* The least cost from the start to a goal, or -1. */
double maze_best_cost(const maze *grid);

void assert_same_maze(const maze *actual, const maze *expected);
void assert_file_refused(const void *bytes, size_t size, const char *part_of_detail);

#endif
