/* A mistake often has one cause that explains the whole log: other coordinates, other moves,
 * another algorithm. Each is tried, and named if the log then comes out right. */
#include "common/check/variants.h"

#include "common/base/memory.h"
#include "common/formats/blocks.h"

#include <stdlib.h>

enum { MAX_CELLS_TO_DOUBLE = 1 << 20 };

/* Whether a log is wholly right on a maze in some convention, which it then gives. */
static bool is_right_on(const maze *grid, const search_log *log, convention *habit) {
    trial other = trial_of(grid, log);
    judgement verdict = judge(&other, AXES_AUTO);
    *habit = other.habit;
    free(verdict.path.cells);
    trial_free(&other);
    return !verdict.found.mistake;
}

static bool explain_coordinates(const trial *given, buffer *hints) {
    convention habit;
    if (!given->log->coordinates || !is_right_on(given->grid, given->log, &habit)) return false;
    buffer_printf(
        hints,
        " The whole log is right if its cells are %s; set coordinates to %s if that is meant.",
        convention_in_words(habit), axes_names[habit.axes]);
    return true;
}

/* A text file draws each thin wall as a square, so its cells are not the maze's. */
static bool explain_blocks(const trial *given, buffer *hints) {
    const maze *grid = given->grid;
    bool fits = (2 * (uint64_t)grid->width + 1) * (2 * grid->height + 1) <= MAX_CELLS_TO_DOUBLE;
    if (!fits || !maze_is_square(grid)) return false;
    bool is_corridor = grid->width == 1 || grid->height == 1;
    if (!grid->has_thin_walls && !(is_corridor && grid->open_count == grid->cell_count))
        return false;
    maze *doubled = maze_doubled(grid);
    convention habit;
    bool is_right = is_right_on(doubled, given->log, &habit);
    maze_release(doubled);
    if (is_right)
        buffer_add_text(hints, " The whole log is right for this maze as a text file draws it, "
                               "with a square for each wall; "
                               "give --blocks (blocks=true), or check against that file.");
    return is_right;
}

static bool explain_ends(const trial *given, buffer *hints) {
    const search_log *log = given->log;
    if (!log->has_source || !log->destination_count) return false;
    cell goal = cell_at(given, log->destinations[0]);
    if (cell_at(given, log->source) == given->grid->start && goal != NO_CELL &&
        goal_tree_has(&given->goals, goal))
        return false;
    buffer_printf(hints,
                  " The trace searches from (%d,%d) to (%d,%d), which are not this maze's ends; "
                  "set start and goal if that is meant.",
                  XY(log->source), XY(log->destinations[0]));
    return true;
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
    rules moves = *by, flat = *by, cheap = *by, summing = *by;
    moves.moves = grid->moves == 8 ? 4 : 8;
    if (given->log->heuristic == HEURISTIC_FOR_MOVES)
        moves.heuristic = grid->moves == 8 ? HEURISTIC_MANHATTAN : HEURISTIC_OCTILE;
    flat.ignores_terrain = true;
    cheap.diagonal = 1;
    summing.sums_h = true;
    if (maze_is_square(grid) && right_under(given, moves))
        return grid->moves == 8 ? "never moves diagonally; set moves to 4 if that is meant"
                                : "moves diagonally; set moves to 8 if that is meant";
    if (grid->has_costs && right_under(given, flat))
        return "ignores the terrain; a move costs what the cell that it enters costs";
    if (grid->moves == 8 && right_under(given, cheap))
        return "charges a diagonal move like a straight one; it costs 1.41421 times as much";
    if (by->kind == SEARCH_ASTAR && right_under(given, summing))
        return "adds h into g; keep g, the cost so far, apart from f = g + h";
    return NULL;
}

static void explain_algorithm(trial *given, const rules *by, buffer *hints) {
    rules other = *by;
    for (other.heuristic = 0;
         uses_heuristic(by->kind) && !by->own_heuristic && other.heuristic < HEURISTIC_FOR_MOVES;
         other.heuristic++) {
        bool fits_anything = by->kind == SEARCH_GREEDY && other.heuristic == HEURISTIC_ZERO;
        if (other.heuristic == by->heuristic || fits_anything ||
            !is_formula(given->grid, other.heuristic) || !right_under(given, other))
            continue;
        buffer_printf(hints, GUESS_OPENING "the %s heuristic, rather than %s.",
                      heuristic_names[other.heuristic], heuristic_names[by->heuristic]);
        return;
    }
    other = *by;
    for (other.kind = 0; search_kind_names[other.kind]; other.kind++) {
        other.counts_moves = other.kind == SEARCH_BFS;
        if (other.kind == by->kind || !right_under(given, other)) continue;
        buffer_printf(hints, GUESS_OPENING "%s, rather than %s.", search_kind_names[other.kind],
                      search_kind_names[by->kind]);
        return;
    }
}

static void explain_search(trial *given, judgement *verdict, buffer *hints) {
    mistake *what = &verdict->found.mistake;
    if (*what == MISTAKE_CUT_CORNER) return;
    rules hasty = verdict->by;
    hasty.keeps_first_way = true;
    if (minimises_cost(hasty.kind) && right_under(given, hasty)) {
        buffer_add_text(hints, GUESS_OPENING "a search that never lowers the cost of a "
                                             "waiting cell when a better way to it turns up.");
        return;
    }
    if (*what != MISTAKE_GAVE_UP && given->grid->moves == 8 && cuts_corners(given, verdict->by)) {
        *what = MISTAKE_CUT_CORNER;
        buffer_add_text(hints, GUESS_OPENING "a search that cuts corners; a diagonal move "
                                             "needs both ways round the corner to be open.");
        return;
    }
    const char *misreading = misread_maze(given, &verdict->by);
    if (misreading)
        buffer_printf(hints, GUESS_OPENING "a search that %s.", misreading);
    else if (*what == MISTAKE_OUT_OF_ORDER)
        explain_algorithm(given, &verdict->by, hints);
}

void explain_mistake(trial *given, judgement *verdict, buffer *hints) {
    mistake what = verdict->found.mistake;
    const rules *by = &verdict->by;
    bool about_h = what == MISTAKE_OVERESTIMATES || what == MISTAKE_INCONSISTENT;
    bool too_long = what == MISTAKE_PATH_TOO_LONG;
    if (explain_ends(given, hints) || explain_blocks(given, hints) ||
        explain_coordinates(given, hints))
        return;
    if (what == MISTAKE_WRONG_HEURISTIC) return;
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
    if (what == MISTAKE_INCONSISTENT)
        buffer_add_text(
            hints, " Use a consistent h, or open a cell again when a better way to it turns up.");
    if (too_long && given->log->has_entries && !hints->size)
        buffer_add_text(hints, " The cells were expanded in a right order, so look at how parents "
                               "are kept and followed back.");
    if (verdict->retraced.found.mistake && !about_h && what != MISTAKE_STOPPED_EARLY)
        explain_search(given, verdict, hints);
}
