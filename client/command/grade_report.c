/* The grades, for a student, a spreadsheet, a program or Gradescope. */
#include "client/command/grading.h"

#include "client/command/files.h"
#include "client/command/results.h"
#include "client/command/verdict.h"
#include "common/base/memory.h"
#include "common/check/check.h"
#include "common/grade/sketch.h"

#include <stdlib.h>
#include <string.h>

static bool has_passed(const submission *entry) {
    return !entry->result.grid;
}

static double score_of(const submission *entry) {
    return has_passed(entry) ? entry->setup->points : 0;
}

/* A file's name may hold anything. */
static void add_line(buffer *out, const char *label, const char *text) {
    char *safe = xstrdup(text);
    text_make_printable(safe);
    buffer_printf(out, "%s%s\n", label, safe);
    free(safe);
}

static void describe_failure(submission *entry, buffer *out) {
    const grade *result = &entry->result;
    const examiner *by = &entry->setup->by;
    problem unreadable;
    bool was_judged = json_object_get(result->verdict, "coordinates");
    search_log *log =
        was_judged ? log_of_output(by->claims, &result->output, &by->allowed, &unreadable) : NULL;
    buffer_printf(out, "Failed maze %u of %u. The smallest that shows it:\n\n", result->passed + 1,
                  result->mazes);
    search_log *reread = log ? search_log_as_judged(log, result->grid) : NULL;
    sketch_failure(result->grid, reread ? reread : log, result->verdict, out);
    search_log_free(reread);
    buffer_add_char(out, '\n');
    search_log_free(log);
}

/* What a student reads. */
static void describe(submission *entry, buffer *out) {
    const grade *result = &entry->result;
    if (has_passed(entry))
        buffer_printf(out, "Passed all %u mazes.\n", result->mazes);
    else if (!entry->could_not_start)
        describe_failure(entry, out);
    (has_passed(entry) ? describe_notes : describe_verdict)(result->verdict, out);
    const char *errors = text_member(result->verdict, "stderr");
    if (*errors) buffer_printf(out, "The end of its standard error:\n%s\n", errors);
    if (entry->maze_path.size) add_line(out, "Maze:  ", buffer_text(&entry->maze_path));
    if (entry->log_path.size) add_line(out, "Log:   ", buffer_text(&entry->log_path));
    if (entry->link.size) add_line(out, "Watch: ", buffer_text(&entry->link));
}

static void set_text(json_t *object, const char *name, const char *text) {
    char *safe = xstrdup(text);
    text_make_printable(safe);
    if (*safe) json_object_set_new(object, name, json_string(safe));
    free(safe);
}

static const char *name_of(const submission *entry) {
    return entry->folder ? entry->folder : entry->setup->words[0];
}

static json_t *to_json(submission *entry) {
    const grade *result = &entry->result;
    json_t *row = json_object();
    set_text(row, "submission", name_of(entry));
    json_object_update(row, result->verdict);
    json_object_update_new(row, json_pack("{so si si si}", "score", number_to_json(score_of(entry)),
                                          "passed", result->passed, "mazes", result->mazes, "runs",
                                          result->runs));
    set_text(row, "seed", buffer_text(&entry->seed));
    set_text(row, "maze_file", buffer_text(&entry->maze_path));
    set_text(row, "log_file", buffer_text(&entry->log_path));
    set_text(row, "link", buffer_text(&entry->link));
    return row;
}

static void print_row(submission *entry) {
    static const char *const texts[] = {"problem",   "detail",   "stderr", "seed",
                                        "maze_file", "log_file", "link"};
    json_t *row = to_json(entry);
    csv_print_text(name_of(entry));
    printf(",%s,%g,%u,%u", has_passed(entry) ? "true" : "false", score_of(entry),
           entry->result.passed, entry->result.mazes);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        char *text = xstrdup(text_member(row, texts[i]));
        for (char *line_end = text; (line_end = strchr(line_end, '\n'));)
            *line_end = ' ';
        putchar(',');
        csv_print_text(text);
        free(text);
    }
    putchar(',');
    csv_print_notes(row);
    putchar('\n');
    json_decref(row);
}

/* An item of `tests` in Gradescope's results.json. */
static json_t *to_gradescope(submission *entry) {
    buffer text = {0};
    describe(entry, &text);
    json_t *test = json_pack("{so so ss ss ss}", "score", number_to_json(score_of(entry)),
                             "max_score", number_to_json(entry->setup->points), "status",
                             has_passed(entry) ? "passed" : "failed", "output", buffer_text(&text),
                             "visibility", "visible");
    set_text(test, "name",
             entry->folder ? entry->folder : text_member(entry->setup->by.claims, "algorithm"));
    buffer_free(&text);
    return test;
}

static void print_document(submission *entries, size_t count, bool for_gradescope) {
    json_t *rows = json_array();
    size_t passed = 0;
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(rows, (for_gradescope ? to_gradescope : to_json)(&entries[i]));
        passed += has_passed(&entries[i]);
    }
    print_json(for_gradescope
                   ? json_pack("{so so}", "score",
                               number_to_json((double)passed * entries->setup->points), "tests",
                               rows)
                   : json_pack("{sb sI sI so}", "ok", passed == count, "passed", (json_int_t)passed,
                               "failed", (json_int_t)(count - passed), "submissions", rows));
}

static void print_text(submission *entries, size_t count) {
    size_t passed = 0;
    for (size_t i = 0; i < count; i++) {
        buffer text = {0};
        if (entries[i].folder) add_line(&text, i ? "\n== " : "== ", entries[i].folder);
        describe(&entries[i], &text);
        fputs(buffer_text(&text), stdout);
        buffer_free(&text);
        passed += has_passed(&entries[i]);
    }
    if (entries->folder) printf("\n%zu of %zu passed.\n", passed, count);
}

void print_grades(submission *entries, size_t count, report_kind kind) {
    if (kind == REPORT_TEXT) {
        print_text(entries, count);
    } else if (kind == REPORT_CSV) {
        puts("submission,ok,score,passed,mazes,problem,detail,stderr,seed,maze_file,log_file,link,"
             "notes");
        for (size_t i = 0; i < count; i++)
            print_row(&entries[i]);
    } else {
        print_document(entries, count, kind == REPORT_GRADESCOPE);
    }
}
