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

enum { NO_PARENT = 1 << 30, MAX_OPENING_BYTES = 80 };

typedef struct {
    parsed_line *line;
    const char *complaint;
    line_key label;
    double named[KEY_UNUSED + 1]; /* by key, or NaN */
    double run[4];
    unsigned run_length;
    bool in_parent, after_type, is_object;
    bool y_first; /* the line said "(y, x)" or "(row, col)" */
    bool says_row;
    int parent_depth; /* inside more brackets than this, all is the parent's; or NO_PARENT */
    bool lists_path;
    bool lists_others; /* as in "(3, 4) neighbours: ..." */
    bool after_preposition, after_amount_name;
    bool after_opening;  /* the run began right after a bracket */
    bool has_enclosed;   /* some cell had brackets of its own */
    int first_depth;     /* of the first cell */
    const char *text;    /* the whole line */
    const char *opening; /* where the words before the first cell end */
} scanner;

static void add_pair(scanner *scan, double x, double y) {
    parsed_line *line = scan->line;
    bool is_parent = scan->in_parent || line->depth > scan->parent_depth;
    bool is_listed = line->cell_count == 1 && line->depth > scan->first_depth;
    scan->lists_others |= is_listed && !is_parent && !scan->lists_path && !scan->is_object;
    spot at;
    if (!spot_from_numbers(x, y, &at)) {
        if (!scan->lists_others) scan->complaint = "a cell's x and y must be whole numbers";
    } else if (is_parent) {
        if (!line->details.has_parent) line->details.parent = at; /* not the parent's parent */
        line->details.has_parent = true;
    } else if (!scan->lists_others) {
        if (!line->cell_count) scan->first_depth = line->depth;
        line->title_count += scan->after_preposition && line->title_count == line->cell_count;
        GROW(line->cells, line->cell_capacity, line->cell_count + 1);
        line->cells[line->cell_count++] = at;
        line->path_count += scan->lists_path;
    }
    scan->in_parent = scan->after_preposition = false;
}

static void add_named_pair(scanner *scan, double x, double y) {
    scan->line->names_axes = true;
    scan->line->names_rows = scan->says_row;
    add_pair(scan, scan->says_row ? y : x, scan->says_row ? x : y);
}

