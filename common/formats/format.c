/* Reading: finds a file's format, and runs its reader. */
#include "common/formats/format.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/formats/codec.h"
#include "common/formats/document.h"
#include "common/formats/foreign.h"

#include <assert.h>
#include <string.h>

const codec *const codecs[] = {
    &json_codec, &tiled_codec, &png_codec,        &maz_codec,  &map_codec, &pyamaze_codec,
    &num_codec,  &hex_codec,   &micromouse_codec, &txt_codec,  &lay_codec, &grid_codec,
    &svg_codec,  &pdf_codec,   &graph_codec,      &mask_codec, NULL,
};
static_assert(COUNT_OF(codecs) <= FORMAT_NAMES_SIZE, "every name must fit");

static const option reading_rows[] = {
    {"input_format", OPTION_TEXT, .placeholder = "NAME", .traits = OPTION_READ_APART,
     .summary = "The file's format, where its content leaves a doubt"},
    {"invert", OPTION_SWITCH, offsetof(read_options, invert),
     .summary = "For a picture: light is wall, and dark is open"},
    {0},
};

static const read_options usual_reading = {0};
const option_table reading_options = {"Reading", reading_rows, &usual_reading, EVERY_TAKER};

void read_options_read(fields *query, read_options *options) {
    *options = usual_reading;
    fields_text(query, "input_format", &options->format);
    options_read(&reading_options, EVERY_TAKER, query, options);
    legend_read(query, &options->legend);
    const char *output = json_string_value(json_object_get(query->object, "format"));
    const codec *writer = output ? codec_named(output) : NULL;
    options->legend_may_be_output = writer && writer->takes & TAKES_LEGEND;
}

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

static const codec *choose(reading *in, const codec *format) {
    in->format = format->name;
    in->title = format->title;
    return format;
}

static json_t *wrapped_rows(json_t *document) {
    json_t *rows = json_object_get(document, "grid");
    if (!rows && json_object_get(document, "start")) rows = json_object_get(document, "maze");
    return json_is_array(rows) ? rows : NULL;
}

bool format_wraps_grid(json_t *document) {
    return wrapped_rows(document) != NULL;
}

/* As a literal, under a line for each other member, which may name an end. */
static maze *read_rows(json_t *document, reading *in) {
    json_t *rows = json_is_array(document) ? document : wrapped_rows(document), *value;
    buffer text = {0};
    const char *name;
    json_object_foreach(document, name, value) {
        if (json_array_size(value) != 2 || !json_is_integer(json_array_get(value, 0))) continue;
        buffer_printf(&text, "# %.20s ", name[strcspn(name, "\n")] ? "" : name);
        buffer_add_json(&text, json_incref(value));
        buffer_add_char(&text, '\n');
    }
    buffer_add_json(&text, json_incref(rows));
    maze *grid = choose(in, &grid_codec)->read_text(lines_of(buffer_text(&text), text.size), in);
    buffer_free(&text);
    return grid;
}

static maze *read_document(json_t *document, const codec *format, reading *in) {
    if (json_is_array(document) || format_wraps_grid(document)) return read_rows(document, in);
    if (!format || format == &json_codec)
        format = tiled_codec.claims_json(document) ? &tiled_codec : &json_codec;
    return choose(in, format)->read_json(document, in);
}

static bool opens_object(span line) {
    line = span_trimmed(line);
    if (*span_take_character(&line).at != '{') return false;
    line = span_trimmed(line);
    return !span_size(line) || strchr("\"'}", *line.at);
}

/* A JSON object, perhaps under a title; unlike the braces of C, its first string is a name. */
static const char *find_object(lines text) {
    lines object = text;
    if (!lines_skip_to(&object, opens_object) || object.number > SAMPLE_LINES) return NULL;
    const char *at = strchr(object.at, '{') + 1;
    at += strspn(at, " \t\n");
    if (*at != '"' && *at != '\'') return *at == '}' || !*at ? object.at : NULL;
    at += strcspn(at + 1, "\"'") + 1;
    return !*at || at[1 + strspn(at + 1, " \t\n")] == ':' ? object.at : NULL;
}

/* A title is blanked rather than cut, to keep the line numbers. */
static maze *read_json_text(buffer *text, const char *object, const codec *format, reading *in) {
    for (char *at = text->data; object && at < object; at++)
        if (*at != '\n') *at = ' ';
    text_make_utf8(text);
    json_t *document = text_parse_json(text->data, text->size, in->allowed, in->error);
    maze *grid = document ? read_document(document, format, in) : NULL;
    json_decref(document);
    return grid;
}

/* A grid of symbols is whatever resembles nothing else, or has its walls named. */
static const codec *guess_text_format(lines text, const read_options *options) {
    const legend_chars *given = &options->legend;
    bool has_symbols =
        !options->legend_may_be_output && (*given->of[MARK_WALL] || *given->of[MARK_FLOOR]);
    lines sample = text;
    span line;
    for (int i = 0; i < SAMPLE_LINES && lines_next_filled(&text, &line); i++)
        sample.end = text.at;
    const codec *best = &grid_codec;
    unsigned most = 0;
    for (const codec *const *each = codecs; *each; each++) {
        unsigned count = (*each)->resemblance ? (*each)->resemblance(sample) : 0;
        if (count <= most || (has_symbols && count < UNMISTAKABLE)) continue;
        best = *each;
        most = count;
    }
    return best;
}

