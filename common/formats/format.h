/* Reading and writing mazes in every file format. Any thread. */
#ifndef COMMON_FORMATS_FORMAT_H
#define COMMON_FORMATS_FORMAT_H

#include "common/base/answer.h"
#include "common/base/buffer.h"
#include "common/base/limits.h"
#include "common/base/option.h"
#include "common/formats/legend.h"
#include "common/maze/ends.h"
#include "common/maze/maze.h"

/* The names of the formats that can be read and written. Each ends with NULL. */
enum { FORMAT_NAMES_SIZE = 24 };
void format_input_names(const char *names[FORMAT_NAMES_SIZE]);
void format_output_names(const char *names[FORMAT_NAMES_SIZE]);

typedef struct {
    const char *format; /* borrowed; with NULL the content decides */
    bool invert;
    bool is_mask; /* a picture is then an outline, and no drawing of a maze */
    legend_chars legend;
    bool legend_may_be_output; /* it describes the file only if the file has its symbols */
    maze_ends ends;            /* borrowed: those that will replace the file's */
} read_options;

extern const option_table reading_options;

/* Reads all but the ends. Faults stay in `query`. */
void read_options_read(fields *query, read_options *options);

typedef struct {
    json_t *report; /* owned: how it was read, and what was guessed */
    bool used_legend;
} read_outcome;

/* A finished maze that the caller releases. `outcome` may be NULL, and is set only with a maze. */
maze *format_read_with(const void *bytes, size_t size, const read_options *options,
                       const limits *allowed, read_outcome *outcome, problem *error);

/* The same for parsed JSON: a maze document, a grid of symbols, or a Tiled map. */
maze *format_read_json(json_t *document, const read_options *options, const limits *allowed,
                       read_outcome *outcome, problem *error);

/* Whether it is an object of some other program's, with rows under "grid", or under "maze" beside
 * its ends. */
bool format_wraps_grid(json_t *document);

/* The same with no option but the format, which may be NULL. */
maze *format_read(const void *bytes, size_t size, const char *input_format, const limits *allowed,
                  problem *error);

/* Whether it is a maze document as written here, which is best not parsed beforehand. */
bool format_is_own_json(const void *bytes, size_t size);

enum { PAPER_A4, PAPER_LETTER };
enum { MIN_TILE_SIZE = 4, USUAL_TILE_SIZE = 16, MAX_TILE_SIZE = 256 };

typedef struct {
    const char *format; /* static */
    const char *media_type, *extension;
    bool solution, stats;
    int paper;
    double wall_thickness; /* millimetres; 0 suits the cells */
    uint32_t scale;        /* pixels a cell; 0 suits the maze */
    uint32_t tile_size;    /* pixels; 0 for the usual */
    legend_chars legend;
} export_options;

extern const option_table writing_options;

/* Reads `format` (default json) and the options that go with it. Faults stay in `query`. */
void export_options_read(fields *query, export_options *options);

/* Appends the file. The answer may retain the maze. */
bool format_answer(const maze *grid, const export_options *options, const limits *allowed,
                   answer *out, problem *error);

/* The same, written out at once. */
bool format_write(const maze *grid, const export_options *options, const limits *allowed,
                  buffer *out, problem *error);

/* Whether the file has cell x,y at 2x+1,2y+1, or else at x+1,y+1. */
bool format_doubles(const maze *grid, const export_options *options);
bool format_adds_border(const maze *grid, const export_options *options);

/* Appends a line for each thing that the format drops of this maze, or changes. */
void format_warn(const maze *grid, const export_options *options, buffer *out);

/* A new array that describes each format that can be written. */
json_t *format_catalogue(void);

/* The maze document, with its id. Reading it gives the same id. */
void format_write_json(const maze *grid, bool with_stats, buffer *out);

/* The same for a store: at most 9 bytes a cell besides the rooms, since much loot is packed. */
void format_write_stored(const maze *grid, buffer *out);

/* The PNG image that a Tiled export names. Its name tells its style. */
typedef struct {
    uint32_t size; /* a tile's width in pixels */
    bool is_hex;
} tile_style;

tile_style format_tile_style(const maze *grid, const export_options *options);

enum { TILESET_NAME_SIZE = 40 };
void format_tileset_name(tile_style style, char name[TILESET_NAME_SIZE]);
bool format_tileset_named(const char *name, tile_style *style);
void format_draw_tileset(tile_style style, buffer *out);

#endif
