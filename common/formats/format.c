#include "common/formats/format.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/formats/codec.h"
#include "common/formats/document.h"

#include <assert.h>
#include <string.h>

const codec *const codecs[] = {
    &json_codec, &tiled_codec, &png_codec,  &maz_codec, &map_codec,   &micromouse_codec, &num_codec,
    &txt_codec,  &lay_codec,   &grid_codec, &svg_codec, &graph_codec, &mask_codec,       NULL,
};
static_assert(COUNT_OF(codecs) <= FORMAT_NAMES_SIZE, "every name must fit");

static const option reading_rows[] = {
    {"input_format", OPTION_TEXT, .placeholder = "NAME", .traits = OPTION_READ_APART,
     .summary = "The file's format, where its content leaves a doubt"},
    {0},
};

const option_table reading_options = {"Reading", reading_rows, NULL, EVERY_TAKER};

static bool can_read(const codec *format) {
    return format->read_bytes || format->read_text || format->read_json;
}

void format_input_names(const char *names[FORMAT_NAMES_SIZE]) {
    for (const codec *const *each = codecs; *each; each++)
        if (can_read(*each)) *names++ = (*each)->name;
    *names = NULL;
}

const codec *codec_named(const char *name) {
    for (const codec *const *each = codecs; *each; each++)
        if (strcmp((*each)->name, name) == 0) return *each;
    return NULL;
}

/* Ends the problem with the formats that can be read. */
static maze *list_input_formats(problem *error) {
    const char *names[FORMAT_NAMES_SIZE];
    format_input_names(names);
    for (size_t i = 0; names[i]; i++)
        problem_reword(error, "%s%s%s", error->detail, i ? ", " : "; the formats read are ",
                       names[i]);
    return NULL;
}

static bool check_contents(const maze *grid, problem *error) {
    return GREATER(grid->room_count, grid->loot_count) <= grid->cell_count ||
           problem_set(error, PROBLEM_INVALID, "there are more rooms or loot than the %u cells",
                       grid->cell_count);
}

/* Says which reader spoke, since a wrong guess explains an odd message. */
static maze *finish(const codec *format, maze *grid, problem *error) {
    if (grid) {
        grid->start_assumed |= grid->start == NO_CELL;
        grid->goals_assumed |= grid->goal_count == 0;
        if (check_contents(grid, error) && maze_finish(grid, error)) return grid;
        maze_release(grid);
    }
    problem_reword(error, "%s (read as %s)", error->detail, format->title);
    return NULL;
}

static maze *read_document(const codec *format, json_t *document, const limits *allowed,
                           problem *error) {
    for (const codec *const *each = codecs; *each && (!format || format == &json_codec); each++)
        if ((*each)->claims_json && (*each)->claims_json(document)) format = *each;
    if (!format) format = &json_codec;
    return finish(format, format->read_json(document, allowed, error), error);
}

maze *format_read_json(json_t *document, const limits *allowed, problem *error) {
    return read_document(NULL, document, allowed, error);
}

/* Unlike a title such as "[Level 1]". */
static bool opens_json(span line) {
    line = span_trimmed(line);
    char bracket = *span_take_character(&line).at;
    line = span_trimmed(line);
    if (bracket != '{' && bracket != '[') return false;
    return !span_size(line) || strchr(bracket == '{' ? "\"'}" : "[]{\"01", *line.at);
}

/* A title is blanked rather than cut, to keep the line numbers. */
static maze *read_json_text(const codec *format, buffer *text, const limits *allowed,
                            problem *error) {
    lines rest = lines_of(text->data, text->size);
    if (!text_opens_json_object(text->data, text->size) && lines_skip_to(&rest, opens_json))
        for (char *at = text->data; at < rest.at; at++)
            if (*at != '\n') *at = ' ';
    text_make_utf8(text);
    json_t *document = text_parse_json(text->data, text->size, allowed, error);
    maze *grid = document ? read_document(format, document, allowed, error) : NULL;
    json_decref(document);
    return grid;
}

static const codec *guess_text_format(lines text) {
    lines sample = text;
    span line;
    for (int i = 0; i < SAMPLE_LINES && lines_next_filled(&text, &line); i++)
        sample.end = text.at;
    const codec *best = NULL;
    unsigned most = 0;
    for (const codec *const *each = codecs; *each; each++) {
        unsigned count = (*each)->resemblance ? (*each)->resemblance(sample) : 0;
        if (count <= most) continue;
        best = *each;
        most = count;
    }
    /* Under a bracket, a line or two may look like a maze's by chance. */
    bool is_json = lines_count(sample, opens_json) > 0 && most < UNMISTAKABLE &&
                   (most <= 1 || best->read_json);
    return is_json ? &json_codec : best;
}

