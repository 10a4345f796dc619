/* Puts a judgement into the document that users get. */
#include "common/check/check.h"

#include "common/check/lacks.h"
#include "common/check/rereading.h"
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
    [MISTAKE_MISSING_EXPANSIONS] = "missing_expansions",
    [MISTAKE_MISSING_PATH] = "missing_path",
    [MISTAKE_WRONG_HEURISTIC] = "wrong_heuristic",
    [MISTAKE_UNREADABLE] = "unreadable",
};

static void add_count(json_t *document, const char *name, uint32_t count) {
    json_object_set_new(document, name, json_integer(count));
}

static void add_mistake(trial *given, judgement *verdict, json_t *document) {
    const finding *found = &verdict->found;
    buffer hints = {0};
    bool is_lack =
        found->mistake == MISTAKE_MISSING_EXPANSIONS || found->mistake == MISTAKE_MISSING_PATH;
    if (!is_lack) explain_mistake(given, verdict, &hints);
    if (excuse_misreading(given, hints.size, &verdict->found)) hints.size = 0;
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
        cell at = cell_at(given, found->cells[i]);
        if (at != NO_CELL) json_array_append_new(cells, cell_to_json(given->grid, at));
    }
    if (json_array_size(cells)) json_object_set(document, "cells", cells);
    json_decref(cells);
}

search_log *search_log_as_judged(const search_log *log, const maze *grid) {
    if (!log->is_lines) return NULL;
    trial given = trial_of(grid, log);
    rereading other = {0};
    free(judge_best_reading(&given, &other).path.cells);
    trial_free(&given);
    return other.log;
}

json_t *check_search(const maze *grid, const search_log *log) {
    trial given = trial_of(grid, log);
    rereading other = {0};
    judgement verdict = judge_best_reading(&given, &other);
    log = given.log;
    json_t *document = json_pack("{sb}", "ok", !verdict.found.mistake);
    if (verdict.found.mistake) add_mistake(&given, &verdict, document);
    json_object_set_new(document, "coordinates", json_string(axes_names[given.habit.axes]));
    if (given.habit.origin) add_count(document, "counted_from", 1);
    if (log->has_entries) add_count(document, "expanded", log->count);
    if (verdict.path.cells) {
        add_count(document, "moves", verdict.path.length - 1);
        json_object_set_new(document, "cost", cost_to_json(verdict.path.cost));
    }
    json_object_set_new(document, "best_cost",
                        cost_to_json(true_distance(&given, given.grid->start)));
    json_t *notes = notes_on(&given, &verdict);
    if (other.log) json_array_insert_new(notes, 0, json_string(other.remark));
    if (json_array_size(notes)) json_object_set(document, "notes", notes);
    json_decref(notes);
    free(verdict.path.cells);
    trial_free(&given);
    search_log_free(other.log);
    return document;
}
