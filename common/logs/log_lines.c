/* Logs that come as lines of text: what print statements write, debugging and all. */
#include "common/logs/log_answer.h"
#include "common/logs/log_table.h"

#include "common/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum { NO_LIST, LIST_OF_PATH, LIST_OF_CELLS, LIST_SKIPPED } list_kind;

typedef struct {
    search_log *log;
    const char *text; /* of the line */
    bool is_indented, has_named_start;
    parsed_line line;
    uint32_t number;
    log_table table;
    wording_list wordings;
    bool in_path;         /* under a "path" heading */
    bool path_was_left;   /* other cells have come since the path's last */
    uint32_t denial_line; /* the last that said there is no path, or 0 */
    uint32_t path_line, path_end_line;
    uint32_t path_mention;     /* the last line that spoke of a path and listed none */
    char path_lead[WORD_SIZE]; /* of the path's last line */
    /* A list that goes on over several lines. */
    list_kind list;
    int open_brackets;
    char list_lead[WORD_SIZE];
} reader;

static bool says(const reader *in, line_key key) {
    return in->line.keys & 1U << key;
}

static const char *lead_of(const reader *in) {
    const char *text = in->text;
    if (*in->line.lead) return in->line.lead;
    if (*text == '{') return AN_OBJECT;
    /* Such as a row of the maze, or a pair of counts. */
    if (in->line.cell_count == 1 && !text[strspn(text, "0123456789 \t-")]) return LOOSE_NUMBERS;
    /* An item of a heap, such as (7, (3, 4)). */
    return *text == '(' && strcspn(text + 1, "(") < strcspn(text + 1, ")") ? A_TUPLE : "";
}

static void skip_line(reader *in) {
    log_skip_lines(in->log, in->number, 1);
}

/* The line is refused if it turns out to be worded as the expansions are. */
static void doubt_line(reader *in, const char *lead, const char *complaint) {
    wording *kind = wording_for(&in->wordings, lead, false);
    if (kind && !kind->damage.kind)
        problem_set(&kind->damage, PROBLEM_INVALID, "line %u (\"%.60s\"): %s", in->number, in->text,
                    complaint);
    skip_line(in);
}

/* Whether a line that cannot be read is a row in which a number was lost, as in 3,a or NaN,4. */
static bool is_damaged_row(const char *text) {
    const char *separator = text + strcspn(text, ",; ");
    double number;
    if ((*separator != ',' && *separator != ';') || separator[1] == ' ') return false;
    return (separator > text && scan_number(text, &number) == separator) ||
           scan_number(separator + 1, &number) > separator + 1;
}

/* Of the paths that a program prints as it goes, the last is its answer. */
static void add_to_path(reader *in, const spot *cells, uint32_t count) {
    search_log *log = in->log;
    if (!count) return;
    bool starts_again =
        count > 1 && log->path_length && in->list != LIST_OF_PATH && same_spot(*cells, *log->path);
    if (in->path_was_left || starts_again) log->path_length = 0;
    if (!log->path_length) in->path_line = in->number;
    in->path_end_line = in->number;
    log->path_has_moves = false;
    in->path_was_left = false;
    log->names_axes |= in->line.names_axes;
    /* The last cell is said again in "(0,0) -> (1,0)" a move a line, or in "Reached (4,4)". */
    bool repeats = log->path_length && in->list != LIST_OF_PATH &&
                   same_spot(*cells, log->path[log->path_length - 1]) &&
                   (count == 2 || strcmp(lead_of(in), in->path_lead) != 0);
    memcpy(in->path_lead, lead_of(in), strlen(lead_of(in)) + 1);
    for (uint32_t i = repeats; i < count; i++)
        log_add_to_path(log, cells[i]);
}

static void add_cells(reader *in, const char *lead, bool is_list, uint32_t count) {
    const parsed_line *line = &in->line;
    wording *kind = wording_for(&in->wordings, lead, is_list);
    if (!kind) {
        skip_line(in);
        return;
    }
    if (!kind->lines) kind->first_line = in->number;
    kind->lines += in->list == NO_LIST || !kind->lines;
    kind->is_title = line->title_count;
    kind->names_rows |= line->names_rows;
    kind->names_axes |= line->names_axes;
    if (!*kind->unknown_key) memcpy(kind->unknown_key, line->unknown_key, WORD_SIZE);
    for (uint32_t i = 0; i < count; i++) {
        log_entry entry = count == 1 ? line->details : log_entry_blank();
        entry.at = line->cells[i];
        entry.line = in->number;
        wording_add(kind, entry);
    }
    in->path_was_left |= !is_list && kind->first_line < in->path_line;
}