/* Text copied from a chat or a README may still have its Markdown fences. */
static void blank_fences(buffer *text) {
    lines rest = lines_of(buffer_text(text), text->size);
    for (span line; lines_next(&rest, &line);)
        if (span_size(line) >= 3 && memcmp(line.at, "```", 3) == 0)
            memset(text->data + (line.at - text->data), ' ', span_size(line));
}

#define JOINED_ADVICE "curl -d drops line ends, so use --data-binary"

/* Whether the text may be the rows of a small maze, run together. */
static bool may_be_joined(const buffer *text) {
    enum { SHORTEST = 16 };
    return text->size >= SHORTEST && !memchr(text->data, '\n', text->size);
}

static maze *read_text(const codec *format, buffer *decoded, const limits *allowed,
                       problem *error) {
    blank_fences(decoded);
    lines text = lines_of(buffer_text(decoded), decoded->size), ahead = text;
    span first;
    if (!lines_next_filled(&ahead, &first)) {
        problem_set(error, PROBLEM_MALFORMED, "the file is empty");
        return list_input_formats(error);
    }
    bool is_json = opens_json(first) || text_opens_json_object(decoded->data, decoded->size);
    if (!format) format = is_json ? &json_codec : guess_text_format(text);
    if (!format) {
        span_fail(first, error, "\"%.*s\" does not begin a maze (in plain text, walls are #)%s",
                  SPAN_QUOTED(first), may_be_joined(decoded) ? "; " JOINED_ADVICE : "");
        return list_input_formats(error);
    }
    if (format->read_json && (is_json || !format->read_text))
        return read_json_text(format, decoded, allowed, error);
    if (may_be_joined(decoded)) {
        span_fail(span_end(first), error,
                  "the file is one line with no line end; " JOINED_ADVICE
                  ", or end the line if the maze has one row");
        return NULL;
    }
    return finish(format, format->read_text(text, allowed, error), error);
}

/* Files that people try, with what to do instead. */
static const char *advice_for(const void *bytes, size_t size) {
    static const struct {
        const char *signature, *advice;
    } known[] = {
        {"\xff\xd8\xff", "this is a JPEG image: save it as PNG"},
        {"GIF8", "this is a GIF image: save it as PNG"},
        {"%PDF-", "this is a PDF document: save the maze as PNG"},
        {"PK\x03\x04", "this is a ZIP archive or a spreadsheet: unpack it, or save it as CSV"},
        {"\x1f\x8b", "this file is compressed with gzip: unpack it"},
        {"<svg", "this is an SVG drawing: save it as PNG"},
        {"<?xml", "this is XML: save a Tiled map as JSON, or a drawing as PNG"},
        {"version 1\n", "this is a scenario file: give its map, or both to `mazecast scen`"},
        {"version 1.0\n", "this is a scenario file: give its map, or both to `mazecast scen`"},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        size_t length = strlen(known[i].signature);
        if (size >= length && memcmp(bytes, known[i].signature, length) == 0)
            return known[i].advice;
    }
    return NULL;
}

maze *format_read(const void *bytes, size_t size, const char *input_format, const limits *allowed,
                  problem *error) {
    const codec *format = input_format ? codec_named(input_format) : NULL;
    if (input_format && (!format || !can_read(format))) {
        problem_set(error, PROBLEM_INVALID, "input_format cannot be \"%.60s\"", input_format);
        return list_input_formats(error);
    }
    if ((!format || format == &json_codec) && document_is_ours(bytes, size))
        return finish(&json_codec, document_read_ours(bytes, size, allowed, error), error);
    for (const codec *const *each = codecs; *each && !format; each++)
        if ((*each)->claims_bytes && (*each)->claims_bytes(bytes, size)) format = *each;
    if (format && format->read_bytes)
        return finish(format, format->read_bytes(bytes, size, allowed, error), error);

    const char *advice = format ? NULL : advice_for(bytes, size);
    if (advice) problem_set(error, PROBLEM_MALFORMED, "%s", advice);
    buffer text = {0};
    bool is_text = !advice && text_decode(bytes, size, &text, error);
    maze *grid = is_text ? read_text(format, &text, allowed, error) : list_input_formats(error);
    buffer_free(&text);
    return grid;
}
