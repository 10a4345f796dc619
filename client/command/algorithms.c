#include "client/command/command.h"
#include "client/command/files.h"
#include "client/command/help.h"
#include "client/command/results.h"
#include "common/api/documents.h"

#include <stdio.h>
#include <string.h>

static void print_list(const json_t *entries, const char *heading, const char *virtue) {
    table rows = {.alignment = "llll"};
    table_add_all(&rows, (const char *[]){heading, "title", virtue, "options", NULL});
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        const json_t *options = json_object_get(entry, "options");
        buffer names = {0};
        for (size_t j = 0; j < json_array_size(options); j++)
            buffer_printf(&names, "%s%s", j ? " " : "",
                          text_member(json_array_get(options, j), "name"));
        table_add_all(&rows,
                      (const char *[]){text_member(entry, "name"), text_member(entry, "title"),
                                       json_is_true(json_object_get(entry, virtue)) ? "yes" : "no",
                                       buffer_text(&names), NULL});
        buffer_free(&names);
    }
    table_print(&rows);
}

static void print_entry(const json_t *entry) {
    printf("%s\n\n", text_member(entry, "title"));
    print_wrapped(text_member(entry, "summary"), 0, 0);
    putchar('\n');
    const json_t *lines = json_object_get(entry, "pseudocode");
    for (size_t i = 0; i < json_array_size(lines); i++)
        printf("    %s\n", json_string_value(json_array_get(lines, i)));

    const json_t *options = json_object_get(entry, "options");
    for (size_t i = 0; i < json_array_size(options); i++) {
        const json_t *one = json_array_get(options, i);
        const json_t *choices = json_object_get(one, "choices");
        printf("%s%s", i ? "" : "\n", text_member(one, "name"));
        for (size_t j = 0; j < json_array_size(choices); j++)
            printf("%c%s", j ? '|' : '=', json_string_value(json_array_get(choices, j)));
        putchar('\n');
        print_wrapped(text_member(one, "summary"), 0, 4);
    }
}

static json_t *find_entry(const json_t *entries, const char *name) {
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (strcmp(text_member(json_array_get(entries, i), "name"), name) == 0)
            return json_array_get(entries, i);
    return NULL;
}

static exit_code describe(invocation *call, json_t *catalogue, const char *name) {
    const json_t *makers = json_object_get(catalogue, "generators");
    const json_t *searches = json_object_get(catalogue, "solvers");
    json_t *entry = name ? find_entry(makers, name) : catalogue;
    if (name && !entry) entry = find_entry(searches, name);
    if (name && !entry)
        return refuse(call, "unknown algorithm \"%.60s\": `mazecast algorithms` lists them", name);
    if (call->json) {
        print_json(json_incref(entry));
    } else if (name) {
        print_entry(entry);
    } else {
        print_list(makers, "generator", "perfect");
        putchar('\n');
        print_list(searches, "solver", "optimal");
    }
    return EXIT_OK;
}

static exit_code algorithms(invocation *call) {
    if (!fields_finish(&call->query)) return EXIT_BAD_INPUT;
    json_t *catalogue = document_algorithms();
    exit_code code = describe(call, catalogue, call->operands[0]);
    json_decref(catalogue);
    return code;
}

const command algorithms_command = {
    .name = "algorithms",
    .operands = "[NAME]",
    .summary = "List the generators and solvers, or explain one",
    .help = "Options:\n"
            "  --json                  the answer of /api/v1/algorithms, or one entry of it\n",
    .examples = "  mazecast algorithms\n"
                "  mazecast algorithms astar\n",
    .run = algorithms,
    .max_operands = 1,
};