/* Text copied from a chat or a program may still be in its fences or its long quotes. */
static void blank_fences(buffer *text) {
    static const char *const fences[] = {"```", "\"\"\"", "'''", "`"};
    lines rest = lines_of(buffer_text(text), text->size);
    bool is_open = false;
    for (span line; lines_next_filled(&rest, &line);) {
        const char *from = line.at, *to = line.at, *found = NULL;
        for (size_t i = 0; i < COUNT_OF(fences) && !found; i++)
            if ((found = memmem(line.at, span_size(line), fences[i], strlen(fences[i]))))
                to = found + strlen(fences[i]);
        if (!found) continue;
        bool is_assigned = memchr(line.at, '=', (size_t)(found - line.at));
        if (!is_open && !is_assigned && found != span_trimmed(line).at) continue;
        if (is_open) from = found;
        if (is_open || !is_assigned || *to == '\\') to = line.end;
        is_open = !is_open;
        /* A row that begins after the quotes belongs at the margin. */
        size_t kept = is_open ? (size_t)(line.end - to) : 0;
        char *blanks = text->data + (from - text->data);
        memmove(blanks, to, kept);
        memset(blanks + kept, ' ', (size_t)(line.end - from) - kept);
    }
}

/* Whether the text may be the rows of a small maze, run together. */
static bool may_be_joined(const buffer *text) {
    enum { SHORTEST = 16 };
    return text->size >= SHORTEST && !strpbrk(text->data, "\n[{");
}

static maze *read_text(buffer *decoded, const codec *format, reading *in) {
    bool is_json = text_opens_json_object(decoded->data, decoded->size);
    if (!is_json) blank_fences(decoded);
    lines text = lines_of(buffer_text(decoded), decoded->size), ahead = text;
    span first;
    if (!lines_next_filled(&ahead, &first)) {
        problem_set(in->error, PROBLEM_MALFORMED, "the file is empty");
        return list_input_formats(in->error);
    }
    const char *object = find_object(text);
    if (format ? !format->read_text : is_json || object)
        return read_json_text(decoded, object, format, in);
    if (may_be_joined(decoded)) {
        span_fail(span_end(first), in->error,
                  "the file is one line with no line end; curl -d drops line ends, so use "
                  "--data-binary, or end the line if the maze has one row");
        return NULL;
    }
    return choose(in, format ? format : guess_text_format(text, in->options))->read_text(text, in);
}

static maze *read_file(const void *bytes, size_t size, reading *in) {
    const char *name = in->options->format;
    const codec *format = name ? codec_named(name) : NULL;
    if (name && (!format || !can_read(format))) {
        problem_set(in->error, PROBLEM_INVALID, "input_format cannot be \"%.60s\"", name);
        return list_input_formats(in->error);
    }
    if ((!format || format == &json_codec) && format_is_own_json(bytes, size)) {
        choose(in, &json_codec);
        return document_read_ours(bytes, size, in);
    }
    const char *advice = foreign_advice(bytes, size);
    if (advice && (!format || format->read_bytes)) {
        problem_set(in->error, PROBLEM_MALFORMED, "%s", advice);
        return list_input_formats(in->error);
    }
    for (const codec *const *each = codecs; *each && !format; each++)
        if ((*each)->claims_bytes && (*each)->claims_bytes(bytes, size)) format = *each;
    if (format && format->read_bytes) return choose(in, format)->read_bytes(bytes, size, in);

    buffer text = {0};
    maze *grid = text_decode(bytes, size, &text, in->error) ? read_text(&text, format, in)
                                                            : list_input_formats(in->error);
    buffer_free(&text);
    return grid;
}

static bool check_options_applied(const reading *in) {
    const read_options *options = in->options;
    if (options->invert && !json_object_get(json_object_get(in->members, "swap"), "invert"))
        return problem_set(in->error, PROBLEM_INVALID,
                           "invert is for pictures; for text, give wall_chars");
    return in->used_legend || options->legend_may_be_output || !legend_is_given(&options->legend) ||
           problem_set(in->error, PROBLEM_INVALID,
                       "wall_chars and the like are for mazes drawn in characters; "
                       "input_format=txt reads a text as one");
}

/* A refusal says which reader spoke, since a wrong guess explains an odd message. */
static maze *finish(maze *grid, reading *in, read_outcome *outcome) {
    if (grid) {
        grid->start_assumed |= grid->start == NO_CELL;
        grid->goals_assumed |= grid->goal_count == 0;
        grid = keep_if(check_options_applied(in) && check_contents(grid, in->error) &&
                           maze_finish(grid, in->error),
                       grid);
    }
    if (grid && outcome) *outcome = (read_outcome){reading_report(in, grid), in->used_legend};
    if (!grid && in->title)
        problem_reword(in->error, "%s (read as %s%s)", in->error->detail, in->title,
                       buffer_text(&in->findings));
    reading_free(in);
    return grid;
}

maze *format_read_with(const void *bytes, size_t size, const read_options *options,
                       const limits *allowed, read_outcome *outcome, problem *error) {
    reading in = reading_begin(options, allowed, error);
    return finish(read_file(bytes, size, &in), &in, outcome);
}

maze *format_read(const void *bytes, size_t size, const char *input_format, const limits *allowed,
                  problem *error) {
    return format_read_with(bytes, size, &(read_options){.format = input_format}, allowed, NULL,
                            error);
}

maze *format_read_json(json_t *document, const read_options *options, const limits *allowed,
                       read_outcome *outcome, problem *error) {
    reading in = reading_begin(options, allowed, error);
    return finish(read_document(document, NULL, &in), &in, outcome);
}
