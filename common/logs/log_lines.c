/* Logs that come as lines of text: what print statements write, or a table with a header. */
#include "common/logs/line.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COLUMNS = 32 };

typedef struct {
    search_log *log;
    parsed_line line;
    uint32_t number;
    bool in_path;         /* under a "path" heading */
    int open_brackets;    /* of a list that goes on over several lines */
    bool list_is_path;    /* that list */
    char lead[WORD_SIZE]; /* of the first expansion */
    line_key columns[MAX_COLUMNS];
    unsigned column_count; /* 0 without a header */
    char separator;
} reader;

static const char *next_field(const char *text, char separator) {
    bool quoted = false;
    for (; *text && (quoted || *text != separator); text++)
        quoted ^= *text == '"';
    if (!*text) return NULL;
    return text + (separator == ' ' ? strspn(text, " ") : 1);
}

static bool read_header(reader *in, const char *text) {
    const char *separator = strpbrk(text, "\t;,|");
    char word[WORD_SIZE];
    unsigned keys = 0, count = 0;
    line_key columns[MAX_COLUMNS];
    char between = separator ? *separator : ' ';
    for (; text && count < MAX_COLUMNS; text = next_field(text, between)) {
        scan_word(text + strspn(text, " \"'"), word);
        columns[count] = key_of(word);
        keys |= 1U << columns[count++];
    }
    if (!(keys & 1U << KEY_X) || !(keys & 1U << KEY_Y)) return false;
    memcpy(in->columns, columns, count * sizeof *columns);
    in->column_count = count;
    in->separator = between;
    return true;
}

/* NaN unless the field is one number. A spreadsheet may write 1.5 as 1,5. */
static double field_number(const char *text, char separator) {
    char field[40];
    size_t length = 0;
    text += strspn(text, " \"'");
    for (; *text && *text != separator && length < sizeof field - 1; text++)
        field[length++] = *text == ',' ? '.' : *text;
    field[length] = '\0';
    double number = NAN;
    const char *end = scan_number(field, &number);
    return end[strspn(end, " \"'")] || !isfinite(number) ? NAN : number;
}

/* For a parent in one field, such as "(3, 4)". */
static void field_spot(const char *text, char separator, double *x, double *y) {
    const char *end = next_field(text, separator);
    text = scan_number(text + strspn(text, " \"'(["), x);
    text += strspn(text, ", ");
    if (!end || text < end) scan_number(text, y);
}

