/* Writing: the options, and what each format does to a maze. */
#include "common/base/memory.h"
#include "common/formats/blocks.h"
#include "common/formats/codec.h"

#include <assert.h>

static bool can_write(const codec *format) {
    return format->write || format->stream;
}

void format_output_names(const char *names[FORMAT_NAMES_SIZE]) {
    for (const codec *const *each = codecs; *each; each++)
        if (can_write(*each)) *names++ = (*each)->name;
    *names = NULL;
}

#define AT(member) offsetof(export_options, member)

static const char *const paper_names[] = {[PAPER_A4] = "a4", [PAPER_LETTER] = "letter", NULL};

static const option writing_rows[] = {
    {"stats", OPTION_SWITCH, AT(stats), .takers = TAKES_STATS,
     .summary = "Adds the maze's statistics to JSON"},
    {"solution", OPTION_SWITCH, AT(solution), .takers = TAKES_SOLUTION,
     .summary = "Draws the best path in a picture"},
    {"scale", OPTION_COUNT, AT(scale), 1, 256, .takers = TAKES_SCALE,
     .summary = "For png: pixels to a square"},
    {"paper", OPTION_CHOICE, AT(paper), .choices = paper_names, .takers = TAKES_PAPER,
     .summary = "For svg and pdf"},
    {"wall_thickness", OPTION_NUMBER, AT(wall_thickness), 0.01, 20, .placeholder = "MM",
     .takers = TAKES_PAPER, .summary = "For svg and pdf, in millimetres"},
    {"tile_size", OPTION_COUNT, AT(tile_size), MIN_TILE_SIZE, MAX_TILE_SIZE,
     .placeholder = "PIXELS", .takers = TAKES_TILE_SIZE,
     .summary = "For tiled: a tile's side; 16 by default"},
    {0},
};

static const export_options usual_writing = {0};
const option_table writing_options = {"Writing", writing_rows, &usual_writing, EVERY_TAKER};

void export_options_read(fields *query, export_options *options) {
    const char *names[FORMAT_NAMES_SIZE];
    format_output_names(names);
    int chosen = 0;
    fields_choice(query, "format", names, &chosen);
    const codec *format = codec_named(names[chosen]);
    *options = (export_options){
        .format = format->name, .media_type = format->media_type, .extension = format->extension};
    options_read(&writing_options, format->takes, query, options);
    if (format->takes & TAKES_LEGEND) legend_read(query, &options->legend);
}

static bool holds_shape(const codec *format, const tiling *shape) {
    unsigned number = 0;
    while (tilings[number] != shape)
        number++;
    return number == SHAPE_SQUARE || format->other_shapes >> number & 1;
}

static bool refuse_shape(const codec *format, const tiling *shape, problem *error) {
    problem_set(error, PROBLEM_INVALID, "%s holds only squares%s, and this maze's shape is %s",
                format->name, format->other_shapes ? " and hexagons" : "", shape->name);
    const char *before = "; it can be written as ";
    for (const codec *const *each = codecs; *each; each++) {
        if (!holds_shape(*each, shape)) continue;
        problem_reword(error, "%s%s%s", error->detail, before, (*each)->name);
        before = ", ";
    }
    return false;
}

bool format_answer(const maze *grid, const export_options *options, const limits *allowed,
                   answer *out, problem *error) {
    const codec *format = codec_named(options->format);
    assert(format && can_write(format));
    if (!holds_shape(format, grid->shape)) return refuse_shape(format, grid->shape, error);
    if (format->side && (grid->width != format->side || grid->height != format->side))
        return problem_set(error, PROBLEM_INVALID,
                           "%s holds only %ux%u cells, and this maze is %ux%u; num holds any size",
                           format->name, format->side, format->side, grid->width, grid->height);
    return format->stream ? format->stream(grid, options, allowed, out, error)
                          : format->write(grid, options, allowed, &out->text, error);
}

bool format_write(const maze *grid, const export_options *options, const limits *allowed,
                  buffer *out, problem *error) {
    answer whole = {0};
    bool written = format_answer(grid, options, allowed, &whole, error);
    if (written) answer_take(&whole, out);
    answer_free(&whole);
    return written;
}

