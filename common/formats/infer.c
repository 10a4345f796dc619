/* Infers a legend from the symbols alone: the usual characters, the border, how often each occurs,
 * and digits that can only be costs. grid.c then weighs it against its opposite. */
#include "common/base/memory.h"
#include "common/formats/inference.h"
#include "common/formats/marks.h"

#include <strings.h>

static const char *const SURE_WALLS[] = {"#", "█",    "\xdb", "▓",    "■",
                                         "⬛", "wall", "Wall", "WALL", NULL};

/* From the most like a wall to the most like floor. Any other symbol stands at the ?. */
static const char WALL_TO_FLOOR[] = "%@XxW*H1=|w?+Oo0-_. ";

static uint32_t count_of(const inference *guess, const char *text) {
    const table_symbol *symbol = table_find(guess->table, text);
    return symbol ? symbol->count : 0;
}

/* Dots are food where there is a Pacman, or where spaces are the floor. */
static bool looks_like_pacman(const inference *guess) {
    bool has_pacman = count_of(guess, "P") || count_of(guess, "p");
    bool has_food = count_of(guess, ".") && count_of(guess, " ");
    if (has_pacman && has_food && count_of(guess, "%") && !count_of(guess, "#")) return true;
    for (size_t i = 0; i < guess->table->symbol_count; i++)
        if (symbol_at(guess, i)->count && !is_among(guess, i, "% .POG0123456789")) return false;
    return count_of(guess, "%") && (has_pacman || count_of(guess, " "));
}

static bool infer_pacman(inference *guess) {
    guess->key->is_pacman = true;
    guess->key->habit = HABIT_IS_SURE;
    mark_all(guess, "%", MARK_WALL);
    mark_all(guess, "P", MARK_START);
    mark_all(guess, ".", MARK_GOAL);
    mark_all(guess, "O", MARK_LOOT);
    mark_all(guess, " G0123456789", MARK_FLOOR);
    if (!count_of(guess, " ") && count_of(guess, "G") == 1)
        reading_note(guess->in, json_pack("{ss ss}", "floor_chars", ".", "goal_chars", "G"),
                     "If G is the goal and no ghost, give floor_chars=. and goal_chars=G");
    for (size_t i = 0; i < guess->table->symbol_count; i++)
        if (is_free(guess, i))
            return span_fail(
                symbol_at(guess, i)->first, guess->in->error,
                "unexpected \"%s\"; %% is a wall, a space is floor, P the start, . food, o a "
                "capsule, G or a digit a ghost",
                symbol_at(guess, i)->text);
    return true;
}

static bool is_label(const char *text) {
    return isalpha((unsigned char)text[0]) && text[1] >= '1' && text[1] <= '9' && !text[2];
}

/* A marker on dear ground, such as G5. Among letters alone, C5 is only the fifth C. */
static void take_priced_markers(inference *guess) {
    bool has_digits = false;
    for (size_t i = 0; i < guess->table->symbol_count; i++)
        has_digits |= is_among(guess, i, "123456789");
    for (size_t i = 0; i < guess->table->symbol_count; i++) {
        const char *text = symbol_at(guess, i)->text;
        if (!is_label(text) || !(has_digits || mark_of_letter(*text))) continue;
        guess->key->costs[i] = (uint8_t)(text[1] - '0');
        guess->key->has_costs = true;
        if (!guess->key->marks[i]) guess->key->marks[i] = mark_of_letter(*text);
    }
}

/* Whether there are more kinds of digit, and more of them, than walls, floor and ends explain. */
static bool digits_are_costs(const inference *guess) {
    uint32_t kinds = 0, dear = 0, cells = guess->table->width * guess->table->height;
    bool is_walled = false, has_floor = false;
    for (size_t i = 0; i < guess->table->symbol_count; i++) {
        const table_symbol *symbol = symbol_at(guess, i);
        bool is_floor = is_free(guess, i) || guess->key->marks[i] == MARK_FLOOR;
        has_floor |= is_floor && symbol->count && is_among(guess, i, " ._0");
        if (!is_floor || !symbol->count || !is_among(guess, i, "123456789")) continue;
        is_walled |= symbol->on_border + 2 >= table_border_length(guess->table);
        if (symbol->count == symbol->on_border && symbol->count > 4 && is_walled) continue;
        kinds++;
        dear += byte_of(guess, i) == '1' ? 0 : symbol->count;
    }
    if (has(guess, MARK_WALL))
        return dear > (has_floor ? 2U : 0U) && !(has_floor && kinds == 1 && count_of(guess, "0"));
    if (!has_floor) return kinds > 2 || (kinds == 2 && !is_walled);
    return kinds >= 4 && dear * 4 >= cells;
}

static size_t rank_of(const inference *guess, size_t i) {
    const char *place = byte_of(guess, i) ? strchr(WALL_TO_FLOOR, byte_of(guess, i)) : NULL;
    return (size_t)((place ? place : strchr(WALL_TO_FLOOR, '?')) - WALL_TO_FLOOR);
}

