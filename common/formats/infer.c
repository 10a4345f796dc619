/* Infers a legend from the evidence: the usual characters, the border, which symbols occur once,
 * and digits that can only be costs. Each step gives a meaning only to symbols that have none. */
#include "common/base/memory.h"
#include "common/formats/marks.h"
#include "common/formats/meanings.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const symbol_table *table;
    meanings *key;
    reading *in;
    unsigned given; /* bits by mark */
} inference;

enum { NONE = -1 };

static const char *const SURE_WALLS[] = {"#", "█",    "\xdb", "▓",    "■",
                                         "⬛", "wall", "Wall", "WALL", NULL};

/* From the most like a wall to the most like floor. Any other symbol stands at the ?. */
static const char WALL_TO_FLOOR[] = "%@XxW*H1=|w?+Oo0-_. ";

static const table_symbol *symbol_at(const inference *guess, size_t i) {
    return &guess->table->symbols[i];
}

static bool is_free(const inference *guess, size_t i) {
    return symbol_at(guess, i)->count && !guess->key->marks[i];
}

/* The symbol's one byte, or 0. */
static char byte_of(const inference *guess, size_t i) {
    const char *text = symbol_at(guess, i)->text;
    return text[1] ? 0 : text[0];
}

static bool is_among(const inference *guess, size_t i, const char *bytes) {
    return byte_of(guess, i) && strchr(bytes, toupper((unsigned char)byte_of(guess, i)));
}

static bool has(const inference *guess, mark kind) {
    for (size_t i = 0; i < guess->table->symbol_count; i++)
        if (symbol_at(guess, i)->count && guess->key->marks[i] == kind) return true;
    return false;
}

static bool lacks(const inference *guess, mark kind) {
    return !(guess->given >> kind & 1) && !has(guess, kind);
}

static void mark_all(inference *guess, const char *bytes, mark kind) {
    for (size_t i = 0; i < guess->table->symbol_count; i++)
        if (is_free(guess, i) && is_among(guess, i, bytes)) guess->key->marks[i] = kind;
}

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
    guess->key->is_pacman = guess->key->walls_are_certain = true;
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