static void end_run(scanner *scan) {
    if (scan->has_enclosed && !scan->in_parent && !scan->lists_path) scan->run_length = 0;
    unsigned place = scan->line->pair_place;
    scan->line->has_long_run |= scan->run_length > 2;
    if (scan->run_length > 2 && place && place < scan->run_length) {
        memmove(scan->run, scan->run + place - 1, 2 * sizeof *scan->run);
        scan->run_length = 2;
    }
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

/* Beside a cell in brackets of its own, loose numbers are counts and costs: 7 3 (1, 2) 3 4. */
static void end_enclosed_pair(scanner *scan) {
    parsed_line *line = scan->line;
    bool is_own = !scan->in_parent && line->depth <= scan->parent_depth && !scan->lists_path &&
                  !scan->lists_others;
    if (is_own && !scan->has_enclosed && !line->names_axes && !line->path_count &&
        (!line->cell_count || line->depth == scan->first_depth + 1)) {
        line->cell_count = line->title_count = 0;
        scan->complaint = NULL;
    }
    bool had_enclosed = scan->has_enclosed;
    scan->has_enclosed = false;
    end_run(scan);
    scan->has_enclosed = had_enclosed || is_own;
}

static void pair_up(scanner *scan, line_key x, line_key y) {
    if (isnan(scan->named[x]) || isnan(scan->named[y])) return;
    scan->in_parent |= x == KEY_PARENT_X;
    add_named_pair(scan, scan->named[x], scan->named[y]);
    scan->named[x] = scan->named[y] = NAN;
}

static void take_number(scanner *scan, double number) {
    scan->line->has_numbers = true;
    scan->after_amount_name = false;
    if (scan->label == KEY_NONE || scan->label > KEY_UNUSED) {
        if (scan->run_length == 2 && scan->lists_path) end_run(scan); /* as in "path 0 0 1 0" */
        if (scan->run_length < COUNT_OF(scan->run)) scan->run[scan->run_length] = number;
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

/* A list of cells repeats its words, as in Point(1, 2) Point(3, 4). Any other word after the first
 * cell turns to something else. */
static bool changes_subject(const scanner *scan, const char *word, size_t size, line_key key) {
    if (key != KEY_NONE) return key == KEY_NEIGHBOUR || key == KEY_ASIDE;
    size_t before = LESSER((size_t)(scan->opening - scan->text), MAX_OPENING_BYTES);
    return !memmem(scan->opening - before, before, word, size);
}

/* `word` is the text from `start` to `end`, in lower case. */
static void take_word(scanner *scan, const char *word, const char *start, const char *end) {
    parsed_line *line = scan->line;
    line_key key = key_of(word);
    end_run(scan);
    if (!line->cell_count) scan->opening = end;
    if ((!line->cell_count && !scan->is_object && says_more(key, line->lead)) || scan->after_type)
        memcpy(line->lead, word, strlen(word) + 1);
    if (!line->cell_count) line->keys |= 1U << key;
    line->word_count++;
    scan->says_row |= strcmp(word, "row") == 0;
    scan->y_first |= scan->label == KEY_Y && key == KEY_X;
    scan->lists_path = key == KEY_PATH || (scan->lists_path && key != KEY_EXPANDED);
    scan->lists_others =
        line->cell_count == 1 && !scan->lists_path && !scan->is_object &&
        (scan->lists_others || changes_subject(scan, start, (size_t)(end - start), key));
    scan->after_preposition = is_preposition(word);
    scan->after_opening = false;
    scan->after_type = key == KEY_TYPE;
    /* A parent may be wrapped, as in parent=Point(x=1, y=2). */
    bool wraps = key == KEY_X || key == KEY_Y || (key == KEY_NONE && strcmp(word, "at") != 0);
    scan->in_parent = (key == KEY_PARENT && !scan->lists_path) || (scan->in_parent && wraps);
    /* In g + h = 7 and in g, h = 3, 4 the number after h is not h. */
    bool names_amount = key == KEY_G || key == KEY_H;
    scan->label = names_amount && scan->after_amount_name ? KEY_UNUSED : key;
    scan->lists_others |= line->cell_count == 1 && names_amount && scan->after_amount_name;
    scan->after_amount_name = names_amount;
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
    bool opens = sign == '(' || sign == '[' || sign == '{';
    bool closes = sign == ')' || sign == ']' || sign == '}';
    if (closes && scan->after_opening && scan->run_length == 2)
        end_enclosed_pair(scan);
    else
        end_run(scan);
    scan->after_opening = opens;
    scan->after_preposition &= sign != ':';
    int *depth = &scan->line->depth;
    if (sign == ':' && !*depth && scan->line->cell_count <= 2 && rest[1] == ' ' &&
        (rest[2] == '(' || rest[2] == '['))
        scan->line->title_count = scan->line->cell_count;
    if (opens) {
        if (scan->in_parent) scan->parent_depth = LESSER(scan->parent_depth, *depth);
        ++*depth;
    }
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

/* Whether the text has this letter, in either case, before a number: as in r=3, r: 3 or R3. Returns
 * the number's place, or NULL. */
static const char *after_index_name(const char *text, char letter) {
    if ((*text | 0x20) != letter || text[1] == ' ') return NULL;
    return text + 1 + strspn(text + 1, "=: ");
}

/* A cell as indexes: [3][4], r=3 c=4, R3C4 or i=3, j=4. Alone, those letters could be anything. */
static const char *scan_indexes(const char *text, double pair[2]) {
    bool is_row = (*text | 0x20) == 'r', is_named = *text != '[';
    const char *first = is_named ? after_index_name(text, is_row ? 'r' : 'i') : text + 1;
    const char *second = first ? scan_number(first, &pair[0]) : NULL;
    if (second == first) return text;
    if (is_named)
        second = after_index_name(second + strspn(second, ", "), is_row ? 'c' : 'j');
    else
        second = strncmp(second, "][", 2) == 0 ? second + 2 : NULL;
    const char *end = second ? scan_number(second, &pair[1]) : NULL;
    return end != second && (is_named || *end++ == ']') ? end : text;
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
    if (*text == '#') { /* a count */
        end_run(scan);
        return text + 1 + strspn(text + 1, "0123456789");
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
        take_word(scan, word, text, end);
        bool is_unknown = scan->is_object && scan->label == KEY_NONE && strcmp(word, "at") != 0;
        if (is_unknown && !*scan->line->unknown_key && has_plain_value(end))
            memcpy(scan->line->unknown_key, word, strlen(word) + 1);
        return end;
    }
    take_sign(scan, text);
    return text + 1;
}

char *line_trim(char *text) {
    text += strspn(text, " ");
    for (char *end = text + strlen(text); end > text && end[-1] == ' ';)
        *--end = '\0';
    return text;
}

bool opens_comment(const char *text) {
    if (*text != '#') return false;
    size_t digits = strspn(text + 1, "0123456789");
    return !digits || text[1 + digits] == ',';
}

const char *line_parse(const char *text, parsed_line *line) {
    *line = (parsed_line){.cells = line->cells,
                          .cell_capacity = line->cell_capacity,
                          .pair_place = line->pair_place,
                          .details = log_entry_blank()};
    scanner scan = {.line = line,
                    .text = text,
                    .opening = text,
                    .is_object = *text == '{',
                    .parent_depth = NO_PARENT};
    for (size_t key = 0; key < COUNT_OF(scan.named); key++)
        scan.named[key] = NAN;
    while (*text && !opens_comment(text))
        text = take_token(&scan, text);
    end_run(&scan);
    if (isfinite(scan.named[KEY_G])) line->details.g = scan.named[KEY_G];
    if (isfinite(scan.named[KEY_H])) line->details.h = scan.named[KEY_H];
    if (!isnan(scan.named[KEY_X]) || !isnan(scan.named[KEY_Y])) return "a cell needs both x and y";
    return scan.complaint;
}