static void add_row(reader *in, log_entry entry) {
    parsed_line kept = in->line;
    in->line = (parsed_line){.cells = &entry.at,
                             .details = entry,
                             .names_axes = true,
                             .names_rows = in->table.names_rows};
    if (in->in_path)
        add_to_path(in, &entry.at, 1);
    else
        add_cells(in, "", false, 1);
    in->line = kept;
}

static void deny_path(reader *in) {
    in->denial_line = in->number;
    in->in_path = false;
}

/* Above the first cell "Shortest path search" is only a title, and among them "found a better path"
 * is only a remark. */
static bool announces_path(const reader *in, bool is_heading) {
    if (!says(in, KEY_PATH) || says(in, KEY_NEIGHBOUR)) return false;
    bool leads = key_of(in->line.lead) == KEY_PATH, follows_cells = in->wordings.count;
    return is_heading || in->line.word_count <= 2 ? leads || follows_cells : leads && follows_cells;
}

static void read_words(reader *in) {
    const parsed_line *line = &in->line;
    const char *text = in->text;
    bool is_heading = text[strlen(text) - 1] == ':' || strchr(text, '[');
    bool denies = says(in, KEY_NEGATION) || says(in, KEY_NOTHING) || strstr(text, "[]");
    if (says(in, KEY_PATH)) in->path_mention = in->number;
    if (says(in, KEY_PATH) && !line->has_numbers && log_read_moves(in->log, text, false)) {
        in->path_line = in->number;
        in->path_was_left = true;
        return;
    }
    if (line->has_numbers && !is_heading) {
        skip_line(in);
        return;
    }
    if (table_read_header(&in->table, text)) return;
    if (strcmp(line->lead, "unreachable") == 0 ||
        (says(in, KEY_PATH) && (denies || says_no_path(text)))) {
        deny_path(in);
    } else if (says(in, KEY_EXPANDED)) {
        in->in_path = false;
    } else if (announces_path(in, is_heading)) {
        in->in_path = in->path_was_left = true;
        in->log->path_heading_line = in->number;
    } else {
        if (is_heading && !line->has_numbers && in->log->path_length) in->in_path = false;
        skip_line(in);
    }
}

static void read_line_without_cells(reader *in) {
    const parsed_line *line = &in->line;
    bool is_entry =
        !isnan(line->details.g) || line->details.has_parent || strstr(in->text, "\"at\"");
    if (is_damaged_row(in->text) || (*in->text == '{' && is_entry))
        doubt_line(in, *in->text == '{' ? AN_OBJECT : "", "expected a cell such as 3,4");
    else if (strcmp(line->lead, "events") == 0 && !line->has_numbers)
        doubt_line(in, "expand", "in a Posthoc trace in YAML, events: must begin its line");
    else if (line->word_count)
        read_words(in);
    else if (line->has_numbers)
        skip_line(in);
}

/* A comment of one word may be a heading. */
static void read_comment(reader *in) {
    const char *text = in->text;
    bool is_spreadsheet_error = *text == '#' && text[1] >= 'A' && text[1] <= 'Z';
    if (is_spreadsheet_error && is_damaged_row(text))
        doubt_line(in, "", "expected a cell such as 3,4");
    char word[WORD_SIZE];
    const char *rest = scan_word(text + strspn(text, "#/ "), word);
    line_key key = rest[strspn(rest, ": ")] ? KEY_NONE : key_of(word);
    if (key == KEY_PATH || key == KEY_EXPANDED) in->in_path = key == KEY_PATH;
}

/* Whether the cell stands in a list, as in [(3, 4)], where it may be alone. */
static bool opens_list(const char *text) {
    const char *bracket = strpbrk(text, "0123456789");
    while (bracket && bracket > text + 1 && strchr("([", bracket[-1]))
        if (strchr("[{", (--bracket)[-1])) return true;
    return false;
}

static void note_opening(reader *in) {
    enum { OPENING_LINES = 200 }; /* room for a drawing of the maze */
    if (in->has_named_start || (in->log->opening.line && in->number > OPENING_LINES)) return;
    in->has_named_start = strcasestr(in->text, "start") || strcasestr(in->text, "source");
    if (in->log->opening.line && !in->has_named_start) return;
    in->log->opening = log_entry_blank();
    in->log->opening.at = in->line.cells[0];
    in->log->opening.line = in->number;
}

static bool speaks_of_others(const reader *in) {
    line_key lead = key_of(in->line.lead);
    return lead == KEY_ASIDE || lead == KEY_NEIGHBOUR || says(in, KEY_PATH);
}

