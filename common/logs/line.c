/* A line is read as words and runs of numbers. A word labels the run after it, and a run of two is
 * a cell. That one rule covers 3,4 and (3, 4), x=3 y=4, JSON, and the way that Python, Java and
 * JavaScript print their objects. */
#include "common/logs/line.h"

#include "common/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

const char *scan_word(const char *text, char word[WORD_SIZE]) {
    size_t length = 0;
    for (; is_letter(*text) || (length && is_digit(*text)); text++)
        if (length < WORD_SIZE - 1)
            word[length++] = *text >= 'A' && *text <= 'Z' ? (char)(*text - 'A' + 'a') : *text;
    word[length] = '\0';
    return text;
}

const char *scan_number(const char *text, double *number) {
    const char *digits = text + (*text == '-' || *text == '+'), *end = digits;
    if (!is_digit(digits[*digits == '.'])) return text;
    double whole = 0;
    for (; is_digit(*end); end++)
        whole = whole * 10 + (*end - '0');
    *number = *text == '-' ? -whole : whole;
    if (*end != '.' && *end != 'e' && *end != 'E') return end;
    char *after;
    *number = strtod(text, &after);
    return after;
}

enum { NO_PARENT = 1 << 30 };

typedef struct {
    parsed_line *line;
    const char *complaint;
    line_key label;
    double named[KEY_UNUSED + 1]; /* by key, or NaN */
    double run[2];
    unsigned run_length;
    bool in_parent, after_type, is_object;
    bool y_first; /* the line said "(y, x)" or "(row, col)" */
    bool says_row;
    int parent_depth; /* inside more brackets than this, all is the parent's; or NO_PARENT */
    bool lists_path;
    bool lists_others; /* as in "(3, 4) neighbours: ..." */
} scanner;

static void add_pair(scanner *scan, double x, double y) {
    parsed_line *line = scan->line;
    spot at;
    if (!spot_from_numbers(x, y, &at)) {
        scan->complaint = "a cell's x and y must be whole numbers";
    } else if (scan->in_parent || line->depth > scan->parent_depth) {
        if (!line->details.has_parent) line->details.parent = at; /* not the parent's parent */
        line->details.has_parent = true;
    } else if (!scan->lists_others) {
        GROW(line->cells, line->cell_capacity, line->cell_count + 1);
        line->cells[line->cell_count++] = at;
        line->path_count += scan->lists_path;
    }
    scan->in_parent = false;
}

static void add_named_pair(scanner *scan, double x, double y) {
    scan->line->names_axes = true;
    scan->line->names_rows = scan->says_row;
    add_pair(scan, scan->says_row ? y : x, scan->says_row ? x : y);
}

static void end_run(scanner *scan) {
    if (scan->run_length > 2)
        scan->complaint =
            "more than two numbers in a row; label the others, as in 3,4 g=7 h=12, or "
            "begin the file with a header such as x,y,g,h";
    if (scan->run_length == 2 && scan->y_first)
        add_named_pair(scan, scan->run[1], scan->run[0]);
    else if (scan->run_length == 2)
        add_pair(scan, scan->run[0], scan->run[1]);
    if (scan->run_length) scan->in_parent = false;
    scan->run_length = 0;
}

static void pair_up(scanner *scan, line_key x, line_key y) {
    if (isnan(scan->named[x]) || isnan(scan->named[y])) return;
    scan->in_parent |= x == KEY_PARENT_X;
    add_named_pair(scan, scan->named[x], scan->named[y]);
    scan->named[x] = scan->named[y] = NAN;
}

static void take_number(scanner *scan, double number) {
    scan->line->has_numbers = true;
    if (scan->label == KEY_NONE || scan->label > KEY_UNUSED) {
        if (scan->run_length == 2 && scan->lists_path) end_run(scan); /* as in "path 0 0 1 0" */
        if (scan->run_length < 2) scan->run[scan->run_length] = number;
        scan->run_length++;
        return;
    }
    bool parents_own = scan->line->depth > scan->parent_depth && scan->label >= KEY_G;
    if (!parents_own) scan->named[scan->label] = number;
    scan->label = KEY_NONE;
    pair_up(scan, KEY_X, KEY_Y);
    pair_up(scan, KEY_PARENT_X, KEY_PARENT_Y);
}

/* Whether a word tells better than the lead so far what the line is about. */
static bool says_more(line_key key, const char *lead) {
    if ((key != KEY_NONE && key <= KEY_UNUSED) || key == KEY_PREFIX) return false;
    if (!*lead || key == KEY_NEIGHBOUR) return true;
    return key == KEY_TAKEN && key_of(lead) != KEY_NEIGHBOUR && key_of(lead) != KEY_TAKEN;
}

static void take_word(scanner *scan, const char *word) {
    parsed_line *line = scan->line;
    line_key key = key_of(word);
    end_run(scan);
    if ((!line->cell_count && !scan->is_object && says_more(key, line->lead)) || scan->after_type)
        memcpy(line->lead, word, strlen(word) + 1);
    if (!line->cell_count) line->keys |= 1U << key;
    line->word_count++;
    scan->says_row |= strcmp(word, "row") == 0;
    scan->y_first |= scan->label == KEY_Y && key == KEY_X;
    scan->lists_path = key == KEY_PATH || (scan->lists_path && key != KEY_EXPANDED);
    scan->lists_others = line->cell_count == 1 && !scan->lists_path && !scan->is_object &&
                         (scan->lists_others || key == KEY_NEIGHBOUR || key == KEY_ASIDE);
    scan->after_type = key == KEY_TYPE;
    /* A parent may be wrapped, as in parent=Point(x=1, y=2). */
    bool wraps = key == KEY_X || key == KEY_Y || (key == KEY_NONE && strcmp(word, "at") != 0);
    scan->in_parent = (key == KEY_PARENT && !scan->lists_path) || (scan->in_parent && wraps);
    scan->label = key;
}

