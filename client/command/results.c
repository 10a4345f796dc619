#include "client/command/results.h"

#include "client/command/terminal.h"
#include "common/base/buffer.h"

#include <string.h>

const char *text_member(const json_t *object, const char *name) {
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

double number_member(const json_t *object, const char *name) {
    return json_number_value(json_object_get(object, name));
}

void table_add_time(table *rows, double microseconds) {
    if (microseconds < 1e3)
        table_add(rows, "%.1f us", microseconds);
    else if (microseconds < 1e6)
        table_add(rows, "%.1f ms", microseconds / 1e3);
    else
        table_add(rows, "%.2f s", microseconds / 1e6);
}

static void add_value(buffer *out, json_t *value) {
    if (json_is_string(value))
        buffer_add_text(out, json_string_value(value));
    else
        buffer_add_json(out, json_incref(value));
}

static void print_end(const json_t *grid, const char *member, const char *noun, const json_t *at) {
    printf(", %s %.0f,%.0f", noun, json_number_value(json_array_get(at, 0)),
           json_number_value(json_array_get(at, 1)));
    const json_t *assumed = json_object_get(grid, "assumed");
    for (size_t i = 0; i < json_array_size(assumed); i++)
        if (strcmp(json_string_value(json_array_get(assumed, i)), member) == 0)
            fputs(" (assumed)", stdout);
}

void print_reading(const json_t *report, FILE *out) {
    const json_t *guessed = json_object_get(report, "guessed"),
                 *notes = json_object_get(report, "notes");
    if (!report) return;
    fputs(text_member(report, "summary"), out);
    for (size_t i = 0; i < json_array_size(guessed); i++)
        fprintf(out, "%s%s",
                i ? ", " : ". Guessed: ", json_string_value(json_array_get(guessed, i)));
    fputc('\n', out);
    for (size_t i = 0; i < json_array_size(notes); i++)
        fprintf(out, "note: %s\n", text_member(json_array_get(notes, i), "text"));
}

static void print_maze(const json_t *grid) {
    const json_t *goals = json_object_get(grid, "goals");
    printf("%.0fx%.0f, ", number_member(grid, "width"), number_member(grid, "height"));
    if (json_object_get(grid, "shape"))
        print_safely(text_member(grid, "shape"));
    else
        printf("%.0f moves", number_member(grid, "moves"));
    print_end(grid, "start", "start", json_object_get(grid, "start"));
    print_end(grid, "goals", "goal", json_array_get(goals, 0));
    if (json_array_size(goals) > 1) printf(" and %zu more", json_array_size(goals) - 1);
    if (json_object_get(grid, "seed")) fputs(", seed ", stdout);
    print_safely(text_member(grid, "seed"));
    putchar('\n');
    print_reading(json_object_get(grid, "reading"), stdout);

    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(grid, "stats"), name, value) {
        buffer text = {0};
        add_value(&text, value);
        printf("  %-16s %s\n", name, buffer_text(&text));
        buffer_free(&text);
    }
    putchar('\n');
}

/* The solver's name, with the options that tell it from others of that name. */
static void add_label(table *rows, const json_t *results, const json_t *result) {
    const char *solver_name = text_member(result, "solver"), *name;
    buffer label = {0};
    buffer_add_text(&label, solver_name);
    json_t *value;
    json_object_foreach(json_object_get(result, "options"), name, value) {
        bool differs = false;
        for (size_t i = 0; i < json_array_size(results); i++) {
            const json_t *other = json_array_get(results, i);
            differs |= strcmp(text_member(other, "solver"), solver_name) == 0 &&
                       !json_equal(json_object_get(json_object_get(other, "options"), name), value);
        }
        if (!differs) continue;
        buffer_printf(&label, ":%s=", name);
        add_value(&label, value);
    }
    table_add(rows, "%s", buffer_text(&label));
    buffer_free(&label);
}

static void add_row(table *rows, const json_t *results, const json_t *result) {
    add_label(rows, results, result);
    table_add(rows, "%s", text_member(result, "status"));
    if (json_is_number(json_object_get(result, "cost"))) {
        table_add(rows, "%.9g", number_member(result, "cost"));
        table_add(rows, "%.0f", number_member(result, "moves"));
    } else {
        table_add_all(rows, (const char *[]){"-", "-", NULL});
    }
    table_add(rows, "%.0f", number_member(result, "expanded"));
    table_add(rows, "%.0f", number_member(result, "peak_frontier"));
    table_add_time(rows, number_member(result, "time_us"));
    table_add(rows, "%s", json_is_true(json_object_get(result, "optimal")) ? "yes" : "no");
}

void print_results(json_t *solved) {
    print_maze(json_object_get(solved, "maze"));
    const json_t *results = json_object_get(solved, "results");
    table rows = {.alignment = "llrrrrrl"};
    table_add_all(&rows, (const char *[]){"solver", "status", "cost", "moves", "expanded",
                                          "frontier", "time", "optimal", NULL});
    for (size_t i = 0; i < json_array_size(results); i++)
        add_row(&rows, results, json_array_get(results, i));
    table_print(&rows);

    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *result = json_array_get(results, i);
        if (!*text_member(result, "reason")) continue;
        printf("%s: ", text_member(result, "solver"));
        print_safely(text_member(result, "reason"));
        putchar('\n');
    }
}