/* For another reading to choose. */
static void keep_form(reader *in, form_kind kind) {
    const char *lead = in->line.lead;
    bool closes = strncmp(lead, "add", 3) == 0 && strcasestr(in->text, "closed");
    line_form form = form_of(in->text, in->is_indented, kind);
    form.first_line = in->number;
    form.is_aside = speaks_of_others(in) && !closes && key_of(lead) != KEY_TAKEN;
    doubts_add_form(&in->log->doubts, &form);
}

/* Returns whether the line has the form that this reading takes for the expansions. */
static bool read_by_form(reader *in, bool is_list) {
    parsed_line *line = &in->line;
    const line_form *chosen = &in->log->reading.form;
    if (line->cell_count > line->path_count) note_opening(in);
    if (!chosen->kind) {
        keep_form(in, is_list ? ITS_LAST_CELL : ITS_ONE_CELL);
        if (is_list) keep_form(in, ALL_ITS_CELLS);
        return false;
    }
    line_form form = form_of(in->text, in->is_indented, chosen->kind);
    if (!same_form(&form, chosen) || (is_list && chosen->kind == ITS_ONE_CELL)) return false;
    if (chosen->kind == ITS_LAST_CELL) line->cells[0] = line->cells[line->cell_count - 1];
    add_cells(in, CHOSEN_FORM, false, chosen->kind == ALL_ITS_CELLS ? line->cell_count : 1);
    return true;
}

/* Whether a line with one cell, under the path's heading, is only a remark. "Goal: (4, 4)" may be
 * the last cell, or follow a path that falls short, so that is left to another reading. */
static bool is_remark_on_path(reader *in) {
    const search_log *log = in->log;
    if (strcmp(lead_of(in), LOOSE_NUMBERS) == 0)
        return log->path_length && !in->path_was_left && strcmp(in->path_lead, LOOSE_NUMBERS) != 0;
    bool stands_out = *in->line.lead && log->path_length > 1 && !*in->path_lead;
    if (key_of(in->line.lead) != KEY_ASIDE && !stands_out) return speaks_of_others(in);
    bool adjoins = in->number <= GREATER(in->path_end_line, log->path_heading_line) + 1;
    in->log->doubts.has_path_labels |= adjoins;
    return !adjoins || !log->reading.labels_in_path;
}

/* As in "Maze solved: [(0, 0), ...]" or "Goal reached: ...". */
static bool reports_success(const reader *in) {
    const char *text = in->text;
    return key_of(in->line.lead) == KEY_ASIDE &&
           (strcasestr(text, "solved") || strcasestr(text, "reached") || strcasestr(text, "found"));
}

/* Reads a line that has cells or opens a list of them, and says which kind of list that is. */
static list_kind read_cells(reader *in) {
    const parsed_line *line = &in->line;
    line_key lead = key_of(line->lead);
    uint32_t before_path = line->cell_count - line->path_count;
    bool is_list = before_path > 1 || !line->cell_count || opens_list(in->text);
    if (lead == KEY_TAKEN) in->in_path = false;
    if (line->cell_count && !in->in_path &&
        read_by_form(in, is_list || (!before_path && line->cell_count > 1)))
        return LIST_SKIPPED;
    if (says(in, KEY_PATH) && says(in, KEY_NEGATION)) {
        deny_path(in); /* "No path to (4,4)" */
        return LIST_SKIPPED;
    }
    /* "Path from (0,0) to (4,4):" heads the cells, and "a better path to (4,4)" has none. */
    if (in->text[strlen(in->text) - 1] == ':' && announces_path(in, true)) {
        in->in_path = in->path_was_left = true;
        return LIST_SKIPPED;
    }
    if (says(in, KEY_PATH) && line->cell_count && line->title_count == line->cell_count) {
        in->path_mention = in->number;
        skip_line(in);
        return LIST_SKIPPED;
    }
    /* "Reached the goal (4,4) by the path ..." */
    bool ends_search = says(in, KEY_ASIDE) && lead != KEY_TAKEN && line->path_count > 1;
    bool lists_path =
        lead != KEY_NEIGHBOUR &&
        (before_path ? ends_search && before_path == 1
                     : says(in, KEY_PATH) && (is_list || line->cell_count > 1 || lead == KEY_PATH));
    bool is_alone = before_path == 1 && !is_list;
    bool is_aside = in->in_path && is_alone ? is_remark_on_path(in) : speaks_of_others(in);
    if (lists_path || (in->in_path && !is_aside)) {
        uint32_t first = lists_path ? GREATER(line->title_count, before_path) : 0;
        add_to_path(in, line->cells + first, line->cell_count - first);
        return LIST_OF_PATH;
    }
    if (is_aside) {
        if (before_path > 1 && reports_success(in))
            add_cells(in, A_RESULT, true, before_path);
        else
            skip_line(in);
        return LIST_SKIPPED;
    }
    if (before_path) add_cells(in, lead_of(in), is_list, before_path);
    /* A printed dictionary holds both lists. Beside one cell, a path is only the way to it. */
    if (is_list && (says(in, KEY_EXPANDED) || before_path > 1))
        add_to_path(in, line->cells + before_path, line->path_count);
    return LIST_OF_CELLS;
}

