#include "common/logs/wordings.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

wording *wording_for(wording_list *list, const char *lead, bool is_list) {
    for (uint32_t i = 0; i < list->count; i++)
        if (list->all[i].is_list == is_list && strcmp(list->all[i].lead, lead) == 0)
            return &list->all[i];
    if (list->count == MAX_WORDINGS) return NULL;
    GROW(list->all, list->capacity, list->count + 1);
    wording *added = &list->all[list->count++];
    *added = (wording){.is_list = is_list};
    memcpy(added->lead, lead, strlen(lead) + 1);
    return added;
}

void wording_add(wording *kind, log_entry entry) {
    GROW(kind->entries, kind->capacity, kind->count + 1);
    kind->entries[kind->count++] = entry;
}

static bool is_bare(const wording *kind) {
    return !*kind->lead || strcmp(kind->lead, AN_OBJECT) == 0 ||
           strcmp(kind->lead, LOOSE_NUMBERS) == 0;
}

/* A list that is printed again and again is a dump of the queue or of the visited cells, and a cell
 * that is printed once may be anything. */
static int likelihood(const wording *kind) {
    line_key key = key_of(kind->lead);
    bool says_taken = key == KEY_TAKEN || key == KEY_EXPANDED, repeats = kind->lines > 1;
    if (!kind->count) return 0;
    if (strcmp(kind->lead, CHOSEN_FORM) == 0) return 9;
    if (strcmp(kind->lead, A_RESULT) == 0) return -1;
    if (kind->is_list && repeats) return says_taken || is_bare(kind) ? 2 : -1;
    if (kind->is_list) return says_taken ? 5 : 2;
    if (kind->is_title && !repeats && !says_taken) return 0;
    if (!repeats && strcmp(kind->lead, LOOSE_NUMBERS) == 0) return 5; /* perhaps the maze's size */
    return (says_taken || is_bare(kind) ? 6 : 1) + 2 * repeats;
}

static void move_entries(wording *kind, search_log *log) {
    log->is_guess = likelihood(kind) < 6;
    log->entries = kind->entries;
    log->count = kind->count;
    log->capacity = kind->capacity;
    log->has_entries = kind->count;
    log->names_rows = kind->names_rows;
    log->names_axes |= kind->names_axes;
    if (*kind->unknown_key) log_add_unknown_key(log, kind->unknown_key);
    kind->entries = NULL;
    kind->count = kind->lines = 0;
}

bool wordings_settle(wording_list *list, search_log *log, problem *error) {
    wording *best = NULL;
    for (uint32_t i = 0; i < list->count; i++) {
        wording *kind = &list->all[i];
        bool matters = kind->count || (!log->has_path && kind->damage.kind);
        if (matters && likelihood(kind) > (best ? likelihood(best) : -1)) best = kind;
    }
    bool is_whole = !best || !best->damage.kind;
    if (!is_whole) *error = best->damage;
    if (best) move_entries(best, log);
    return is_whole;
}

static bool opens_at_start(const wording *kind, const search_log *log) {
    return kind->count && same_spot(kind->entries[0].at, log->entries[0].at);
}

void wordings_take_path(wording_list *list, search_log *log, uint32_t path_mention,
                        path_candidates allowed) {
    for (wording *kind = list->all; kind < list->all + list->count; kind++) {
        line_key key = key_of(kind->lead);
        bool is_announced = path_mention && kind->first_line == path_mention + 1;
        bool is_one_list = kind->is_list
                               ? kind->lines == 1
                               : kind->lines > 1 && (is_announced || opens_at_start(kind, log));
        bool is_allowed = is_announced || allowed >= (*kind->lead ? ANY_LIST : BARE_LIST);
        if (!is_one_list || !is_allowed || key == KEY_EXPANDED || key == KEY_TAKEN ||
            kind->first_line < log->entries[log->count - 1].line)
            continue;
        for (uint32_t i = 0; i < kind->count; i++)
            log_add_to_path(log, kind->entries[i].at);
        kind->lines = 0;
        if (!is_announced) log->answer_line = kind->first_line;
        return;
    }
}

void wordings_finish(wording_list *list, search_log *log) {
    for (uint32_t i = 0; i < list->count; i++) {
        log_skip_lines(log, list->all[i].first_line, list->all[i].lines);
        free(list->all[i].entries);
    }
    free(list->all);
}