/* A marker on dear ground, such as G5. */
static void take_priced_markers(inference *guess) {
    for (size_t i = 0; i < guess->table->symbol_count; i++) {
        const char *text = symbol_at(guess, i)->text;
        if (!isalpha((unsigned char)text[0]) || text[1] < '1' || text[1] > '9' || text[2]) continue;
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

/* A border of 0 is open ground more often than not. It is a wall round passages of 1, if those
 * are many and lie in lines, and it has at most two gaps. */
static bool is_wall_of_zeros(const inference *guess, size_t zero) {
    const symbol_table *table = guess->table;
    if (table->width < 5 || table->height < 5 ||
        symbol_at(guess, zero)->on_border + 2 < table_border_length(table))
        return false;
    uint32_t ones = 0, joined = 0, on_ring = 0, ring = 2 * (table->width + table->height - 6);
    for (size_t y = 1; y + 1 < table->height; y++) {
        for (size_t x = 1; x + 1 < table->width; x++) {
            const uint8_t *at = table->cells + y * table->width + x;
            if (*at == zero) continue;
            ones++;
            joined += (at[1] != zero) + (at[table->width] != zero);
            on_ring += x == 1 || y == 1 || x + 2 == table->width || y + 2 == table->height;
        }
    }
    const uint8_t *first = table->cells + table->width + 1;
    const uint8_t *last = table->cells + (size_t)(table->height - 1) * table->width - 2;
    bool has_corners = *first != zero && *first == *last &&
                       first[table->width - 3] == *(last - (table->width - 3));
    bool is_margin = on_ring + 2 >= ring && has_corners &&
                     symbol_at(guess, zero)->on_border == table_border_length(table);
    return !is_margin && joined + 1 >= ones &&
           (uint64_t)ones * 3 >= (uint64_t)(table->width - 2) * (table->height - 2) &&
           joined * 4 <= ones * 5;
}

static bool has_other_common(const inference *guess, size_t besides) {
    for (size_t i = 0; i < guess->table->symbol_count; i++)
        if (i != besides && symbol_at(guess, i)->count && is_common(guess, i)) return true;
    return false;
}

/* The common symbol most like a wall, or with `sign` -1 most like floor. */
static int find_likeliest(const inference *guess, int sign) {
    int best = NONE;
    for (size_t i = 0; i < guess->table->symbol_count; i++) {
        if (!is_free(guess, i) || !is_common(guess, i)) continue;
        int lead =
            best == NONE ? 1 : sign * ((int)rank_of(guess, (size_t)best) - (int)rank_of(guess, i));
        if (lead > 0 ||
            (!lead && symbol_at(guess, i)->count > symbol_at(guess, (size_t)best)->count))
            best = (int)i;
    }
    return best;
}

static int find_border_wall(const inference *guess) {
    uint64_t length = table_border_length(guess->table);
    if (guess->table->width < 3 || guess->table->height < 3) return NONE;
    for (size_t i = 0; i < guess->table->symbol_count; i++) {
        if (!is_free(guess, i) || symbol_at(guess, i)->on_border * UINT64_C(10) < length * 7)
            continue;
        if (byte_of(guess, i) == '0' && count_of(guess, "1"))
            return is_wall_of_zeros(guess, i) ? (int)i : NONE;
        bool is_against_space = count_of(guess, " ") * 5 > symbol_at(guess, i)->count;
        bool is_closed = symbol_at(guess, i)->on_border + 2 >= length && !has(guess, MARK_WALL) &&
                         has_other_common(guess, i);
        /* A usual sign of floor is a wall only where it alone closes spaces in. */
        if (is_among(guess, i, " ._"))
            return is_closed && is_against_space && find_likeliest(guess, 1) == (int)i ? (int)i
                                                                                       : NONE;
        bool is_nearly_closed = symbol_at(guess, i)->on_border * UINT64_C(8) >= length * 7;
        bool is_like_wall = rank_of(guess, i) < strcspn(WALL_TO_FLOOR, "+");
        return is_against_space || is_closed || (is_nearly_closed && is_like_wall) ? (int)i : NONE;
    }
    return NONE;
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
        mark_all(guess, "|+-=_", MARK_WALL);
    guess->key->walls_are_certain = has(guess, MARK_WALL);
}

static void infer_walls(inference *guess) {
    meanings *key = guess->key;
    int frame = find_border_wall(guess);
    bool is_only_frame = frame != NONE && symbol_at(guess, (size_t)frame)->count ==
                                              symbol_at(guess, (size_t)frame)->on_border;
    if (frame != NONE && !(key->walls_are_certain && !is_only_frame)) key->marks[frame] = MARK_WALL;
    if (key->walls_are_certain) return;
    guess->in->guessed |= GUESSED_WALLS;
    if (frame != NONE && !is_only_frame) return;
    int wall = find_likeliest(guess, 1), ground = find_likeliest(guess, -1);
    if (wall == NONE) return;
    bool is_alone = wall == ground && !has(guess, MARK_FLOOR);
    if (is_alone ? frame == NONE && byte_of(guess, (size_t)wall) == '1'
                 : !is_among(guess, (size_t)wall, " ."))
        key->marks[wall] = MARK_WALL;
}

static void infer_floor(inference *guess) {
    mark_all(guess, " .", MARK_FLOOR);
    int ground = find_likeliest(guess, -1);
    bool has_only_blanks = symbol_at(guess, BLANK)->count * 4 <
                               (ground == NONE ? 0 : symbol_at(guess, (size_t)ground)->count) &&
                           !count_of(guess, ".");
    if (ground == NONE ||
        (has(guess, MARK_FLOOR) && !has_only_blanks && byte_of(guess, (size_t)ground) != '0'))
        return;
    guess->key->marks[ground] = MARK_FLOOR;
    if (!(guess->given >> MARK_WALL & 1)) guess->in->guessed |= GUESSED_FLOOR;
}

/* Marks the first of `bytes` that occurs once; with NULL, any symbol that does. */
static bool mark_single(inference *guess, const char *bytes, mark kind) {
    for (const char *byte = bytes ? bytes : "?"; *byte && lacks(guess, kind); byte++) {
        for (size_t i = 0; i < guess->table->symbol_count; i++) {
            if (!is_free(guess, i) || symbol_at(guess, i)->count != 1 ||
                (bytes && !is_among(guess, i, (char[]){*byte, 0})))
                continue;
            guess->key->marks[i] = kind;
            guess->in->guessed |= kind == MARK_START ? GUESSED_START : GUESSED_GOALS;
            return true;
        }
    }
    return false;
}

static bool has_single(const inference *guess, const char *bytes) {
    for (size_t i = 0; i < guess->table->symbol_count; i++)
        if (is_free(guess, i) && symbol_at(guess, i)->count == 1 && is_among(guess, i, bytes))
            return true;
    return false;
}

static void infer_ends(inference *guess) {
    if (lacks(guess, MARK_START)) mark_all(guess, "S", MARK_START);
    /* With no other goal, D and A are departure and arrival. */
    if (has_single(guess, "A") && !has_single(guess, "BEG") && mark_single(guess, "D", MARK_START))
        mark_single(guess, "A", MARK_GOAL);
    if (lacks(guess, MARK_START)) mark_all(guess, "A", MARK_START);
    mark_single(guess, "PIDM@R12", MARK_START);
    /* Beside an exit, E is the entrance, and beside an end, B is the beginning. */
    if (has_single(guess, "XF")) mark_single(guess, "EB", MARK_START);
    if (has_single(guess, "E")) mark_single(guess, "B", MARK_START);
    if (!(guess->given >> MARK_GOAL & 1)) mark_all(guess, "BEG", MARK_GOAL);
    mark_single(guess, "FXTDZ$*329", MARK_GOAL);
    if (lacks(guess, MARK_GOAL)) {
        mark_all(guess, "F", MARK_GOAL);
        if (has(guess, MARK_GOAL)) guess->in->guessed |= GUESSED_GOALS;
    }
    if (has(guess, MARK_GOAL) && lacks(guess, MARK_LOOT)) {
        mark_all(guess, "C$", MARK_LOOT);
        if (has(guess, MARK_LOOT)) guess->in->guessed |= GUESSED_LOOT;
    }
    size_t singles = 0;
    for (size_t i = 0; i < guess->table->symbol_count; i++)
        singles += is_free(guess, i) && symbol_at(guess, i)->count == 1;
    bool is_unusual =
        (singles > 1 || !lacks(guess, MARK_GOAL)) && mark_single(guess, NULL, MARK_START);
    if (mark_single(guess, NULL, MARK_GOAL) || is_unusual)
        reading_note(guess->in, NULL,
                     "A symbol was taken for an end only because it occurs once; "
                     "start_chars and goal_chars name the ends");
}

/* What is left is floor, unless it is like a wall. */
static void settle_the_rest(inference *guess) {
    buffer unknown = {0}, walls = {0};
    for (size_t i = 0; i < guess->table->symbol_count; i++) {
        const table_symbol *symbol = symbol_at(guess, i);
        if (!is_free(guess, i)) continue;
        bool is_wall =
            !(guess->given >> MARK_WALL & 1) && symbol->count > 1 && is_among(guess, i, "X%@W");
        guess->key->marks[i] = is_wall ? MARK_WALL : MARK_FLOOR;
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
        if (!is_free(guess, i) || symbol->text[0] & 0x80 || !symbol->text[1]) continue;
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
    inference guess = {table, key, in, 0};
    if (!meanings_take_given(table, key, in)) return false;
    for (mark kind = MARK_FLOOR; in->used_legend && kind <= MARK_LOOT; kind++)
        guess.given |= (unsigned)(*in->options->legend.of[kind] != 0) << kind;
    if (as_pacman || looks_like_pacman(&guess)) return infer_pacman(&guess);

    bool walls_given = guess.given >> MARK_WALL & 1;
    key->walls_are_certain = walls_given;
    take_priced_markers(&guess);
    if (!walls_given) infer_sure_walls(&guess);
    infer_costs(&guess);
    if (!check_values(&guess)) return false;
    if (!walls_given && !key->has_costs) infer_walls(&guess);
    key->walls_are_certain |= guess.given >> MARK_FLOOR & 1;
    infer_floor(&guess);
    infer_ends(&guess);
    settle_the_rest(&guess);
    return true;
}