static void continue_list(reader *in) {
    const parsed_line *line = &in->line;
    if (in->list == LIST_OF_CELLS && says(in, KEY_PATH)) { /* a dictionary's next member */
        in->list = LIST_OF_PATH;
        if (line->depth <= 0 && !line->cell_count) deny_path(in);
    }
    if (in->list == LIST_OF_PATH) add_to_path(in, line->cells, line->cell_count);
    if (in->list == LIST_OF_CELLS) add_cells(in, in->list_lead, true, line->cell_count);
    in->open_brackets += line->depth;
    if (in->open_brackets <= 0) in->list = NO_LIST;
}

static void read_line(reader *in) {
    const parsed_line *line = &in->line;
    const char *text = in->text, *complaint = line_parse(text, &in->line);
    in->log->doubts.has_long_runs |= line->has_long_run;
    in->log->doubts.has_open_objects |= line->depth > 0 && strchr(text, '{');
    if (!complaint && *text == '{' && line->depth > 0 && !says(in, KEY_EXPANDED))
        complaint = "a bracket is not closed; keep an object on one line";
    if (complaint) {
        /* Bare numbers parted by spaces are as likely to be debugging as a cell. */
        bool is_worded = *line->lead && !line->cell_count;
        bool may_be_maze =
            line->has_long_run && (!in->wordings.count || in->log->has_path || in->denial_line);
        if (is_worded || *text == '{' || (is_damaged_row(text) && !may_be_maze))
            doubt_line(in, lead_of(in), complaint);
        else
            skip_line(in);
        return;
    }
    if (in->list != NO_LIST) {
        continue_list(in);
        return;
    }
    if (!line->cell_count) read_line_without_cells(in);
    bool goes_on = line->depth > 0 && strchr(",[", text[strlen(text) - 1]);
    if (!line->cell_count && !goes_on) return;
    list_kind kind = read_cells(in);
    in->list = goes_on ? kind : NO_LIST;
    in->open_brackets = line->depth;
    memcpy(in->list_lead, lead_of(in), strlen(lead_of(in)) + 1);
}

/* A prompt ends no line, so the first expansion comes after it. */
static const char *after_prompt(const char *text) {
    static const char *const openings[] = {"enter ", "please ", "input "};
    const char *colon = strstr(text, ": ");
    for (size_t i = 0; colon && i < COUNT_OF(openings); i++)
        if (strncasecmp(text, openings[i], strlen(openings[i])) == 0) return colon + 2;
    return text;
}

static bool is_amid_search(const search_log *log, uint32_t line) {
    return log->count && log->entries[0].line < line && line < log->entries[log->count - 1].line;
}

bool log_read_lines(search_log *log, char *text, problem *error) {
    reader in = {.log = log, .line.pair_place = log->reading.pair_place};
    log->is_lines = true;
    GROW(in.line.cells, in.line.cell_capacity, 1);
    char *copy = log->strict ? xstrdup(text) : NULL;
    while (text) {
        in.is_indented = *text == ' ';
        in.text = line_trim(strsep(&text, "\n"));
        if (!in.wordings.count) in.text = after_prompt(in.text);
        in.number++;
        log_entry row;
        if (opens_comment(in.text) || strncmp(in.text, "//", 2) == 0)
            read_comment(&in);
        else if (in.table.column_count && table_read_row(&in.table, in.text, &row))
            add_row(&in, row);
        else
            read_line(&in);
    }
    free(in.line.cells);
    bool is_whole = wordings_settle(&in.wordings, log, error);
    /* A path or a dead end that the search went on from was not its answer. */
    if (is_amid_search(log, in.path_line)) log->path_length = 0;
    log->has_path = log->path_length || (in.denial_line && !is_amid_search(log, in.denial_line));
    if (log->count && !log->has_path) log_find_answer(log, copy, &in.wordings, in.path_mention);
    free(copy);
    wordings_finish(&in.wordings, log);
    return is_whole;
}
