/* Whole files, where the path "-" is standard input or output. One thread. */
#ifndef CLIENT_COMMAND_FILES_H
#define CLIENT_COMMAND_FILES_H

#include "common/base/answer.h"
#include "common/base/problem.h"

bool file_is_standard(const char *path);

/* What to call an input in a message. */
const char *file_label(const char *path);

/* Appends the contents. The caller frees `out` either way. */
bool file_read(const char *path, buffer *out, problem *error);

/* With --mask FILE that file is the request's body: returns its path, and changes the option to
 * say so. Otherwise returns `path`. The text lasts until the next call. */
const char *file_of_request(json_t *options, const char *path);

bool file_write(const char *path, const buffer *contents, problem *error);

/* The same a piece at a time. The caller frees the answer either way. */
bool file_write_answer(const char *path, answer *contents, problem *error);

/* Prints a document and a newline on standard output, and releases it. */
void print_json(json_t *document);

#endif
