/* What a verdict says beside right or wrong: what was assumed, and what was not judged. */
#include "common/check/variants.h"

static void add_note(json_t *notes, json_t *text) {
    json_array_append_new(notes, text);
}

/* What had to be assumed for the search to be right. */
static void note_search(const trial *given, const judgement *verdict, json_t *notes) {
    const rules *by = &verdict->by;
    if (verdict->retraced.repeats)
        add_note(notes, json_sprintf("Entries for a cell that was already expanded: %u. That is "
                                     "legal, but may be wasted work.",
                                     verdict->retraced.repeats));
    if (by->allows_inconsistency)
        add_note(notes,
                 json_string(
                     "The logged h is admissible but inconsistent. The search found the best path, "
                     "which A* is then sure to do only if it re-opens cells."));
    if (by->cuts_h) add_note(notes, json_string("h is cut to a whole number."));
    if (by->own_heuristic)
        add_note(notes, json_sprintf("The logged h is not the %s distance, so the order was judged "
                                     "by the logged values.",
                                     heuristic_names[by->heuristic]));
    else if (by->heuristic != settled_heuristic(given->log->heuristic, given->grid))
        add_note(notes,
                 json_sprintf("The order fits the %s heuristic.", heuristic_names[by->heuristic]));
    if (by->kind == SEARCH_ASTAR && by->heuristic == HEURISTIC_MANHATTAN &&
        given->grid->moves == 8 && !by->own_heuristic)
        add_note(notes, json_string("Manhattan distance overestimates when diagonal moves are "
                                    "allowed, so this search can miss the best path."));
    if (by->diagonal != M_SQRT2)
        add_note(notes, json_sprintf("A diagonal is rounded to %g, which can lose the best path on "
                                     "long routes.",
                                     by->diagonal));
}

static void note_unknown_keys(json_t *keys, json_t *notes) {
    buffer names = {0};
    const char *key;
    json_t *value;
    json_object_foreach(keys, key, value) {
        buffer_printf(&names, "%s\"%s\"", names.size ? ", " : "", key);
    }
    add_note(notes, json_sprintf("Keys of expansions that were not read: %s. Those read are at, g, "
                                 "h and parent.",
                                 buffer_text(&names)));
    buffer_free(&names);
}

static void note_reading(const trial *given, json_t *notes) {
    if (given->habit.axes != AXES_XY || given->habit.origin)
        add_note(notes, json_sprintf("Cells are read as %s.", convention_in_words(given->habit)));
    if (given->unit != 1)
        add_note(notes, json_sprintf("Amounts are read in units of %g, the cost of one plain move.",
                                     given->unit));
    if (given->with_log_ends)
        add_note(notes, json_string("The maze names no ends, so those of the trace were taken."));
}

json_t *notes_on(const trial *given, const judgement *verdict) {
    const search_log *log = given->log;
    json_t *notes = json_array();
    note_reading(given, notes);
    if (!log->has_entries && !log->strict)
        add_note(notes,
                 json_string("The log shows no expansion, so no step was judged: only the path."));
    if (log->skipped_lines)
        add_note(notes, json_sprintf("Lines skipped as neither an expansion nor the path: %u, the "
                                     "first being line %u.",
                                     log->skipped_lines, log->first_skipped_line));
    if (log->answer_line)
        add_note(notes, json_sprintf("For want of a line with path: or no path, line %u is read as "
                                     "the answer.",
                                     log->answer_line));
    if (log->path_heading_line && !log->has_path)
        add_note(notes, json_sprintf("The path at line %u has no cells, so it was not checked; "
                                     "print it as in path: (0,0) (1,0).",
                                     log->path_heading_line));
    if (log->unknown_keys) note_unknown_keys(log->unknown_keys, notes);
    if (!verdict->found.mistake) note_search(given, verdict, notes);
    if (verdict->path.cells && verdict->path.was_backwards)
        add_note(notes, json_string("The path runs from the goal to the start."));
    if (verdict->path.lacked_start) add_note(notes, json_string("The path leaves out the start."));
    if (verdict->path.had_waypoints)
        add_note(notes, json_string("The path lists only the ends of some straight runs."));
    return notes;
}
