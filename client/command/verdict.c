#include "client/command/verdict.h"

#include "client/command/results.h"
#include "client/command/table.h"
#include "client/command/terminal.h"
#include "common/base/buffer.h"

void print_verdict(const json_t *verdict) {
    const char *detail = text_member(verdict, "detail");
    bool ok = json_is_true(json_object_get(verdict, "ok"));
    printf("%s%s", ok ? "ok" : text_member(verdict, "problem"), *detail ? ": " : "");
    print_safely(detail);
    if (json_object_get(verdict, "line"))
        printf(" (Line %.0f of the log.)", number_member(verdict, "line"));
    const json_t *notes = json_object_get(verdict, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++) {
        fputs("\nnote: ", stdout);
        print_safely(json_string_value(json_array_get(notes, i)));
    }
    putchar('\n');
}

void csv_print_notes(const json_t *verdict) {
    const json_t *notes = json_object_get(verdict, "notes");
    buffer joined = {0};
    for (size_t i = 0; i < json_array_size(notes); i++)
        buffer_printf(&joined, "%s%s", i ? " " : "", json_string_value(json_array_get(notes, i)));
    csv_print_text(buffer_text(&joined));
    buffer_free(&joined);
}
