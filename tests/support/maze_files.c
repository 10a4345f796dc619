#include "tests/support/maze_files.h"

#include "common/maze/distances.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const limits allowed = LIMITS_DEFAULT;

const char *corpus_folder(void) {
    const char *folder = getenv("CORPUS");
    return folder && *folder ? folder : NULL;
}

buffer file_contents(const char *path) {
    buffer contents = {0};
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail_msg("cannot open %s", path);
        return contents;
    }
    for (size_t size; (size = fread(buffer_reserve(&contents, BUFSIZ), 1, BUFSIZ, file));)
        contents.size += size;
    fclose(file);
    return contents;
}

maze *maze_from_bytes(const void *bytes, size_t size) {
    problem error;
    maze *grid = format_read(bytes, size, NULL, &allowed, &error);
    if (grid) return grid;
    fail_msg("%s\n%.*s", error.detail, size < 400 ? (int)size : 400, (const char *)bytes);
    abort();
}

maze *maze_from_text(const char *text) {
    return maze_from_bytes(text, strlen(text));
}

maze *maze_from_file(const char *path) {
    buffer contents = file_contents(path);
    maze *grid = maze_from_bytes(contents.data, contents.size);
    buffer_free(&contents);
    return grid;
}

buffer maze_exported(const maze *grid, const char *options) {
    problem error;
    json_t *given = json_loads(options, 0, NULL);
    assert_non_null(given);
    fields query = fields_of(given, "option", &error);
    export_options chosen;
    export_options_read(&query, &chosen);
    buffer out = {0};
    if (!fields_finish(&query) || !format_write(grid, &chosen, &allowed, &out, &error))
        fail_msg("%s: %s", options, error.detail);
    json_decref(given);
    return out;
}

double maze_best_cost(const maze *grid) {
    cost *distances = maze_distances_to_goals(grid);
    cost best = distances[grid->start];
    free(distances);
    return best == COST_INFINITE ? -1 : cost_to_double(best);
}

void assert_same_maze(const maze *actual, const maze *expected) {
    char actual_id[MAZE_ID_SIZE], expected_id[MAZE_ID_SIZE];
    maze_id(actual, actual_id);
    maze_id(expected, expected_id);
    if (strcmp(actual_id, expected_id) == 0) return;
    buffer both = {0};
    format_write_json(actual, false, &both);
    buffer_add_text(&both, "\ninstead of\n");
    format_write_json(expected, false, &both);
    fail_msg("%s", buffer_text(&both));
}

void assert_file_refused(const void *bytes, size_t size, const char *part_of_detail) {
    problem error = {0};
    if (format_read(bytes, size, NULL, &allowed, &error))
        fail_msg("a maze was read, where \"%s\" was expected:\n%.*s", part_of_detail,
                 size < 400 ? (int)size : 400, (const char *)bytes);
    if (!strstr(error.detail, part_of_detail))
        fail_msg("\"%s\" lacks \"%s\"", error.detail, part_of_detail);
    assert_in_range(error.kind, PROBLEM_MALFORMED, PROBLEM_INVALID);
}
