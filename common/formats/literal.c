/* The rows of a literal in Python, JavaScript, Java or C, or of an array as numpy prints it:
 * the innermost lists, or the strings. */
#include "common/formats/rows.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    span rest; /* its margin and number follow it */
    size_t depth;
    span list; /* open, with no bracket or long string in it so far; or with `at` NULL */
    row_list run, *best;
    size_t run_depth;   /* of the brackets round the run's rows */
    uint32_t last_line; /* of its last row */
} scanner;

/* Returns whether it is the best so far. */
static bool end_run(scanner *scan) {
    row_list run = scan->run;
    bool wins =
        run.bytes > scan->best->bytes && (run.count > 1 || (run.are_lists && scan->run_depth));
    if (wins) {
        scan->run = *scan->best;
        *scan->best = run;
    }
    scan->run.count = scan->run.bytes = 0;
    return wins;
}

/* Outside brackets, strings on one line are the values of a CSV file. */
static void add_row(scanner *scan, span row, bool is_list) {
    bool shares_line = !scan->depth && !is_list && row.number == scan->last_line;
    if (shares_line) scan->run.count = scan->run.bytes = 0;
    if (scan->run.count && (scan->run.are_lists != is_list || scan->run_depth != scan->depth))
        end_run(scan);
    scan->last_line = row.number;
    if (shares_line) return;
    scan->run.in_literal = true;
    scan->run.are_lists = is_list;
    scan->run_depth = scan->depth;
    rows_add(&scan->run, row);
}

static void skip(scanner *scan, const char *to) {
    for (span *rest = &scan->rest; rest->at < to; rest->at++) {
        if (*rest->at != '\n') continue;
        rest->margin = rest->at + 1;
        rest->number++;
    }
}

/* Where `ending` begins, or else the end of the text. */
static const char *find(const scanner *scan, const char *ending) {
    const char *found = memmem(scan->rest.at, span_size(scan->rest), ending, strlen(ending));
    return found ? found : scan->rest.end;
}

/* One that does not end on its line was an apostrophe, and that line is passed over. */
static void take_string(scanner *scan, char quote) {
    span string = scan->rest;
    string.end = string.at + strcspn(string.at, (char[]){quote, '\n', 0});
    bool is_whole = string.end < scan->rest.end && *string.end == quote;
    scan->rest.at = string.end + is_whole;
    if (span_size(string) >= 2 && memcmp(string.end - 2, "\\n", 2) == 0) string.end -= 2;
    bool is_number =
        span_size(string) == 2 && *string.at == '-' && isdigit((unsigned char)string.at[1]);
    if (!is_whole || span_width(string) < 2 || is_number) return;
    scan->list.at = NULL;
    add_row(scan, string, false);
}

/* MATLAB parts the rows of one list with semicolons. */
static void add_lists(scanner *scan, span list) {
    for (span row = list; row.at < list.end; row.at = row.end + (row.end < list.end)) {
        const char *end = memchr(row.at, ';', (size_t)(list.end - row.at));
        row.end = end ? end : list.end;
        add_row(scan, row, true);
    }
}

static void close_bracket(scanner *scan) {
    span list = scan->list;
    list.end = scan->rest.at - 1;
    scan->list.at = NULL;
    scan->depth -= scan->depth > 0;
    char bracket = *list.end;
    while (list.at && list.end > list.at && isspace((unsigned char)list.end[-1]))
        list.end--;
    /* A call on each row, as in list("#.#") or append([0, 1]), ends no run. */
    if (list.at && span_size(list) && (!scan->run.count || scan->run.are_lists || bracket != ')'))
        add_lists(scan, list);
    else if (scan->depth < scan->run_depth &&
             (bracket != ')' || !(scan->depth || scan->run.are_lists)))
        end_run(scan);
}

static void take_character(scanner *scan) {
    const char *at = scan->rest.at;
    skip(scan, at + 1);
    bool is_value = scan->list.at && at[1] && strchr(",]}", at[1]);
    if ((*at == '#' && !is_value) || (*at == '/' && at[1] == '/')) {
        skip(scan, find(scan, "\n"));
    } else if (*at == '/' && at[1] == '*') {
        skip(scan, find(scan, "*/"));
    } else if (*at == '"' || *at == '\'') {
        take_string(scan, *at);
    } else if (*at == '[' || *at == '{' || *at == '(') {
        scan->depth++;
        scan->list = scan->rest;
        bool is_index = *at == '[' && at > scan->rest.margin &&
                        (isalnum((unsigned char)at[-1]) || at[-1] == ']');
        if (is_index) scan->list.at = NULL;
    } else if (*at == ']' || *at == '}' || *at == ')') {
        close_bracket(scan);
    } else if (*at == '=' && !scan->list.at) {
        end_run(scan);
    }
}

bool rows_of_literal(lines text, row_list *rows) {
    if (!strpbrk(text.at, "[{(\"'")) return true;
    scanner scan = {.rest = {text.at, text.end, text.at, text.number + 1}, .best = rows};
    while (span_size(scan.rest))
        take_character(&scan);
    bool is_open = scan.depth && scan.depth >= scan.run_depth;
    bool is_last = end_run(&scan);
    free(scan.run.all);
    return !(is_last && is_open);
}
