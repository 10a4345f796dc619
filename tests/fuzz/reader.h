/* What the targets of the maze readers share. */
#ifndef TESTS_FUZZ_READER_H
#define TESTS_FUZZ_READER_H

#include "common/formats/format.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const limits tight = {.cells = 1024,
                             .trace_cells = 1024,
                             .pixels = 20000,
                             .json_depth = 16,
                             .trace_events = 20000,
                             .work = 50000};

/* Mazes are stored as JSON, so any that can be made must come back from it unchanged. */
static inline void require_json_round_trip(const maze *grid) {
    buffer document = {0};
    problem error;
    format_write_json(grid, false, &document);
    maze *back = format_read(document.data, document.size, NULL, &tight, &error);
    if (!back) abort();
    char id[MAZE_ID_SIZE], id_back[MAZE_ID_SIZE];
    maze_id(grid, id);
    maze_id(back, id_back);
    if (strcmp(id, id_back) != 0) abort();
    maze_release(back);
    buffer_free(&document);
}

/* With a NULL format the content decides. A maze is then written in one of the formats. */
static inline int fuzz_reader(const char *format, const uint8_t *data, size_t size) {
    problem error = {0};
    read_outcome outcome;
    read_options how = {.format = format};
    if (size % 7 == 0) how.legend = (legend_chars){.of = {[MARK_WALL] = "0", [MARK_GOAL] = "$"}};
    maze *grid = format_read_with(data, size, &how, &tight, &outcome, &error);
    if (!grid && (error.kind < PROBLEM_MALFORMED || error.kind >= PROBLEM_INTERNAL)) abort();
    if (!grid) return 0;
    if (!outcome.report) abort();
    json_decref(outcome.report);
    require_json_round_trip(grid);

    const char *names[FORMAT_NAMES_SIZE];
    format_output_names(names);
    size_t count = 1;
    while (names[count])
        count++;
    export_options options = {.format = names[size % count], .solution = size % 2, .scale = 1};
    buffer out = {0};
    format_write(grid, &options, &tight, &out, &error);
    buffer_free(&out);
    maze_release(grid);
    return 0;
}

#endif
