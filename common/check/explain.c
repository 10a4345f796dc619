/* A mistake often has one cause that explains the whole log: other coordinates, other moves,
 * another algorithm. Each is tried, and named if the log then comes out right. */
#include "common/check/variants.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum { SWAPPED = 1, ONE_BASED = 2, UPSIDE_DOWN = 4 };

/* A log that has a bug too cannot come out right, but gets this much further than by chance. */
enum { CONVINCING_STEPS = 12 };

static spot converted(const maze *grid, spot at, unsigned habits) {
    if (habits & ONE_BASED) at = (spot){at.x - 1, at.y - 1};
    if (habits & SWAPPED) at = (spot){at.y, at.x};
    if (habits & UPSIDE_DOWN) at.y = (int32_t)grid->height - 1 - at.y;
    return at;
}

static finding judge_converted(trial *given, unsigned habits) {
    const maze *grid = given->grid;
    search_log log = *given->log;
    if (log.count && cell_at(grid, converted(grid, log.entries[0].at, habits)) != grid->start)
        return (finding){.mistake = MISTAKE_NOT_REACHED};
    log.entries = xmemdup(log.entries, log.count, sizeof *log.entries);
    log.path = xmemdup(log.path, log.path_length, sizeof *log.path);
    for (uint32_t i = 0; i < log.count; i++) {
        log.entries[i].at = converted(grid, log.entries[i].at, habits);
        log.entries[i].parent = converted(grid, log.entries[i].parent, habits);
    }
    for (uint32_t i = 0; i < log.path_length; i++)
        log.path[i] = converted(grid, log.path[i], habits);
    trial other = trial_of(grid, &log);
    judgement verdict = judge(&other);
    free(verdict.path.cells);
    trial_free(&other);
    free(log.entries);
    free(log.path);
    return verdict.found;
}

static void describe_habits(unsigned habits, buffer *hints) {
    static const char *const names[] = {"swapped (row, column)", "1-based", "upside down"};
    const char *joint = " The coordinates look ";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!(habits >> i & 1)) continue;
        buffer_printf(hints, "%s%s", joint, names[i]);
        joint = " and ";
    }
    buffer_add_text(hints, ": print x (the column) and then y (the row), from 0 at the top left.");
}

static bool explain_coordinates(trial *given, const finding *found, buffer *hints) {
    static const unsigned simplest_first[] = {1, 2, 4, 3, 5, 6, 7};
    uint64_t furthest = 2 * found->progress + CONVINCING_STEPS;
    unsigned likeliest = 0;
    bool right = false;
    for (size_t i = 0; i < COUNT_OF(simplest_first) && !right; i++) {
        finding other = judge_converted(given, simplest_first[i]);
        right = !other.mistake;
        if (!right && other.progress <= furthest) continue;
        furthest = other.progress;
        likeliest = simplest_first[i];
    }
    if (likeliest) describe_habits(likeliest, hints);
    if (right) buffer_add_text(hints, " Read that way, the search is right.");
    return likeliest;
}

static bool right_under(trial *given, rules by) {
    if (!follow_log(given, &by).found.mistake) return true;
    by.marks_on_push = true;
    by.reopens = false;
    return (by.kind == SEARCH_DFS || by.kind == SEARCH_ASTAR) &&
           !follow_log(given, &by).found.mistake;
}

static bool cuts_corners(trial *given, rules by) {
    for (by.corners = CORNERS_BRUSHED; by.corners <= CORNERS_IGNORED; by.corners++)
        if (right_under(given, by)) return true;
    return false;
}

