/* Which symbols are the start, the goals and loot. A letter means little alone: E ends a maze that
 * starts at S, and is the entrance of one with an X. So letters are taken in pairs where they can
 * be. */
#include "common/base/memory.h"
#include "common/formats/inference.h"

/* A start and its goal, the likeliest first. From ES to DF they are entrada and saída, entrata and
 * uscita, inicio and fin or meta, in and out, départ and arrivée, and début and fin. */
static const char PAIRS[][3] = {
    "SF", "SX", "ST", "SD", "PE", "PG", "IE", "ME", "BE", "BF", "EX", "EF", "MC", "RC",
    "XY", "AZ", "ES", "EU", "IF", "IM", "IO", "DA", "DF", "MB", "12", "23", "29", "34",
};

/* What a symbol is likelier to be when it has no partner, the likeliest first. */
static const char LONE_STARTS[] = "PIDM@R12", LONE_GOALS[] = "FXTZ$*D392";

enum { MOST_SINGLES = 3 };

/* The symbol of a letter that has this mark, or that is free to take it. */
static int find_end(const inference *guess, char letter, mark kind) {
    /* A finish may be a line, and there may be several ways out. */
    bool may_repeat = kind == MARK_GOAL && strchr("FS", letter);
    for (size_t i = 0; i < guess->table->symbol_count; i++) {
        if (!is_among(guess, i, (char[]){letter, 0})) continue;
        if (guess->key->marks[i] == kind || (lacks(guess, kind) && is_free(guess, i) &&
                                             (symbol_at(guess, i)->count == 1 || may_repeat)))
            return (int)i;
    }
    return NO_SYMBOL;
}

static void mark_end(inference *guess, int symbol, mark kind) {
    if (symbol == NO_SYMBOL || guess->key->marks[symbol]) return;
    guess->key->marks[symbol] = kind;
    guess->in->guessed |= kind == MARK_START ? GUESSED_START : GUESSED_GOALS;
}

static bool has_free(const inference *guess, const char *letters) {
    for (size_t i = 0; i < guess->table->symbol_count; i++)
        if (is_free(guess, i) && is_among(guess, i, letters)) return true;
    return false;
}

/* S or A, and every B, E and G. These count as known, not as guessed. Beside another goal, B and b
 * together are a door and its key. */
static void mark_usual(inference *guess) {
    if (lacks(guess, MARK_START)) mark_all(guess, "S", MARK_START);
    if (lacks(guess, MARK_START)) mark_all(guess, "A", MARK_START);
    if (is_given(guess, MARK_GOAL)) return;
    mark_all(guess, "EG", MARK_GOAL);
    bool is_door = table_find(guess->table, "B") && table_find(guess->table, "b");
    if (!(is_door && has(guess, MARK_GOAL))) mark_all(guess, "B", MARK_GOAL);
}

static bool mark_pair(inference *guess) {
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        int start = find_end(guess, PAIRS[i][0], MARK_START);
        int goal = find_end(guess, PAIRS[i][1], MARK_GOAL);
        if (start == NO_SYMBOL || goal == NO_SYMBOL) continue;
        mark_end(guess, start, MARK_START);
        mark_end(guess, goal, MARK_GOAL);
        return true;
    }
    return false;
}

static void mark_lone(inference *guess, const char *letters, mark kind) {
    for (; *letters; letters++)
        mark_end(guess, find_end(guess, *letters, kind), kind);
}

/* Of the symbols that occur once and have no meaning yet: their number, and the first two. */
static int find_singles(const inference *guess, int first[2]) {
    int count = 0;
    first[0] = first[1] = NO_SYMBOL;
    for (size_t i = 0; i < guess->table->symbol_count; i++)
        if (is_free(guess, i) && symbol_at(guess, i)->count == 1 && count++ < 2)
            first[count - 1] = (int)i;
    return count;
}

/* In the order of the file. Returns whether there was one. */
static bool mark_any_single(inference *guess) {
    int singles[2], count = find_singles(guess, singles), used = 0;
    if (lacks(guess, MARK_START) && (count == 2 || !lacks(guess, MARK_GOAL)))
        mark_end(guess, singles[used++], MARK_START);
    if (lacks(guess, MARK_GOAL)) mark_end(guess, singles[used++], MARK_GOAL);
    return count && used;
}

