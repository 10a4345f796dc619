#include "common/formats/reading.h"

#include "common/base/memory.h"
#include "common/maze/regions.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { SENTENCE_SIZE = 600 };

reading reading_begin(const read_options *options, const limits *allowed, problem *error) {
    return (reading){options, allowed, error, .members = json_pack("{s[]}", "notes")};
}

void reading_free(reading *in) {
    buffer_free(&in->findings);
    json_decref(in->members);
}

void reading_found(reading *in, const char *format, ...) {
    char clause[SENTENCE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(clause, sizeof clause, format, arguments);
    va_end(arguments);
    text_make_printable(clause);
    buffer_printf(&in->findings, "%s%s", in->findings.size ? ", " : ": ", clause);
}

void reading_note(reading *in, json_t *options, const char *format, ...) {
    char text[SENTENCE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_make_printable(text);
    json_array_append_new(json_object_get(in->members, "notes"),
                          json_pack("{ss so*}", "text", text, "options", options));
}

json_t *reading_report(reading *in, const maze *grid) {
    static const char *const names[] = {"walls", "floor", "start", "goals",
                                        "loot",  "costs", "size"};
    unsigned bits = in->guessed | (grid->start_assumed ? GUESSED_START : 0U) |
                    (grid->goals_assumed ? GUESSED_GOALS : 0U);
    if (in->options->ends.has_start || in->options->is_mask) bits &= ~(unsigned)GUESSED_START;
    if (in->options->ends.goal_count || in->options->is_mask) bits &= ~(unsigned)GUESSED_GOALS;
    json_t *guessed = json_array();
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (bits >> i & 1) json_array_append_new(guessed, json_string(names[i]));
    json_t *summary = json_sprintf("Read as %s%s", in->title, buffer_text(&in->findings));
    json_t *report =
        json_pack("{ss so so}", "format", in->format, "summary", summary, "guessed", guessed);
    json_object_update(report, in->members);
    return report;
}

static cell cell_if_inside(const maze *grid, point place) {
    return place.x < grid->width && place.y < grid->height ? maze_cell(grid, place.x, place.y)
                                                           : NO_CELL;
}

static bool reaches_goal(const maze_ends *ends, const maze *grid, const bool *reached) {
    uint32_t count = ends->goal_count ? ends->goal_count : grid->goal_count;
    if (!count) return reached[maze_nearest_open(grid, grid->width - 1, grid->height - 1)];
    for (uint32_t i = 0; i < count; i++) {
        cell goal = ends->goal_count ? cell_if_inside(grid, ends->goals[i]) : grid->goals[i];
        if (goal != NO_CELL && reached[goal]) return true;
    }
    return false;
}

bool reading_can_solve(const reading *in, const maze *grid) {
    const maze_ends *ends = &in->options->ends;
    cell start = grid->start == NO_CELL ? maze_nearest_open(grid, 0, 0) : grid->start;
    if (ends->has_start) start = cell_if_inside(grid, ends->start);
    if (start == NO_CELL || grid->terrain[start] == BLOCKED) return false;
    bool *reached = xcalloc(grid->cell_count, sizeof *reached);
    cell *queue = xmalloc(grid->cell_count, sizeof *queue);
    maze_flood(grid, start, reached, queue);
    bool solvable = reaches_goal(ends, grid, reached);
    free(queue);
    free(reached);
    return solvable;
}

swap_doubt reading_doubt(const reading *in, const maze *grid, bool is_plausible) {
    if (!reading_can_solve(in, grid)) return SWAP_IF_SOLVABLE;
    return is_plausible ? SWAP_PLAUSIBLE : SWAP_UNLIKELY;
}

bool reading_note_swap(reading *in, swap_doubt doubt, const maze *swapped, const char *how) {
    if (!swapped || !reading_can_solve(in, swapped)) return false;
    json_t *options = json_deep_copy(json_object_get(in->members, "swap"));
    reading_note(in, options, "%s: for that, give %s",
                 doubt == SWAP_PLAUSIBLE
                     ? "Walls and floor could as well be swapped"
                     : "No goal can be reached, but one can with walls and floor swapped",
                 how);
    /* It matters most, so it comes first. */
    json_t *notes = json_object_get(in->members, "notes");
    json_array_insert(notes, 0, json_array_get(notes, json_array_size(notes) - 1));
    json_array_remove(notes, json_array_size(notes) - 1);
    return true;
}
