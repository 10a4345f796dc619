#include "client/command/mouse_report.h"

#include "client/command/results.h"
#include "client/command/table.h"
#include "common/base/fields.h"
#include "common/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WORST_COUNT = 5, FAILURES_SHOWN = 3 };

static const struct {
    const char *heading, *csv_name;
    const char *group, *member;
} figures[] = {
    {"score", "score", NULL, "score"},
    {"best run", "best_run_distance", "best_run", "distance"},
    {"its turns", "best_run_turns", "best_run", "turns"},
    {"distance", "total_distance", "total", "distance"},
    {"turns", "total_turns", "total", "turns"},
    {"crashes", "crashes", NULL, "crashes"},
    {"cells seen", "cells_seen", NULL, "cells_seen"},
    {"wrong walls", "wrong_walls", NULL, "wrong_walls"},
};

static json_t *figure_of(json_t *row, size_t column) {
    const char *group = figures[column].group;
    return json_object_get(group ? json_object_get(row, group) : row, figures[column].member);
}

static bool has_reached(const json_t *row) {
    return json_is_true(json_object_get(row, "reached"));
}

static double score_of(const json_t *row) {
    return has_reached(row) ? json_number_value(json_object_get(row, "score")) : INFINITY;
}

static int worst_first(const void *a, const void *b) {
    const json_t *first = *(json_t *const *)a, *second = *(json_t *const *)b;
    if (score_of(first) != score_of(second)) return score_of(first) > score_of(second) ? -1 : 1;
    return strcmp(text_member(first, "maze"), text_member(second, "maze"));
}

static json_t *list_worst(json_t *rows) {
    size_t count = json_array_size(rows);
    json_t **sorted = xmalloc(count, sizeof(json_t *)), *worst = json_array();
    for (size_t i = 0; i < count; i++)
        sorted[i] = json_array_get(rows, i);
    qsort((void *)sorted, count, sizeof(json_t *), worst_first);
    for (size_t i = 0; i < LESSER(count, WORST_COUNT); i++)
        json_array_append_new(worst,
                              json_pack("{sO sO sO?}", "maze", json_object_get(sorted[i], "maze"),
                                        "reached", json_object_get(sorted[i], "reached"), "score",
                                        json_object_get(sorted[i], "score")));
    free((void *)sorted);
    return worst;
}

static void add_counts(json_t *totals, json_t *counts) {
    const char *name;
    json_t *count;
    json_object_foreach(counts, name, count) {
        json_int_t sum =
            json_integer_value(json_object_get(totals, name)) + json_integer_value(count);
        json_object_set_new(totals, name, json_integer(sum));
    }
}

json_t *mouse_summary(json_t *rows) {
    json_t *row, *unknown = json_object();
    json_int_t solved = 0, crashes = 0;
    double scores = 0;
    size_t index;
    json_array_foreach(rows, index, row) {
        solved += has_reached(row);
        scores += has_reached(row) ? score_of(row) : 0;
        crashes += json_integer_value(json_object_get(row, "crashes"));
        add_counts(unknown, json_object_get(row, "unknown_commands"));
    }
    return json_pack("{sI sI so? sI so so}", "mazes", (json_int_t)json_array_size(rows), "solved",
                     solved, "mean_score",
                     solved ? number_to_json(round(scores / (double)solved * 100) / 100) : NULL,
                     "crashes", crashes, "unknown_commands", unknown, "worst", list_worst(rows));
}

static void print_rows(json_t *rows) {
    table shown = {.alignment = "llrrrrrrrrl"};
    table_add_all(&shown, (const char *[]){"maze", "reached", NULL});
    for (size_t column = 0; column < COUNT_OF(figures); column++)
        table_add(&shown, "%s", figures[column].heading);
    table_add(&shown, "ended");
    json_t *row;
    size_t index;
    json_array_foreach(rows, index, row) {
        table_add_all(&shown, (const char *[]){text_member(row, "maze"),
                                               has_reached(row) ? "yes" : "no", NULL});
        for (size_t column = 0; column < COUNT_OF(figures); column++) {
            if (figure_of(row, column))
                table_add(&shown, "%.10g", json_number_value(figure_of(row, column)));
            else
                table_add(&shown, "-");
        }
        table_add(&shown, "%s", text_member(row, "ended"));
    }
    table_print(&shown);
}

/* The same fault on every maze is shown once. */
static void print_failures(json_t *rows) {
    json_t *row, *last = NULL;
    size_t index, shown = 0;
    json_array_foreach(rows, index, row) {
        if (has_reached(row) && strcmp(text_member(row, "ended"), "crash") != 0) continue;
        if (last && !strcmp(text_member(row, "detail"), text_member(last, "detail")) &&
            !strcmp(text_member(row, "stderr"), text_member(last, "stderr")))
            continue;
        if (shown++ == FAILURES_SHOWN) return;
        last = row;
        printf("\n%s: %s\n", text_member(row, "maze"), text_member(row, "detail"));
        for (const char *line = text_member(row, "stderr"); *line; line += *line == '\n') {
            printf("  | %.*s\n", (int)strcspn(line, "\n"), line);
            line += strcspn(line, "\n");
        }
    }
}

static void print_summary(json_t *summary) {
    json_t *each, *mean = json_object_get(summary, "mean_score");
    json_int_t mazes = json_integer_value(json_object_get(summary, "mazes"));
    printf("\nSolved %lld of %lld", json_integer_value(json_object_get(summary, "solved")), mazes);
    if (json_is_number(mean)) printf(", with a mean score of %.10g", json_number_value(mean));
    puts(".");
    size_t index;
    if (mazes > 1) {
        puts("Worst:");
        json_array_foreach(json_object_get(summary, "worst"), index, each) {
            printf("  %s: ", text_member(each, "maze"));
            if (has_reached(each))
                printf("%.10g\n", score_of(each));
            else
                puts(strcmp(text_member(each, "ended"), "bad_maze") == 0 ? "not a maze"
                                                                         : "not reached");
        }
    }
    const char *name;
    if (json_object_size(json_object_get(summary, "unknown_commands")))
        puts("Lines that are no command, or have the wrong arguments, and got no reply:");
    json_object_foreach(json_object_get(summary, "unknown_commands"), name, each)
        printf("  %s: %lld\n", name, json_integer_value(each));
}

void print_mouse_table(json_t *rows, json_t *summary) {
    print_rows(rows);
    print_failures(rows);
    print_summary(summary);
}

void print_mouse_csv(json_t *rows) {
    fputs("maze,reached", stdout);
    for (size_t column = 0; column < COUNT_OF(figures); column++)
        printf(",%s", figures[column].csv_name);
    puts(",ended,unknown_commands,detail");
    json_t *row, *count;
    size_t index;
    json_array_foreach(rows, index, row) {
        csv_print_text(text_member(row, "maze"));
        printf(",%s", has_reached(row) ? "true" : "false");
        for (size_t column = 0; column < COUNT_OF(figures); column++) {
            putchar(',');
            if (figure_of(row, column)) printf("%.10g", json_number_value(figure_of(row, column)));
        }
        json_int_t unknown = 0;
        const char *name;
        json_object_foreach(json_object_get(row, "unknown_commands"), name, count) unknown +=
            json_integer_value(count);
        printf(",%s,%lld,", text_member(row, "ended"), unknown);
        csv_print_text(text_member(row, "detail"));
        putchar('\n');
    }
}