static void release_maze(void *grid) {
    maze_release(grid);
}

void answer_add_parts(answer *out, const maze *grid, uint64_t count,
                      void (*write)(void *grid, uint64_t index, buffer *out)) {
    answer_add_list(
        out, (item_list){count, write, maze_retain((maze *)grid), release_maze, maze_bytes(grid)});
}

bool format_doubles(const maze *grid, const export_options *options) {
    const codec *format = codec_named(options->format);
    return format->doubles && grid->has_thin_walls &&
           (format != &png_codec || maze_is_square(grid)) &&
           !(format == &map_codec && map_holds_walls(grid));
}

bool format_adds_border(const maze *grid, const export_options *options) {
    return codec_named(options->format) == &lay_codec && blocks_have_open_edge(grid);
}

/* In the order of the DROPS bits. */
static const struct {
    const char *name, *words;
} losses[] = {
    {"costs", "drops the costs"},
    {"moves", "drops the diagonal moves"},
    {"rooms", "drops the rooms"},
    {"loot", "drops the loot"},
    {"ends", "drops the start and goals"},
    {"blocked", "writes a blocked cell as one that is walled in"},
    {"mask", "writes the cells outside the mask as blocked ones"},
};

static unsigned features_of(const maze *grid) {
    return (grid->has_costs ? DROPS_COSTS : 0U) | (grid->moves == 8 ? DROPS_MOVES : 0U) |
           (grid->room_count ? DROPS_ROOMS : 0U) | (grid->loot_count ? DROPS_LOOT : 0U) |
           (grid->start_assumed && grid->goals_assumed ? 0U : DROPS_ENDS) |
           (grid->open_count < grid->cell_count ? DROPS_BLOCKED : 0U) |
           (grid->is_masked ? DROPS_MASK : 0U);
}

void format_warn(const maze *grid, const export_options *options, buffer *out) {
    const codec *format = codec_named(options->format);
    unsigned lost = format->drops & features_of(grid);
    if (*options->legend.of[MARK_LOOT]) lost &= ~(unsigned)DROPS_LOOT;
    if (format_doubles(grid, options) && !maze_is_square(grid))
        buffer_printf(out, "%s doubles the maze, since each wall becomes a tile\n", format->name);
    else if (format_doubles(grid, options))
        buffer_printf(out,
                      "%s doubles the maze to %ux%u squares, so that cell x,y is square 2x+1,2y+1; "
                      "blocks=true gives the same maze elsewhere\n",
                      format->name, 2 * grid->width + 1, 2 * grid->height + 1);
    if (format_adds_border(grid, options))
        buffer_printf(out, "%s adds a wall all round, so that cell x,y is square x+1,y+1\n",
                      format->name);
    for (size_t i = 0; i < COUNT_OF(losses); i++)
        if (lost >> i & 1) buffer_printf(out, "%s %s\n", format->name, losses[i].words);
}

static json_t *describe(const codec *format) {
    json_t *drops = json_array(), *options = json_array(), *shapes = json_array();
    for (const tiling *const *shape = tilings; *shape; shape++)
        if (holds_shape(format, *shape)) json_array_append_new(shapes, json_string((*shape)->name));
    for (size_t i = 0; i < COUNT_OF(losses); i++)
        if (format->drops >> i & 1) json_array_append_new(drops, json_string(losses[i].name));
    for (const option *row = writing_rows; row->name; row++)
        if (option_is_taken(row, format->takes))
            json_array_append_new(options, json_string(row->name));
    for (const option *row = legend_options.rows; row->name; row++)
        if (format->takes & TAKES_LEGEND) json_array_append_new(options, json_string(row->name));
    json_t *size = format->side ? json_pack("[ii]", (int)format->side, (int)format->side) : NULL;
    return json_pack("{ss ss ss sb so so so so*}", "name", format->name, "title", format->title,
                     "extension", format->extension, "doubles", format->doubles, "drops", drops,
                     "shapes", shapes, "options", options, "size", size);
}

json_t *format_catalogue(void) {
    json_t *listed = json_array();
    for (const codec *const *each = codecs; *each; each++)
        if (can_write(*each)) json_array_append_new(listed, describe(*each));
    return listed;
}