/* A digit that is rare is an end, and a letter that is rare a marker. */
static bool is_common(const inference *guess, size_t i) {
    uint64_t count = symbol_at(guess, i)->count,
             cells = (uint64_t)guess->table->width * guess->table->height;
    bool has_bits = count_of(guess, "0") && count_of(guess, "1");
    if (is_among(guess, i, has_bits || count + 2 >= cells ? " .01" : " .") || count == cells)
        return true;
    return (count > 2 && count * 12 >= cells) || (count > 1 && is_among(guess, i, "X*%@W_-0"));
}

/* The common symbol most like a wall, or with `sign` -1 most like floor. */
static int find_likeliest(const inference *guess, int sign) {
    int best = NO_SYMBOL;
    for (size_t i = 0; i < guess->table->symbol_count; i++) {
        if (!is_free(guess, i) || !is_common(guess, i)) continue;
        int lead = best == NO_SYMBOL
                       ? 1
                       : sign * ((int)rank_of(guess, (size_t)best) - (int)rank_of(guess, i));
        if (lead > 0 ||
            (!lead && symbol_at(guess, i)->count > symbol_at(guess, (size_t)best)->count))
            best = (int)i;
    }
    return best;
}

/* A symbol that is nearly all of the border, and is like a wall or goes round something more like
 * floor. */
static int find_frame(const inference *guess) {
    uint64_t length = table_border_length(guess->table);
    if (guess->table->width < 3 || guess->table->height < 3) return NO_SYMBOL;
    for (size_t i = 0; i < guess->table->symbol_count; i++) {
        const table_symbol *symbol = symbol_at(guess, i);
        if (!is_free(guess, i) || symbol->on_border * UINT64_C(8) < length * 7) continue;
        bool is_like_wall = rank_of(guess, i) < strcspn(WALL_TO_FLOOR, "?");
        bool is_ground =
            !is_like_wall && (int)i == find_likeliest(guess, -1) && !has(guess, MARK_FLOOR);
        if (is_ground || (byte_of(guess, i) == '0' && count_of(guess, "1"))) return NO_SYMBOL;
        if (!is_among(guess, i, " ._")) return (int)i;
        /* A usual sign of floor is a wall only where it alone closes spaces in. */
        return symbol->on_border + 2 >= length && count_of(guess, " ") * 5 > symbol->count &&
                       !has(guess, MARK_WALL) && find_likeliest(guess, 1) == (int)i
                   ? (int)i
                   : NO_SYMBOL;
    }
    return NO_SYMBOL;
}

static void infer_sure_walls(inference *guess) {
    for (size_t i = 0; i < guess->table->symbol_count; i++) {
        const char *text = symbol_at(guess, i)->text;
        bool is_wall =
            strcmp(text, "-1") == 0 && symbol_at(guess, i)->count + !count_of(guess, "0") > 1;
        for (const char *const *sign = SURE_WALLS; *sign; sign++)
            is_wall |= strcmp(text, *sign) == 0;
        /* U+2500 to U+257F draw lines. */
        is_wall |= text[0] == '\xe2' && (text[1] == '\x94' || text[1] == '\x95');
        if (is_wall && is_free(guess, i)) guess->key->marks[i] = MARK_WALL;
    }
    if (count_of(guess, "|") && count_of(guess, " ") + count_of(guess, "."))
        mark_all(guess, "|+-=_/\\", MARK_WALL);
    guess->walls_are_certain = has(guess, MARK_WALL);
}

static void infer_walls(inference *guess) {
    meanings *key = guess->key;
    int frame = find_frame(guess);
    bool is_only_frame = frame != NO_SYMBOL && symbol_at(guess, (size_t)frame)->count ==
                                                   symbol_at(guess, (size_t)frame)->on_border;
    if (frame != NO_SYMBOL && !(guess->walls_are_certain && !is_only_frame))
        key->marks[frame] = MARK_WALL;
    if (guess->walls_are_certain) return;
    guess->in->guessed |= GUESSED_WALLS;
    if (frame != NO_SYMBOL && !is_only_frame) return;
    int wall = find_likeliest(guess, 1), ground = find_likeliest(guess, -1);
    if (wall == NO_SYMBOL) return;
    bool is_alone = wall == ground && !has(guess, MARK_FLOOR);
    if (is_alone ? frame == NO_SYMBOL && byte_of(guess, (size_t)wall) == '1'
                 : !is_among(guess, (size_t)wall, " ."))
        key->marks[wall] = MARK_WALL;
}

static void infer_floor(inference *guess) {
    mark_all(guess, " .", MARK_FLOOR);
    int ground = find_likeliest(guess, -1);
    bool has_only_blanks =
        symbol_at(guess, BLANK)->count * 4 <
            (ground == NO_SYMBOL ? 0 : symbol_at(guess, (size_t)ground)->count) &&
        !count_of(guess, ".");
    if (ground == NO_SYMBOL ||
        (has(guess, MARK_FLOOR) && !has_only_blanks && byte_of(guess, (size_t)ground) != '0'))
        return;
    guess->key->marks[ground] = MARK_FLOOR;
    if (!is_given(guess, MARK_WALL)) guess->in->guessed |= GUESSED_FLOOR;
}

