/* What one file format provides. Private to common/formats: adding a format is one file that
 * defines a codec, and one row in the table of format.c. Any thread. */
#ifndef COMMON_FORMATS_CODEC_H
#define COMMON_FORMATS_CODEC_H

#include "common/formats/format.h"
#include "common/formats/lines.h"
#include "common/formats/reading.h"

enum {
    TAKES_STATS = 1,
    TAKES_SOLUTION = 2,
    TAKES_SCALE = 4,
    TAKES_PAPER = 8,
    TAKES_LEGEND = 16,
    TAKES_TILE_SIZE = 32,
};

enum { ANY_SHAPE = 0xff };

/* What a file of some format cannot hold. */
enum {
    DROPS_COSTS = 1,
    DROPS_MOVES = 2,
    DROPS_ROOMS = 4,
    DROPS_LOOT = 8,
    DROPS_ENDS = 16,
    DROPS_BLOCKED = 32, /* such a cell is written as one with all its walls */
    DROPS_MASK = 64,    /* an absent cell is written as a blocked one */
    DROPS_FEATURES = DROPS_MASK | DROPS_COSTS | DROPS_MOVES | DROPS_ROOMS | DROPS_LOOT,
};

#define PLAIN_TEXT "text/plain; charset=utf-8"

/* More than any count of lines in the sample that `resemblance` sees. */
enum { SAMPLE_LINES = 400, UNMISTAKABLE = SAMPLE_LINES + 1 };

typedef bool stream_writer(const maze *grid, const export_options *options, const limits *allowed,
                           answer *out, problem *error);

/* Every reader returns an unfinished maze, or NULL with the problem set. */
typedef struct {
    const char *name, *title;

    /* A binary format. */
    bool (*claims_bytes)(const uint8_t *bytes, size_t size);
    maze *(*read_bytes)(const uint8_t *bytes, size_t size, reading *in);

    /* A text format. `resemblance` counts the lines that look like its own; the most wins. */
    unsigned (*resemblance)(lines sample);
    maze *(*read_text)(lines text, reading *in);

    /* A format written in JSON. */
    bool (*claims_json)(json_t *document);
    maze *(*read_json)(json_t *document, reading *in);

    const char *media_type, *extension;
    unsigned takes, drops;
    unsigned other_shapes; /* than squares, as bits by their numbers */
    bool doubles;          /* thin walls become blocks */
    uint32_t side;         /* of the one size that it holds; or 0 */

    /* A writer has one of these. `stream` is for what may be far larger than the maze. */
    stream_writer *stream;
    bool (*write)(const maze *grid, const export_options *options, const limits *allowed,
                  buffer *out, problem *error);
} codec;

extern const codec json_codec, tiled_codec, png_codec, maz_codec, map_codec, micromouse_codec,
    num_codec, lay_codec, txt_codec, grid_codec, svg_codec, pdf_codec, graph_codec, mask_codec,
    hex_codec, pyamaze_codec;

/* Ends with NULL. Where two formats resemble a file equally, the earlier wins. */
extern const codec *const codecs[];
const codec *codec_named(const char *name);

stream_writer write_txt, write_grid, write_lay;
bool write_png(const maze *grid, const export_options *options, const limits *allowed, buffer *out,
               problem *error);

/* Whether every thin wall can be the shore of some water. */
bool map_holds_walls(const maze *grid);

/* Adds `count` items, each written from the maze alone, which the answer retains. */
void answer_add_parts(answer *out, const maze *grid, uint64_t count,
                      void (*write)(void *grid, uint64_t index, buffer *out));

/* Returns `grid` if it was `read`; otherwise releases it and returns NULL. */
static inline maze *keep_if(bool read, maze *grid) {
    if (read) return grid;
    maze_release(grid);
    return NULL;
}

#endif