static size_t steps_from_top_left(const symbol_table *table, int symbol) {
    const uint8_t *found = memchr(table->cells, symbol, (size_t)table->width * table->height);
    size_t at = (size_t)(found - table->cells);
    return at % table->width + at / table->width;
}

/* Why the start may be the goal, or the goal the start; or NULL. */
static const char *doubt_of_roles(const inference *guess, int start, int goal) {
    const symbol_table *table = guess->table;
    if (start == NO_SYMBOL && goal == NO_SYMBOL) return NULL;
    if (start == NO_SYMBOL || goal == NO_SYMBOL) {
        int alone = GREATER(start, goal);
        bool is_early = steps_from_top_left(table, alone) + 1 < (table->width + table->height) / 2;
        if (is_early && is_among(guess, (size_t)alone, "E")) return "E may be the entrance";
        return is_among(guess, (size_t)alone, "SAPBEGFX") ? NULL : "Only one end is marked";
    }
    bool goal_is_first = steps_from_top_left(table, goal) * 2 < steps_from_top_left(table, start);
    if (is_among(guess, (size_t)goal, "E") &&
        is_among(guess, (size_t)start, goal_is_first ? "IS" : "I"))
        return "E may be the entrance";
    return goal_is_first && isdigit((unsigned char)byte_of(guess, (size_t)start))
               ? "A digit does not tell which end it is"
               : NULL;
}

static void note_other_roles(inference *guess, bool is_by_chance) {
    int start = first_marked(guess, MARK_START), goal = first_marked(guess, MARK_GOAL);
    const char *doubt = is_by_chance ? "A symbol was taken for an end only because it occurs once"
                                     : doubt_of_roles(guess, start, goal);
    if (!doubt) return;
    bool can_exchange = !is_given(guess, MARK_START) && !is_given(guess, MARK_GOAL) &&
                        (goal == NO_SYMBOL || symbol_at(guess, (size_t)goal)->count == 1);
    if (can_exchange)
        meanings_note_exchange(guess->table, guess->key, doubt, guess->in);
    else if (is_by_chance)
        reading_note(guess->in, NULL, "%s; start_chars and goal_chars name the ends", doubt);
}

/* Beside an exit, B is as often a bomb, and G gold or a ghost. */
static void note_doubtful_goals(inference *guess) {
    const table_symbol *ghosts = table_find(guess->table, "G");
    if (ghosts && ghosts->count > 1 && table_find(guess->table, "P") && !is_given(guess, MARK_GOAL))
        reading_note(guess->in, json_pack("{ss}", "goal_chars", "."),
                     "If this is Pacman, with G for ghosts and dots for food, give goal_chars=.");
    size_t kinds = 0;
    for (size_t i = 0; i < guess->table->symbol_count; i++)
        kinds += guess->key->marks[i] == MARK_GOAL && byte_of(guess, i);
    if (kinds > 1 && !is_given(guess, MARK_GOAL))
        reading_note(guess->in, NULL,
                     "Several letters were read as goals; if only one is, give goal_chars");
}

void infer_ends(inference *guess) {
    bool has_start = find_end(guess, 'S', MARK_START) != NO_SYMBOL ||
                     find_end(guess, 'A', MARK_START) != NO_SYMBOL || !lacks(guess, MARK_START);
    if ((has_start && has_free(guess, "BEG")) || !mark_pair(guess)) mark_usual(guess);
    /* Where many symbols occur once, they are things to find, and none stands out as an end. */
    int singles[2];
    bool are_few = find_singles(guess, singles) <= MOST_SINGLES;
    mark_lone(guess, are_few ? LONE_GOALS : "F", MARK_GOAL);
    mark_lone(guess, are_few ? LONE_STARTS : "P@", MARK_START);
    if (has(guess, MARK_GOAL) && lacks(guess, MARK_LOOT)) {
        mark_all(guess, "C$", MARK_LOOT);
        if (has(guess, MARK_LOOT)) guess->in->guessed |= GUESSED_LOOT;
    }
    note_other_roles(guess, are_few && mark_any_single(guess));
    note_doubtful_goals(guess);
}
