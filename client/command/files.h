/* Whole files, where the path "-" is standard input or output. One thread. */
#ifndef CLIENT_COMMAND_FILES_H
#define CLIENT_COMMAND_FILES_H

#include "common/base/buffer.h"
#include "common/base/problem.h"

bool file_is_standard(const char *path);

/* What to call an input in a message. */
const char *file_label(const char *path);

/* Appends the contents. The caller frees `out` either way. */
bool file_read(const char *path, buffer *out, problem *error);

bool file_write(const char *path, const buffer *contents, problem *error);

/* Prints a document and a newline on standard output, and releases it. */
void print_json(json_t *document);

#endif
