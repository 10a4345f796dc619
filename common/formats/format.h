/* Reading and writing mazes in every file format. Any thread. */
#ifndef COMMON_FORMATS_FORMAT_H
#define COMMON_FORMATS_FORMAT_H

#include "common/base/buffer.h"
#include "common/base/limits.h"
#include "common/base/option.h"
#include "common/maze/maze.h"

/* The names of the formats that can be read and written. Each ends with NULL. */
enum { FORMAT_NAMES_SIZE = 16 };
void format_input_names(const char *names[FORMAT_NAMES_SIZE]);
void format_output_names(const char *names[FORMAT_NAMES_SIZE]);

extern const option_table reading_options;

/* A finished maze that the caller releases. With `input_format` NULL the content decides. */
maze *format_read(const void *bytes, size_t size, const char *input_format, const limits *allowed,
                  problem *error);

/* The same for parsed JSON: a maze document, a grid of 0 and 1, or a Tiled map. */
maze *format_read_json(json_t *document, const limits *allowed, problem *error);

enum { PAPER_A4, PAPER_LETTER };

typedef struct {
    const char *format; /* static */
    const char *media_type, *extension;
    bool solution, stats;
    int paper;
    double wall_thickness; /* millimetres; 0 suits the cells */
    uint32_t scale;        /* pixels a cell; 0 suits the maze */
} export_options;

extern const option_table writing_options;

/* Reads `format` (default json) and the options that go with it. Faults stay in `query`. */
void export_options_read(fields *query, export_options *options);

bool format_write(const maze *grid, const export_options *options, const limits *allowed,
                  buffer *out, problem *error);

/* The maze document, with its id. Reading it gives the same id. */
void format_write_json(const maze *grid, bool with_stats, buffer *out);

/* The PNG image that a Tiled export names. */
#define TILESET_FILE_NAME "mazecast-tiles.png"
void format_write_tileset(buffer *out);

#endif