static const char *misread_maze(trial *given, const rules *by) {
    const maze *grid = given->grid;
    rules moves = *by, flat = *by, cheap = *by;
    moves.moves = grid->moves == 8 ? 4 : 8;
    if (given->log->heuristic == HEURISTIC_FOR_MOVES)
        moves.heuristic = grid->moves == 8 ? HEURISTIC_MANHATTAN : HEURISTIC_OCTILE;
    flat.ignores_terrain = true;
    cheap.diagonal = 1;
    if (right_under(given, moves))
        return grid->moves == 8 ? "never moves diagonally; set moves to 4 if that is meant"
                                : "moves diagonally; set moves to 8 if that is meant";
    if (grid->has_costs && right_under(given, flat))
        return "ignores the terrain; a move costs what the cell that it enters costs";
    if (grid->moves == 8 && right_under(given, cheap))
        return "charges a diagonal move like a straight one; it costs 1.41421 times as much";
    return NULL;
}

static void explain_algorithm(trial *given, const rules *by, buffer *hints) {
    rules other = *by;
    for (other.heuristic = 0;
         uses_heuristic(by->kind) && !by->own_heuristic && other.heuristic <= HEURISTIC_ZERO;
         other.heuristic++) {
        bool fits_anything = by->kind == SEARCH_GREEDY && other.heuristic == HEURISTIC_ZERO;
        if (other.heuristic == by->heuristic || fits_anything || !right_under(given, other))
            continue;
        buffer_printf(hints, " The whole log fits the %s heuristic, rather than %s.",
                      heuristic_names[other.heuristic], heuristic_names[by->heuristic]);
        return;
    }
    other = *by;
    for (other.kind = 0; search_kind_names[other.kind]; other.kind++) {
        other.counts_moves = other.kind == SEARCH_BFS;
        if (other.kind == by->kind || !right_under(given, other)) continue;
        buffer_printf(hints, " The whole log fits %s, rather than %s.",
                      search_kind_names[other.kind], search_kind_names[by->kind]);
        return;
    }
}

static void explain_search(trial *given, judgement *verdict, buffer *hints) {
    mistake *what = &verdict->found.mistake;
    if (*what == MISTAKE_CUT_CORNER) return;
    if (*what != MISTAKE_GAVE_UP && given->grid->moves == 8 && cuts_corners(given, verdict->by)) {
        *what = MISTAKE_CUT_CORNER;
        buffer_add_text(hints, " The whole log fits a search that cuts corners; a diagonal move "
                               "needs both ways round the corner to be open.");
        return;
    }
    const char *misreading = misread_maze(given, &verdict->by);
    if (misreading)
        buffer_printf(hints, " The whole log fits a search that %s.", misreading);
    else if (*what == MISTAKE_OUT_OF_ORDER)
        explain_algorithm(given, &verdict->by, hints);
}

void explain_mistake(trial *given, judgement *verdict, buffer *hints) {
    mistake what = verdict->found.mistake;
    const rules *by = &verdict->by;
    bool about_h = what == MISTAKE_OVERESTIMATES || what == MISTAKE_INCONSISTENT;
    bool too_long = what == MISTAKE_PATH_TOO_LONG;
    if (!too_long && explain_coordinates(given, &verdict->found, hints)) return;
    if ((about_h || too_long) && by->kind == SEARCH_ASTAR && given->grid->moves == 8) {
        rules manhattan = *by;
        manhattan.heuristic = HEURISTIC_MANHATTAN;
        if (about_h ? h_follows_formula(given, &manhattan) : by->heuristic == HEURISTIC_MANHATTAN)
            buffer_add_text(hints, " Manhattan distance overestimates when diagonal moves are "
                                   "allowed; use octile.");
    }
    if (too_long && by->diagonal != M_SQRT2)
        buffer_printf(hints, " The search rounds a diagonal to %g; use the square root of 2.",
                      by->diagonal);
    if (too_long && given->log->has_entries && !hints->size)
        buffer_add_text(hints, " The cells were expanded in a right order, so look at how parents "
                               "are kept and followed back.");
    if (verdict->retraced.found.mistake && !about_h && what != MISTAKE_STOPPED_EARLY)
        explain_search(given, verdict, hints);
}
