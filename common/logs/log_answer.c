#include "common/logs/log_answer.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

static bool has_any(const char *text, const char *const *phrases) {
    for (; *phrases; phrases++)
        if (strcasestr(text, *phrases)) return true;
    return false;
}

bool says_no_path(const char *text) {
    static const char *const phrases[] = {"no path",        "no_path",         "nopath",
                                          "no solution",    "no route",        "no way",
                                          "path not found", "unreachable",     "unsolvable",
                                          "not reach",      "n't reach",       "not be reach",
                                          "n't be reach",   "not find",        "n't find",
                                          "unable to find", "unable to reach", NULL};
    return has_any(text, phrases);
}

/* These could mean anything among the expansions, but not after them. */
static bool gives_up(const char *text, const parsed_line *line) {
    static const char *const phrases[] = {"fail",   "impossible", "not ",        "n't ",
                                          "unable", "path': []",  "path': None", NULL};
    if (line->keys & 1U << KEY_NEIGHBOUR) return false;
    if (says_no_path(text) || has_any(text, phrases)) return true;
    if (!line->cell_count && line->keys & 1U << KEY_NOTHING) return true;
    const char *value = strrchr(text, ':') ? strrchr(text, ':') + 1 : text;
    if (!line->cell_count && strcmp(value + (*value == ' '), "-1") == 0) return true;
    return strcasecmp(text, "false") == 0 || strcmp(text, "[]") == 0;
}

/* Reads from the line of the last expansion on, for a path as moves. Returns the line that says
 * that there is none, or 0. One that was also printed amid the search, such as "not the goal", says
 * nothing. */
static uint32_t read_last_words(search_log *log, char *text) {
    enum { LINES_BEFORE = 40 }; /* a few expansions and their remarks */
    parsed_line line = {0};
    log_doubts earlier = {0};
    uint32_t first = log->entries[0].line, last = log->entries[log->count - 1].line;
    uint32_t number = 0, moves_line = 0, final_line = 0, denial = 0;
    while (text) {
        const char *words = line_trim(strsep(&text, "\n"));
        if (++number < first || number + LINES_BEFORE < last || !*words) continue;
        final_line = number;
        line_parse(words, &line);
        line_form form = form_of(words, false, ITS_ONE_CELL);
        bool is_new = gives_up(words, &line) && doubts_add_form(&earlier, &form);
        if (number < last || denial) continue;
        bool goes_on = moves_line && moves_line + 1 == number;
        if (is_new) {
            denial = number;
        } else if (!line.cell_count && (goes_on || !moves_line) &&
                   log_read_moves(log, words, goes_on)) {
            if (!goes_on) log->answer_line = number;
            moves_line = number;
        }
    }
    free(line.cells);
    /* An empty list, printed item by item, leaves only its heading. */
    return !denial && log->path_heading_line == final_line ? final_line : denial;
}

/* The path may be worded as the expansions are. It then begins after `line`, at one of its ends. */
static void split_path_off(search_log *log, uint32_t line) {
    const log_entry *entries = log->entries;
    uint32_t first = log->count;
    while (first && entries[first - 1].line > line)
        first--;
    if (!first || first == log->count) return;
    spot end = entries[first].at;
    if (!same_spot(end, entries[0].at) && !same_spot(end, entries[first - 1].at)) return;
    for (uint32_t i = first; i < log->count; i++)
        log_add_to_path(log, entries[i].at);
    log->count = first;
}

void log_find_answer(search_log *log, char *text, wording_list *others, uint32_t path_mention) {
    uint32_t denial = text ? read_last_words(log, text) : 0;
    /* Beside a denial, a list with a label is the queue or the visited cells. */
    path_candidates allowed = !text ? ANNOUNCED_LIST : denial ? BARE_LIST : ANY_LIST;
    if (!log->has_path) wordings_take_path(others, log, path_mention, allowed);
    if (!log->has_path) log->answer_line = denial;
    log->has_path |= denial != 0;
    if (!log->has_path) split_path_off(log, path_mention);
    /* Two bare lists: the expansions, and then the path. */
    uint32_t first_line = log->entries[0].line;
    if (text && !log->has_path && log->entries[log->count - 1].line == first_line + 1)
        split_path_off(log, first_line);
}
