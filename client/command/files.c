#include "client/command/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { READ_BYTES = 1 << 16, MAX_FILE_BYTES = 1 << 30 };

bool file_is_standard(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *file_label(const char *path) {
    return file_is_standard(path) ? "standard input" : path;
}

bool file_read(const char *path, buffer *out, problem *error) {
    FILE *file = file_is_standard(path) ? stdin : fopen(path, "rb");
    while (file && !feof(file) && !ferror(file) && out->size <= MAX_FILE_BYTES)
        out->size += fread(buffer_reserve(out, READ_BYTES), 1, READ_BYTES, file);
    int failure = !file || ferror(file) ? errno : 0;
    if (file && file != stdin) fclose(file);
    if (failure)
        return problem_set(error, PROBLEM_NOT_FOUND, "cannot read %s: %s", file_label(path),
                           strerror(failure));
    return out->size <= MAX_FILE_BYTES ||
           problem_set(error, PROBLEM_TOO_LARGE, "%s is larger than 1 GiB", file_label(path));
}

bool file_write(const char *path, const buffer *contents, problem *error) {
    /* main reports a failure of standard output, once. */
    if (file_is_standard(path)) {
        fwrite(contents->data, 1, contents->size, stdout);
        return true;
    }
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(contents->data, 1, contents->size, file) == contents->size;
    if (file && fclose(file) != 0) written = false;
    return written ||
           problem_set(error, PROBLEM_INTERNAL, "cannot write %s: %s", path, strerror(errno));
}

void print_json(json_t *document) {
    buffer text = {0};
    buffer_add_json(&text, document);
    puts(buffer_text(&text));
    buffer_free(&text);
}
