/* `generate` and `convert`: both write a maze in some format. */
#include "client/command/command.h"
#include "client/command/files.h"
#include "client/command/results.h"
#include "client/command/terminal.h"
#include "common/base/memory.h"
#include "common/formats/format.h"
#include "common/trace/posthoc.h"

#include <string.h>
#include <unistd.h>

static const struct {
    const char *ending, *format;
} endings[] = {
    {".trace.json", "posthoc"},
    {".graph.json", "graph"},
    {".json", "json"},
    {".txt", "txt"},
    {".map", "map"},
    {".png", "png"},
    {".svg", "svg"},
    {".tmj", "tiled"},
    {".csv", "grid"},
    {".lay", "lay"},
    {".num", "num"},
    {".maz", "maz"},
    {".pdf", "pdf"},
};

static const char *format_for_name(const char *path) {
    size_t length = strlen(path);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        size_t ending = strlen(endings[i].ending);
        if (length >= ending && strcasecmp(path + length - ending, endings[i].ending) == 0)
            return endings[i].format;
    }
    return NULL;
}

static bool is_of_squares(json_t *options) {
    const char *shape = json_string_value(json_object_get(options, "shape"));
    return !shape || tiling_named(shape) == &square_tiling;
}

/* Settles `format` in the query, if the user left it out. */
static bool choose_format(invocation *call, const char *path) {
    json_t *options = call->query.object;
    if (json_object_get(options, "format"))
        return !call->json || fields_fail(&call->query, "give --json or --format, not both");
    const char *format = "json";
    if (!call->json && !file_is_standard(path))
        format = format_for_name(path);
    else if (!call->json && isatty(STDOUT_FILENO))
        format = is_of_squares(options) ? "txt" : "json";
    if (format) return json_object_set_new(options, "format", json_string(format)) == 0;
    return fields_fail(&call->query,
                       "the name %.200s does not tell the format: give --format, or end it in "
                       ".json, .txt, .csv, .lay, .map, .num, .maz, .png, .svg, .pdf, .tmj or "
                       ".trace.json",
                       path);
}

static bool write_lane(invocation *call, const char *input, spec *request, answer *out) {
    uint32_t lane = 0;
    fields_get(&call->query, "format");
    fields_count(&call->query, "lane", 0, MAX_LANES - 1, &lane);
    if (!read_request(call, input, true, request)) return false;
    call->allowed.trace_cells = call->allowed.cells;
    trace *steps = trace_build(request, &call->allowed, &call->error);
    bool written = steps && posthoc_answer(steps, lane, out, &call->error);
    if (written) buffer_add_char(&out->text, '\n');
    trace_release(steps);
    return written;
}

/* A Tiled map needs its tileset beside it. One that is there may be the user's own art. */
static bool write_tileset(const char *map_path, tile_style style, problem *error) {
    const char *slash = strrchr(map_path, '/');
    char name[TILESET_NAME_SIZE];
    format_tileset_name(style, name);
    buffer path = {0}, image = {0};
    buffer_add(&path, map_path, slash ? (size_t)(slash - map_path) + 1 : 0);
    buffer_add_text(&path, name);
    format_draw_tileset(style, &image);
    bool exists = access(buffer_text(&path), F_OK) == 0 || file_write(path.data, &image, error);
    buffer_free(&path);
    buffer_free(&image);
    return exists;
}

/* What goes with a file, once it has been written. */
typedef struct {
    tile_style tiles; /* of size 0 if it needs none */
    buffer warnings;
} sequel;

static void print_warnings(buffer *warnings) {
    for (const char *line = buffer_text(warnings); *line; line += strcspn(line, "\n") + 1)
        fprintf(stderr, "warning: %.*s\n", (int)strcspn(line, "\n"), line);
}