/* Most people write 1 for a wall, and nearly all write X for one and O for floor. */
static double strength_of_habit(const inference *guess) {
    if (guess->walls_are_certain || guess->key->has_costs) return HABIT_IS_SURE;
    double strength = 0;
    for (size_t i = 0; i < guess->table->symbol_count; i++) {
        mark kind = symbol_at(guess, i)->count ? guess->key->marks[i] : MARK_UNKNOWN;
        if (kind == MARK_FLOOR && is_among(guess, i, " .")) return HABIT_IS_SURE;
        if (kind == MARK_WALL && is_among(guess, i, "%@XW*1"))
            strength += byte_of(guess, i) == '1' ? 1 : 2;
        if (kind == MARK_FLOOR && is_among(guess, i, "O0-_"))
            strength += byte_of(guess, i) == '0' ? 1 : 2;
    }
    return strength;
}

/* What is left is floor, unless it is like a wall. */
static void settle_the_rest(inference *guess) {
    buffer unknown = {0}, walls = {0};
    for (size_t i = 0; i < guess->table->symbol_count; i++) {
        const table_symbol *symbol = symbol_at(guess, i);
        if (!is_free(guess, i)) continue;
        bool is_wall =
            !is_given(guess, MARK_WALL) && symbol->count > 1 && is_among(guess, i, "X%@W");
        guess->key->marks[i] = is_wall ? MARK_WALL : MARK_FLOOR;
        guess->key->is_leftover[i] = !is_wall && !is_common(guess, i);
        buffer *listed = is_wall ? &walls : &unknown;
        buffer_printf(listed, "%s%s", listed->size ? " " : "", symbol->text);
    }
    if (unknown.size)
        reading_note(
            guess->in, NULL,
            "Read as floor for want of a meaning: %.100s. If any is a wall, give wall_chars",
            buffer_text(&unknown));
    if (walls.size)
        reading_note(guess->in, NULL,
                     "Also read as walls: %.100s. If any is open, give floor_chars",
                     buffer_text(&walls));
    buffer_free(&unknown);
    buffer_free(&walls);
}

/* A word or a large number is a fault, unless it fills much of the grid or is a marker. */
static bool check_values(const inference *guess) {
    for (size_t i = 0; i < guess->table->symbol_count; i++) {
        const table_symbol *symbol = symbol_at(guess, i);
        if (!is_free(guess, i) || symbol->text[0] & 0x80 || !symbol->text[1] ||
            is_label(symbol->text))
            continue;
        bool is_whole = !symbol->text[strspn(symbol->text, "-0123456789")];
        bool is_missing = strcasecmp(symbol->text, "nan") == 0 || strchr(symbol->text, '.');
        if (is_missing || guess->key->has_costs ||
            !(is_common(guess, i) || (is_whole && guess->table->symbol_count <= 6)))
            return span_fail(
                symbol->first, guess->in->error,
                "unexpected \"%s\"; a cell is a character or a cost from 1 to 9, unless "
                "wall_chars or floor_chars names it",
                symbol->text);
    }
    return true;
}

static void infer_costs(inference *guess) {
    meanings *key = guess->key;
    key->has_costs |= digits_are_costs(guess);
    if (!key->has_costs) return;
    guess->in->guessed |= GUESSED_COSTS;
    mark_all(guess, "123456789", MARK_FLOOR);
    for (size_t i = 0; i < guess->table->symbol_count; i++)
        if (key->marks[i] == MARK_FLOOR && is_among(guess, i, "123456789"))
            key->costs[i] = (uint8_t)(byte_of(guess, i) - '0');
    if (!count_of(guess, "0") || !lacks(guess, MARK_WALL)) return;
    mark_all(guess, "0", MARK_WALL);
    if (has(guess, MARK_WALL))
        reading_note(guess->in, json_pack("{ss}", "floor_chars", "0"),
                     "Among costs, 0 was read as a wall; if it is open, give floor_chars=0");
}

bool meanings_infer(const symbol_table *table, bool as_pacman, meanings *key, reading *in) {
    *key = (meanings){0};
    memset(key->costs, 1, sizeof key->costs);
    inference guess = {.table = table, .key = key, .in = in};
    if (!meanings_take_given(table, key, in)) return false;
    for (mark kind = MARK_FLOOR; in->used_legend && kind <= MARK_LOOT; kind++)
        guess.given |= (unsigned)(*in->options->legend.of[kind] != 0) << kind;
    if (as_pacman || looks_like_pacman(&guess)) return infer_pacman(&guess);

    bool walls_given = is_given(&guess, MARK_WALL);
    guess.walls_are_certain = walls_given;
    take_priced_markers(&guess);
    if (!walls_given) infer_sure_walls(&guess);
    infer_costs(&guess);
    if (!check_values(&guess)) return false;
    if (!walls_given && !key->has_costs) infer_walls(&guess);
    guess.walls_are_certain |= is_given(&guess, MARK_FLOOR);
    infer_floor(&guess);
    key->habit = strength_of_habit(&guess);
    infer_ends(&guess);
    settle_the_rest(&guess);
    return true;
}
