/* What one file format provides. Private to common/formats: adding a format is one file that
 * defines a codec, and one row in the table of format.c. Any thread. */
#ifndef COMMON_FORMATS_CODEC_H
#define COMMON_FORMATS_CODEC_H

#include "common/formats/format.h"
#include "common/formats/lines.h"

enum { TAKES_STATS = 1, TAKES_SOLUTION = 2, TAKES_SCALE = 4, TAKES_PAPER = 8 };

/* More than any count of lines in the sample that `resemblance` sees. */
enum { SAMPLE_LINES = 400, UNMISTAKABLE = SAMPLE_LINES + 1 };

/* Every reader returns an unfinished maze, or NULL with the problem set. */
typedef struct {
    const char *name, *title;

    /* A binary format. */
    bool (*claims_bytes)(const uint8_t *bytes, size_t size);
    maze *(*read_bytes)(const uint8_t *bytes, size_t size, const limits *allowed, problem *error);

    /* A text format. `resemblance` counts the lines that look like its own; the most wins. */
    unsigned (*resemblance)(lines sample);
    maze *(*read_text)(lines text, const limits *allowed, problem *error);

    /* A format written in JSON. */
    bool (*claims_json)(json_t *document);
    maze *(*read_json)(json_t *document, const limits *allowed, problem *error);

    const char *media_type, *extension;
    unsigned takes;
    bool (*write)(const maze *grid, const export_options *options, const limits *allowed,
                  buffer *out, problem *error);
} codec;

extern const codec json_codec, tiled_codec, png_codec, maz_codec, map_codec, micromouse_codec,
    num_codec, lay_codec, txt_codec, grid_codec, svg_codec;

/* Returns `grid` if it was `read`; otherwise releases it and returns NULL. */
static inline maze *keep_if(bool read, maze *grid) {
    if (read) return grid;
    maze_release(grid);
    return NULL;
}

#endif
