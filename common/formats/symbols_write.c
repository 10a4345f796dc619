/* Writes a maze as a grid of symbols: plain text, CSV or a Pacman layout. */
#include "common/base/memory.h"
#include "common/base/symbol.h"
#include "common/formats/blocks.h"
#include "common/formats/border.h"
#include "common/formats/codec.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A square's value is its cost, plus one of these if it has a marker. */
enum { COSTS = MAX_TERRAIN + 1, LOOT = COSTS, GOAL = 2 * COSTS, START = 3 * COSTS };

typedef struct {
    char of[MARK_COUNT][BLOCK_TEXT_SIZE - 1]; /* an empty marker is not written */
    char separator;
    bool with_costs;
} alphabet;

/* The first symbol of each option that is given. In CSV that may be a number such as -1. */
static void take_given(alphabet *key, const legend_chars *given) {
    for (mark kind = MARK_FLOOR; kind <= MARK_LOOT; kind++) {
        const char *chars = given->of[kind];
        if (!*chars) continue;
        size_t size = symbol_size(chars, chars + strlen(chars));
        if (key->separator && *chars == '-' && isdigit((unsigned char)chars[1])) size++;
        snprintf(key->of[kind], sizeof key->of[kind], "%.*s", (int)size, chars);
    }
}

static bool check_alphabet(const alphabet *key, problem *error) {
    const char *wall = key->of[MARK_WALL];
    if (key->with_costs && *wall >= '1' && *wall <= '9')
        return problem_set(error, PROBLEM_INVALID,
                           "wall_chars cannot be %s, since this maze has costs from 1 to 9", wall);
    for (mark kind = MARK_FLOOR; kind <= MARK_LOOT; kind++) {
        if (kind != MARK_WALL && strcmp(key->of[kind], wall) == 0)
            return problem_set(error, PROBLEM_INVALID, "wall_chars and %s cannot both be \"%s\"",
                               legend_option_name(kind), wall);
        if (key->separator && strpbrk(key->of[kind], ",\""))
            return problem_set(error, PROBLEM_INVALID, "%s cannot be a comma or a quote in CSV",
                               legend_option_name(kind));
    }
    return true;
}

static void put_marker(const blocks *view, cell at, uint8_t marker) {
    uint8_t *square = view->squares + blocks_square(view, at);
    *square = *square % COSTS + marker;
}

static void put_markers(const blocks *view, const alphabet *key) {
    const maze *grid = view->grid;
    for (uint32_t i = 0; *key->of[MARK_LOOT] && i < grid->loot_count; i++)
        put_marker(view, grid->loot[i], LOOT);
    for (uint32_t i = 0; *key->of[MARK_GOAL] && i < grid->goal_count; i++)
        put_marker(view, grid->goals[i], GOAL);
    if (*key->of[MARK_START]) put_marker(view, grid->start, START);
}

/* A marker on dear ground has the cost after it, as in G5. */
static block_spelling spelling_of(const alphabet *key) {
    static const mark marks[] = {MARK_FLOOR, MARK_LOOT, MARK_GOAL, MARK_START};
    block_spelling spelling = {.separator = key->separator};
    for (size_t value = 0; value < COUNT_OF(marks) * COSTS; value++) {
        const char *symbol = key->of[value == BLOCKED ? MARK_WALL : marks[value / COSTS]];
        char price[2] = {key->with_costs && value % COSTS > 1 ? (char)('0' + value % COSTS) : 0};
        if (*price && strcmp(symbol, key->of[MARK_FLOOR]) == 0) symbol = "";
        snprintf(spelling.texts[value], BLOCK_TEXT_SIZE, "%.4s%s", symbol, price);
    }
    return spelling;
}

static void add_border(blocks *view) {
    size_t width = view->width + 2;
    uint8_t *squares = xcalloc(width, view->height + 2);
    for (size_t y = 0; y < view->height; y++)
        memcpy(squares + (y + 1) * width + 1, view->squares + y * view->width, view->width);
    free(view->squares);
    *view = (blocks){.width = view->width + 2, .height = view->height + 2, .squares = squares};
}

static bool write_symbols(const maze *grid, const export_options *options, alphabet key,
                          const limits *allowed, answer *out, problem *error) {
    blocks view;
    take_given(&key, &options->legend);
    if (!check_alphabet(&key, error) || !blocks_of(grid, allowed, &view, error)) return false;
    put_markers(&view, &key);
    if (format_adds_border(grid, options)) add_border(&view);
    block_spelling spelling = spelling_of(&key);
    answer_add_blocks(out, view, &spelling);
    return true;
}

bool write_txt(const maze *grid, const export_options *options, const limits *allowed, answer *out,
               problem *error) {
    alphabet key = {
        .of = {[MARK_WALL] = "#", [MARK_FLOOR] = " ", [MARK_START] = "A", [MARK_GOAL] = "B"}};
    /* Spaces at the edge would be trimmed away. */
    if (blocks_have_open_edge(grid)) *key.of[MARK_FLOOR] = '.';
    return write_symbols(grid, options, key, allowed, out, error);
}

bool write_lay(const maze *grid, const export_options *options, const limits *allowed, answer *out,
               problem *error) {
    alphabet key = {.of = {[MARK_WALL] = "%",
                           [MARK_FLOOR] = " ",
                           [MARK_START] = "P",
                           [MARK_GOAL] = ".",
                           [MARK_LOOT] = "o"}};
    return write_symbols(grid, options, key, allowed, out, error);
}

static bool ends_go_without_saying(const maze *grid) {
    return grid->start == maze_nearest_open(grid, 0, 0) && grid->goal_count == 1 &&
           *grid->goals == maze_nearest_open(grid, grid->width - 1, grid->height - 1) &&
           (grid->has_thin_walls ? grid->terrain[0] && grid->terrain[grid->cell_count - 1]
                                 : !border_has_two_doors(border_of(grid)));
}

/* Numbers alone where that loses nothing, since most programs read nothing else. */
bool write_grid(const maze *grid, const export_options *options, const limits *allowed, answer *out,
                problem *error) {
    const legend_chars *given = &options->legend;
    bool one_is_open =
        grid->has_costs || *given->of[MARK_WALL] == '0' || *given->of[MARK_FLOOR] == '1';
    alphabet key = {.separator = ',', .with_costs = grid->has_costs};
    *key.of[MARK_FLOOR] = one_is_open ? '1' : '0';
    *key.of[MARK_WALL] = one_is_open ? '0' : '1';
    if (grid->has_costs) memcpy(key.of[MARK_WALL], "-1", 2);
    if (*given->of[MARK_START] || *given->of[MARK_GOAL] || !ends_go_without_saying(grid)) {
        *key.of[MARK_START] = 'S';
        *key.of[MARK_GOAL] = 'G';
    }
    return write_symbols(grid, options, key, allowed, out, error);
}