/* Whether the numbers are written 0,0 1,0 or "0,0","1,0": a space or a quote then parts cells, not
 * coordinates. */
static bool ends_tight_pair(const scanner *scan, const char *number, const char *end) {
    const char *next = end + (*end == ',' || *end == ';');
    return scan->run_length == 2 && number[-1] == ',' &&
           (*next == ' ' || *end == '"' || *end == '\'');
}

static void take_sign(scanner *scan, const char *rest) {
    char sign = *rest;
    if (sign == ' ' || sign == '\t' || sign == ',' || sign == ';' || sign == '"' || sign == '\'')
        return;
    end_run(scan);
    int *depth = &scan->line->depth;
    if (sign == ':' && !*depth && scan->line->cell_count <= 2 && rest[1] == ' ' &&
        (rest[2] == '(' || rest[2] == '['))
        scan->line->title_count = scan->line->cell_count;
    if (sign == '(' || sign == '[' || sign == '{') {
        if (scan->in_parent) scan->parent_depth = LESSER(scan->parent_depth, *depth);
        ++*depth;
    }
    bool closes = sign == ')' || sign == ']' || sign == '}';
    if (closes && --*depth <= scan->parent_depth) scan->parent_depth = NO_PARENT;
    if (sign != ':' && sign != '=') scan->label = KEY_NONE; /* "(x, y) = (3, 4)" labels nothing */
}

/* NumPy prints 3 as np.int64(3). */
static const char *scan_numpy_number(const char *text, double *number) {
    char type[WORD_SIZE];
    if (strncmp(text, "np.", 3) != 0) return text;
    const char *open = scan_word(text + 3, type);
    if (*open != '(') return text;
    const char *close = scan_number(open + 1, number);
    return close > open + 1 && *close == ')' ? close + 1 : text;
}

/* A cell as indexes: [3][4], r=3 c=4 or i=3, j=4. Alone, those letters could be anything. */
static const char *scan_indexes(const char *text, double pair[2]) {
    bool is_named = *text == 'r' || *text == 'i';
    if (is_named ? text[1] != '=' && text[1] != ':' : *text != '[') return text;
    const char *first = text + 1 + (is_named ? strspn(text + 1, "=: ") : 0);
    const char *second = scan_number(first, &pair[0]);
    if (second == first) return text;
    if (is_named) second += strspn(second, ", ");
    bool goes_on = is_named ? *second == (*text == 'r' ? 'c' : 'j') : strncmp(second, "][", 2) == 0;
    if (!goes_on) return text;
    second += is_named ? 1 + strspn(second + 1, "=: ") : 2;
    const char *end = scan_number(second, &pair[1]);
    return end > second && (is_named || *end++ == ']') ? end : text;
}

/* Whether a word is a key with a plain value. A value in brackets is read, whatever its key. */
static bool has_plain_value(const char *after_word) {
    const char *colon = after_word + (*after_word == '"' || *after_word == '\'');
    return *colon == ':' && !strchr("[({", colon[1 + (colon[1] == ' ')]);
}

static const char *take_token(scanner *scan, const char *text) {
    char word[WORD_SIZE];
    double number = 0;
    if (text[0] == '\033' && text[1] == '[') { /* a colour */
        text += 2 + strspn(text + 2, "0123456789;");
        return text + (*text != '\0');
    }
    double pair[2];
    const char *end = scan_indexes(text, pair);
    if (end > text) {
        end_run(scan);
        scan->line->has_numbers = true;
        add_pair(scan, pair[0], pair[1]);
        return end;
    }
    end = *text == 'n' ? scan_numpy_number(text, &number) : scan_number(text, &number);
    if (end > text) {
        take_number(scan, number);
        if (ends_tight_pair(scan, text, end)) end_run(scan);
        /* A date, a time or a version, such as 2024-05-01, 10:30 or 1.4.0, holds no cell. */
        if (*end && is_digit(end[1]) && strchr("-/:.", *end)) {
            scan->run_length = 0;
            end += strspn(end, "0123456789-/:.");
        }
        return end;
    }
    end = scan_word(text, word);
    if (end > text) {
        take_word(scan, word);
        bool is_unknown = scan->is_object && scan->label == KEY_NONE && strcmp(word, "at") != 0;
        if (is_unknown && !*scan->line->unknown_key && has_plain_value(end))
            memcpy(scan->line->unknown_key, word, strlen(word) + 1);
        return end;
    }
    take_sign(scan, text);
    return text + 1;
}

const char *line_parse(const char *text, parsed_line *line) {
    *line = (parsed_line){
        .cells = line->cells, .cell_capacity = line->cell_capacity, .details = log_entry_blank()};
    scanner scan = {.line = line, .is_object = *text == '{', .parent_depth = NO_PARENT};
    for (size_t key = 0; key < COUNT_OF(scan.named); key++)
        scan.named[key] = NAN;
    while (*text && *text != '#')
        text = take_token(&scan, text);
    end_run(&scan);
    if (isfinite(scan.named[KEY_G])) line->details.g = scan.named[KEY_G];
    if (isfinite(scan.named[KEY_H])) line->details.h = scan.named[KEY_H];
    if (!isnan(scan.named[KEY_X]) || !isnan(scan.named[KEY_Y])) return "a cell needs both x and y";
    return scan.complaint;
}
