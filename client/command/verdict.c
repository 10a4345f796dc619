#include "client/command/verdict.h"

#include "client/command/results.h"
#include "client/command/table.h"
#include "common/base/memory.h"
#include "common/grade/grade.h"

#include <stdio.h>
#include <stdlib.h>

static void add_safely(buffer *out, const char *before, const char *text) {
    char *safe = xstrdup(text);
    text_make_printable(safe);
    buffer_printf(out, "%s%s", before, safe);
    free(safe);
}

void describe_notes(const json_t *verdict, buffer *out) {
    const json_t *notes = json_object_get(verdict, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++) {
        add_safely(out, "note: ", json_string_value(json_array_get(notes, i)));
        buffer_add_char(out, '\n');
    }
}

void describe_verdict(const json_t *verdict, buffer *out) {
    bool ok = json_is_true(json_object_get(verdict, "ok"));
    buffer_add_text(out, ok ? "ok" : text_member(verdict, "problem"));
    if (!ok) add_safely(out, ": ", text_member(verdict, "detail"));
    if (json_object_get(verdict, "line"))
        buffer_printf(out, " (Line %.0f of the log.)", number_member(verdict, "line"));
    buffer_add_char(out, '\n');
    describe_notes(verdict, out);
}

static const option judging_rows[] = {
    {"coordinates", OPTION_CHOICE, .choices = axes_names, .traits = OPTION_READ_APART,
     .summary = "How the log writes a cell, counted from 0 or 1. By default, whichever fits"},
    {"strict", OPTION_SWITCH, .traits = OPTION_READ_APART,
     .summary = "Require expansions and a path, and hold the log to the heuristic named. Grade "
                "does by default"},
    {0},
};

const option_table judging_options = {"Judging", judging_rows, NULL, EVERY_TAKER};

json_t *read_claims(fields *query, const limits *allowed, search_kind *kind) {
    static const char *const names[] = {"algorithm", "heuristic", "weight", "coordinates",
                                        "strict"};
    json_t *claims = json_object();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        json_t *value = fields_get(query, names[i]);
        if (value) json_object_set(claims, names[i], value);
    }
    /* A wrong --algorithm is the caller's fault, so it must not be charged to every log. */
    buffer sample = {0};
    buffer_add_text(&sample, "0,0");
    search_log *log = query->failed ? NULL : log_of_output(claims, &sample, allowed, query->error);
    buffer_free(&sample);
    if (log) *kind = log->kind;
    query->failed = !log;
    search_log_free(log);
    return claims;
}

void csv_print_notes(const json_t *verdict) {
    const json_t *notes = json_object_get(verdict, "notes");
    buffer joined = {0};
    for (size_t i = 0; i < json_array_size(notes); i++)
        buffer_printf(&joined, "%s%s", i ? " " : "", json_string_value(json_array_get(notes, i)));
    csv_print_text(buffer_text(&joined));
    buffer_free(&joined);
}
