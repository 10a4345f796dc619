/* Puts a judgement into the document that users get. */
#include "common/check/variants.h"

#include "common/maze/distances.h"

#include <stdlib.h>

/* A promise to outside programs: docs/check.md lists them. */
static const char *const mistake_codes[] = {
    [MISTAKE_OUTSIDE_MAZE] = "outside_maze",
    [MISTAKE_THROUGH_WALL] = "through_wall",
    [MISTAKE_CUT_CORNER] = "cut_corner",
    [MISTAKE_NOT_REACHED] = "not_reached",
    [MISTAKE_WRONG_PARENT] = "wrong_parent",
    [MISTAKE_WRONG_G] = "wrong_g",
    [MISTAKE_OUT_OF_ORDER] = "out_of_order",
    [MISTAKE_OVERESTIMATES] = "heuristic_overestimates",
    [MISTAKE_INCONSISTENT] = "heuristic_inconsistent",
    [MISTAKE_STOPPED_EARLY] = "stopped_early",
    [MISTAKE_GAVE_UP] = "gave_up",
    [MISTAKE_BROKEN_PATH] = "broken_path",
    [MISTAKE_PATH_TOO_LONG] = "path_too_long",
};

static void add_count(json_t *document, const char *name, uint32_t count) {
    json_object_set_new(document, name, json_integer(count));
}

static void add_mistake(trial *given, judgement *verdict, json_t *document) {
    const finding *found = &verdict->found;
    buffer hints = {0};
    explain_mistake(given, verdict, &hints);
    json_object_set_new(document, "problem", json_string(mistake_codes[found->mistake]));
    json_object_set_new(document, "detail",
                        json_sprintf("%s%s", found->detail, buffer_text(&hints)));
    buffer_free(&hints);
    if (found->step != NO_STEP) {
        uint32_t line = given->log->entries[found->step].line;
        add_count(document, "step", found->step);
        if (line) add_count(document, "line", line);
    }
    if (found->path_index != NO_STEP) add_count(document, "path_index", found->path_index);
    json_t *cells = json_array();
    for (unsigned i = 0; i < found->cell_count; i++) {
        cell at = cell_at(given->grid, found->cells[i]);
        if (at != NO_CELL) json_array_append_new(cells, cell_to_json(given->grid, at));
    }
    if (json_array_size(cells)) json_object_set(document, "cells", cells);
    json_decref(cells);
}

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

static void add_notes(const trial *given, const judgement *verdict, json_t *document) {
    const search_log *log = given->log;
    json_t *notes = json_array();
    if (log->skipped_lines)
        add_note(notes, json_sprintf("Lines skipped as neither an expansion nor the path: %u, the "
                                     "first being line %u.",
                                     log->skipped_lines, log->first_skipped_line));
    if (log->path_heading_line && !log->has_path)
        add_note(notes, json_sprintf("The path at line %u has no cells, so it was not checked; "
                                     "print it as in path: (0,0) (1,0).",
                                     log->path_heading_line));
    if (log->unknown_keys) note_unknown_keys(log->unknown_keys, notes);
    if (!verdict->found.mistake) note_search(given, verdict, notes);
    if (verdict->path.cells && verdict->path.was_backwards)
        add_note(notes, json_string("The path runs from the goal to the start."));
    if (verdict->path.lacked_start) add_note(notes, json_string("The path leaves out the start."));
    if (json_array_size(notes)) json_object_set(document, "notes", notes);
    json_decref(notes);
}

json_t *check_search(const maze *grid, const search_log *log) {
    trial given = trial_of(grid, log);
    judgement verdict = judge(&given);
    json_t *document = json_pack("{sb}", "ok", !verdict.found.mistake);
    if (verdict.found.mistake) add_mistake(&given, &verdict, document);
    if (log->has_entries) add_count(document, "expanded", log->count);
    if (verdict.path.cells) {
        add_count(document, "moves", verdict.path.length - 1);
        json_object_set_new(document, "cost", cost_to_json(verdict.path.cost));
    }
    json_object_set_new(document, "best_cost", cost_to_json(true_distance(&given, grid->start)));
    add_notes(&given, &verdict, document);
    free(verdict.path.cells);
    trial_free(&given);
    return document;
}