static bool read_row(reader *in, const char *text) {
    double values[KEY_UNUSED] = {NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    for (unsigned i = 0; text && i < in->column_count; i++) {
        if (in->columns[i] < KEY_UNUSED) values[in->columns[i]] = field_number(text, in->separator);
        if (in->columns[i] == KEY_PARENT)
            field_spot(text, in->separator, &values[KEY_PARENT_X], &values[KEY_PARENT_Y]);
        text = next_field(text, in->separator);
    }
    log_entry entry = {.line = in->number, .g = values[KEY_G], .h = values[KEY_H]};
    if (!spot_from_numbers(values[KEY_X], values[KEY_Y], &entry.at)) return false;
    entry.has_parent = spot_from_numbers(values[KEY_PARENT_X], values[KEY_PARENT_Y], &entry.parent);
    if (in->in_path)
        log_add_to_path(in->log, entry.at);
    else
        log_add_entry(in->log, entry);
    return true;
}

static bool says(const reader *in, line_key key) {
    return in->line.keys & 1U << key;
}

static const char *skip_line(reader *in) {
    if (!in->log->skipped_lines++) in->log->first_skipped_line = in->number;
    return NULL;
}

/* Whether a line without a cell is a row in which a number was lost, as in 3,a or NaN,4. */
static bool is_damaged_row(const char *text) {
    const char *separator = text + strcspn(text, ",; ");
    double number;
    if (*separator != ',' && *separator != ';') return false;
    return (separator > text && scan_number(text, &number) == separator) ||
           scan_number(separator + 1, &number) > separator + 1;
}

static const char *read_line_without_cells(reader *in, const char *text) {
    const parsed_line *line = &in->line;
    if (!line->has_words) return line->has_numbers ? "expected a cell such as 3,4" : NULL;
    if (strcmp(line->lead, "events") == 0 && !line->has_numbers && !in->log->count)
        return "in a Posthoc trace in YAML, events: must begin its line";
    bool is_heading = text[strlen(text) - 1] == ':' || strchr(text, '[');
    bool is_entry = !isnan(line->details.g) || line->details.has_parent || strstr(text, "\"at\"");
    if (is_damaged_row(text) || (*text == '{' && is_entry)) return "expected a cell such as 3,4";
    if (line->has_numbers && !is_heading) return skip_line(in);
    if (read_header(in, text)) return NULL;
    bool denies = says(in, KEY_NEGATION) || says(in, KEY_NOTHING) || strstr(text, "[]");
    if (strcmp(line->lead, "unreachable") == 0 || (says(in, KEY_PATH) && denies)) {
        in->log->has_path = true;
    } else if (says(in, KEY_EXPANDED)) {
        in->in_path = false;
    } else if (says(in, KEY_PATH) && (in->log->count || key_of(line->lead) == KEY_PATH)) {
        in->in_path = true; /* above the first cell, "Shortest path search" is only a title */
        in->log->path_heading_line = in->number;
    } else {
        return skip_line(in);
    }
    return NULL;
}

static void add_path(reader *in, uint32_t first) {
    for (uint32_t i = first; i < in->line.cell_count; i++)
        log_add_to_path(in->log, in->line.cells[i]);
}

static const char *add_expansions(reader *in, bool continues_list) {
    parsed_line *line = &in->line;
    /* A printed dictionary holds both lists. */
    if (line->path_count && !says(in, KEY_EXPANDED)) return "put the path on a line of its own";
    add_path(in, line->cell_count - line->path_count);
    line->cell_count -= line->path_count;
    bool is_list = line->cell_count > 1 && !continues_list && !says(in, KEY_EXPANDED);
    if (is_list && (in->log->count || (*line->lead && line->cell_count == 2)))
        return "several cells on one line; put \"path:\" before a path, and \"parent\" before a "
               "parent";
    if (!in->log->count) memcpy(in->lead, line->lead, WORD_SIZE);
    if (!continues_list && strcmp(in->lead, line->lead) != 0)
        return "this is worded unlike the first cell's line, so it may not be an expansion; word "
               "all expansions alike, and put # before other lines";
    if (*line->unknown_key) log_add_unknown_key(in->log, line->unknown_key);
    for (uint32_t i = 0; i < line->cell_count; i++) {
        log_entry entry = line->cell_count == 1 ? line->details : log_entry_blank();
        entry.at = line->cells[i];
        entry.line = in->number;
        log_add_entry(in->log, entry);
    }
    return NULL;
}

/* A comment of one word may be a heading. */
static const char *read_comment(reader *in, const char *text) {
    bool is_spreadsheet_error = *text == '#' && text[1] >= 'A' && text[1] <= 'Z';
    if (is_spreadsheet_error && is_damaged_row(text)) return "expected a cell such as 3,4";
    char word[WORD_SIZE];
    const char *rest = scan_word(text + strspn(text, "#/ "), word);
    line_key key = rest[strspn(rest, ": ")] ? KEY_NONE : key_of(word);
    if (key == KEY_PATH || key == KEY_EXPANDED) in->in_path = key == KEY_PATH;
    return NULL;
}

/* A program that reports both opening and closing a cell expands it once. */
static bool is_aside(const reader *in) {
    const char *lead = in->line.lead;
    if (key_of(lead) == KEY_ASIDE) return true;
    return strncmp(lead, "clos", 4) == 0 && in->log->count && strcmp(lead, in->lead) != 0;
}

/* Returns what is wrong, or NULL. */
static const char *read_line(reader *in, const char *text) {
    if (*text == '#' || strncmp(text, "//", 2) == 0) return read_comment(in, text);
    if (in->column_count && read_row(in, text)) return NULL;
    const parsed_line *line = &in->line;
    const char *complaint = line_parse(text, &in->line);
    bool continues_list = in->open_brackets > 0;
    bool is_path = continues_list ? in->list_is_path : says(in, KEY_PATH) || in->in_path;
    if (!is_path && is_aside(in)) return skip_line(in);
    if (complaint) return complaint;
    if (*text == '{' && line->depth > 0)
        return "a bracket is not closed; keep an object on one line";
    in->open_brackets = continues_list ? in->open_brackets + line->depth : line->depth;
    in->list_is_path = is_path;
    if (!line->cell_count) return read_line_without_cells(in, text);
    if (!says(in, KEY_PATH) && is_aside(in)) return skip_line(in);
    if (says(in, KEY_PATH) && says(in, KEY_NEGATION)) {
        in->log->has_path = true; /* "No path to (4,4)" */
        return NULL;
    }
    if (!is_path) return add_expansions(in, continues_list);
    if (says(in, KEY_PATH) && line->path_count && line->path_count < line->cell_count)
        return "put the path on a line of its own";
    add_path(in, 0);
    return NULL;
}

bool log_read_lines(search_log *log, char *text, problem *error) {
    reader in = {.log = log};
    const char *complaint = NULL, *line = "";
    while (text && !complaint) {
        line = strsep(&text, "\n");
        line += strspn(line, " ");
        in.number++;
        complaint = read_line(&in, line);
    }
    free(in.line.cells);
    return !complaint || problem_set(error, PROBLEM_INVALID, "line %u (\"%.60s\"): %s", in.number,
                                     line, complaint);
}
