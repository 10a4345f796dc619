#include "client/command/files.h"
#include "common/spec/spec.h"

#include <errno.h>
#include <limits.h>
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

const char *file_of_request(json_t *options, const char *path) {
    static char mask_path[PATH_MAX];
    const char *name = json_string_value(json_object_get(options, "mask"));
    /* A plain word names a figure or a stored maze. */
    if (path || !name || (!file_is_standard(name) && !strpbrk(name, "./"))) return path;
    snprintf(mask_path, sizeof mask_path, "%s", name);
    json_object_set_new(options, "mask", json_string(MASK_IN_BODY));
    return mask_path;
}

bool file_write_answer(const char *path, answer *contents, problem *error) {
    FILE *file = file_is_standard(path) ? stdout : fopen(path, "wb");
    buffer piece = {0};
    bool written = file != NULL;
    for (; written && answer_read(contents, &piece); piece.size = 0)
        written = fwrite(piece.data, 1, piece.size, file) == piece.size;
    buffer_free(&piece);
    if (file == stdout) return true; /* main reports its failure, once */
    if (file && fclose(file) != 0) written = false;
    return written ||
           problem_set(error, PROBLEM_INTERNAL, "cannot write %s: %s", path, strerror(errno));
}

bool file_write(const char *path, const buffer *contents, problem *error) {
    answer borrowed = {.text = *contents};
    return file_write_answer(path, &borrowed, error);
}

void print_json(json_t *document) {
    buffer text = {0};
    buffer_add_json(&text, document);
    puts(buffer_text(&text));
    buffer_free(&text);
}