static bool write_maze(invocation *call, const char *input, spec *request, sequel *after,
                       answer *out) {
    export_options options;
    export_options_read(&call->query, &options);
    if (!read_request(call, input, false, request)) return false;
    if (request->legend_used) options.legend = (legend_chars){0};
    print_reading(request->reading, stderr);
    maze *grid = build_maze(call, request);
    bool written = grid && format_answer(grid, &options, &call->allowed, out, &call->error);
    if (written) format_warn(grid, &options, &after->warnings);
    if (written && strcmp(options.format, "tiled") == 0)
        after->tiles = format_tile_style(grid, &options);
    maze_release(grid);
    return written;
}

static bool is_binary(const char *format) {
    return strcmp(format, "png") == 0 || strcmp(format, "pdf") == 0 || strcmp(format, "maz") == 0;
}

static exit_code export_maze(invocation *call, const char *input, const char *output) {
    if (!output) output = "-";
    if (!choose_format(call, output)) return EXIT_BAD_INPUT;
    const char *format = json_string_value(json_object_get(call->query.object, "format"));
    if (!format) format = ""; /* given twice, which is reported below */
    bool to_file = !file_is_standard(output);
    if (is_binary(format) && !to_file && isatty(STDOUT_FILENO))
        return refuse(call, "a %s file would garble the terminal: give -o FILE", format);

    spec request = {0};
    answer out = {0};
    sequel after = {0};
    bool made = strcmp(format, "posthoc") == 0 ? write_lane(call, input, &request, &out)
                                               : write_maze(call, input, &request, &after, &out);
    bool written =
        made && file_write_answer(output, &out, &call->error) &&
        (!after.tiles.size || !to_file || write_tileset(output, after.tiles, &call->error));
    if (written && fflush(stdout) == 0 && !ferror(stdout)) print_warnings(&after.warnings);
    buffer_free(&after.warnings);
    if (written && !input && !json_object_get(call->query.object, "seed"))
        fprintf(stderr, "seed %s\n", request.recipe.seed);
    answer_free(&out);
    spec_free(&request);
    return written ? EXIT_OK : made ? EXIT_UNAVAILABLE : EXIT_BAD_INPUT;
}

static exit_code generate(invocation *call) {
    return export_maze(call, NULL, call->output);
}

static exit_code convert(invocation *call) {
    if (call->operands[1] && call->output) return refuse(call, "give OUTPUT or -o, not both");
    return export_maze(call, call->operands[0], call->output ? call->output : call->operands[1]);
}

#define OUTPUT_HELP                                                                                \
    "Output:\n"                                                                                    \
    "  -o, --output FILE       standard output by default\n"                                       \
    "  --format NAME           json, txt, grid, lay, map, micromouse, num, maz, tiled, graph,\n"   \
    "                          png, svg, pdf or posthoc. By default the file's name tells;\n"      \
    "                          txt on a terminal; else json\n"                                     \
    "  --json                  the same as --format json\n"                                        \
    "  --solvers LIST, --lane N                   for posthoc: the search to export\n"

const command generate_command = {
    .name = "generate",
    .operands = "",
    .summary = "Make a maze from a recipe",
    .help = OUTPUT_HELP "\nA seed that was drawn at random is printed on standard error.\n",
    .tables = {&recipe_options, &end_options, &block_options, &writing_options, &legend_options},
    .examples = "  mazecast generate --generator wilson --width 30 --height 12\n"
                "  mazecast generate --seed 7 --rooms 3 --loot 10 -o level.tmj\n"
                "  mazecast generate --seed 7 | mazecast solve -\n",
    .run = generate,
    .takes_output = true,
};

const command convert_command = {
    .name = "convert",
    .operands = "FILE [OUTPUT]",
    .summary = "Write a maze file in another format",
    .help = OUTPUT_HELP,
    .tables = {&reading_options, &end_options, &block_options, &writing_options, &legend_options},
    .examples = "  mazecast convert maze.png maze.txt\n"
                "  mazecast convert maze.txt answer.svg --solution --paper letter\n"
                "  mazecast convert maze.maz --format micromouse\n",
    .run = convert,
    .min_operands = 1,
    .max_operands = 2,
    .takes_output = true,
};
