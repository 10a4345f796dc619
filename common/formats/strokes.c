/* Finds a drawing of thin walls, and where its posts stand. */
#include "common/formats/strokes.h"

#include "common/base/memory.h"

#include <string.h>

enum { N = 1 << NORTH, E = 1 << EAST, S = 1 << SOUTH, W = 1 << WEST };

static const struct {
    unsigned arms;
    const char *characters;
} box_drawing[] = {
    {E | W, "─━═"},
    {N | S, "│┃║"},
    {S | E, "┌┏╔╭"},
    {S | W, "┐┓╗╮"},
    {N | E, "└┗╚╰"},
    {N | W, "┘┛╝╯"},
    {N | S | E, "├┣╠"},
    {N | S | W, "┤┫╣"},
    {E | W | S, "┬┳╦"},
    {E | W | N, "┴┻╩"},
    {N | E | S | W, "┼╋╬"},
    {N, "╵╹"},
    {E, "╶╺"},
    {S, "╷╻"},
    {W, "╴╸"},
};

/* Such a sign is a post only on a line that begins with one. */
static bool opens_line(span character) {
    enum { DEEPEST_INDENT = 32 };
    const char *first = character.margin;
    while (*first == ' ' && first < character.margin + DEEPEST_INDENT)
        first++;
    return *first == '.' || *first == ':' || *first == '*';
}

unsigned stroke_of(span character) {
    switch (*character.at) {
    case ' ':
        return 0;
    case '-':
    case '=':
        return ACROSS;
    case '_':
        return UNDERSCORE;
    case '|':
        return UPRIGHT;
    case '+':
    case 'o':
    case 'O':
        return POST;
    case '.':
    case ':':
    case '*':
        return opens_line(character) ? POST : OTHER_SIGN;
    default:
        break;
    }
    for (size_t i = 0; span_size(character) == 3 && i < COUNT_OF(box_drawing); i++)
        for (const char *each = box_drawing[i].characters; *each; each += 3)
            if (memcmp(each, character.at, 3) == 0) return box_drawing[i].arms;
    return OTHER_SIGN;
}

typedef struct {
    size_t width, across, upright, posts, underscores, others;
    size_t first, last; /* the columns of strokes */
    unsigned opening;   /* the first stroke */
} tally;

static tally tally_of(span line) {
    tally seen = {0};
    for (; span_size(line); seen.width++) {
        unsigned stroke = stroke_of(span_take_character(&line));
        seen.across += (stroke & ACROSS) != 0;
        seen.upright += (stroke & UPRIGHT) != 0;
        seen.posts += stroke == POST;
        seen.underscores += stroke == UNDERSCORE;
        seen.others += stroke == OTHER_SIGN;
        if (!stroke || stroke == OTHER_SIGN) continue;
        if (!seen.opening) seen.first = seen.width;
        if (!seen.opening) seen.opening = stroke;
        seen.last = seen.width;
    }
    return seen;
}

/* Mostly strokes and spaces, so that a line with a slip in it is refused rather than passed over.
 */
static bool is_drawn(span line) {
    tally seen = tally_of(line);
    if (seen.opening & UPRIGHT && seen.upright >= 2) return true;
    bool has_strokes = seen.across + seen.upright + seen.underscores > 0 || seen.posts >= 2;
    return has_strokes && seen.others * 4 <= seen.width &&
           (seen.others <= 2 || !span_is_prose(line));
}

/* A rule under a title is no top line: the next one does not have walls that hang from it. */
static bool is_top(span line, lines below) {
    tally seen = tally_of(line);
    span next;
    if (!is_drawn(line) || !lines_next_filled(&below, &next)) return false;
    if (seen.opening == POST && seen.others > 2) return false;
    if (seen.opening == POST) return seen.posts >= 2 && seen.last - seen.first + 1 > seen.posts;
    tally under = tally_of(next);
    if (seen.upright && seen.across) return true;
    return !seen.upright && seen.across + seen.underscores && under.upright &&
           !(under.across && under.upright && !span_count(next, '|')) && is_drawn(next);
}

static bool is_listed_post_line(span line) {
    tally seen = tally_of(line);
    return seen.opening == POST && seen.posts >= 2 && !seen.upright;
}

/* The lines of the drawing that begins here. One line that is not drawn may lie inside it. */
static lines extent_from(lines text, size_t *count) {
    lines drawing = text;
    size_t strays = 0;
    *count = 0;
    for (span line; strays < 2 && lines_next_filled(&text, &line);) {
        if (!is_drawn(line)) {
            strays += 1 + span_is_prose(line);
            continue;
        }
        *count += 1 + strays;
        strays = 0;
        drawing.end = text.at;
    }
    return drawing;
}

static bool find_largest(lines text, lines *best) {
    size_t most = 0, count;
    span line;
    for (lines ahead = text; lines_next_filled(&ahead, &line); text = ahead) {
        if (!is_top(line, ahead)) continue;
        lines drawing = extent_from(text, &count);
        while (ahead.at < drawing.end)
            lines_next(&ahead, &line);
        if (count <= most) continue;
        *best = drawing;
        most = count;
    }
    return most > 1;
}

/* The greatest divisor of the columns at which a line has a post or an upright stroke. */
static uint32_t pitch_of(span line, size_t left, uint32_t pitch, unsigned kinds) {
    for (size_t column = 0; span_size(line); column++)
        if (stroke_of(span_take_character(&line)) & kinds && column > left)
            pitch = greatest_divisor(pitch, (uint32_t)(column - left));
    return pitch;
}

bool strokes_is_post_line(const stroke_layout *layout, span line, size_t index) {
    return layout->line_pitch ? index % layout->line_pitch == 0 : is_listed_post_line(line);
}

static void measure_columns(stroke_layout *layout, span top, bool *has_bars) {
    tally first = tally_of(top);
    layout->left = first.first;
    size_t right = first.last;
    span line;
    for (lines text = layout->text; first.opening != POST && lines_next_filled(&text, &line);) {
        tally seen = tally_of(line);
        if (!seen.upright) continue;
        layout->left = LESSER(layout->left, seen.first);
        right = GREATER(right, seen.last);
    }
    uint32_t of_posts = 0, of_bars = 0;
    for (lines text = layout->text; lines_next_filled(&text, &line);) {
        if (is_listed_post_line(line) || tally_of(line).across)
            of_posts = pitch_of(line, layout->left, of_posts, POST);
        of_bars = pitch_of(line, layout->left, of_bars, UPRIGHT);
    }
    *has_bars = of_bars > 0;
    /* Under a full line of posts, a bar that is out of place is a slip. */
    bool top_has_all =
        first.opening == POST && of_posts && first.posts == (right - layout->left) / of_posts + 1;
    layout->has_posts = top_has_all && !layout->is_underscores &&
                        (first.posts > 2 || !of_bars || of_bars % of_posts == 0);
    layout->pitch = layout->has_posts ? of_posts : greatest_divisor(of_posts, of_bars);
    if (layout->pitch) layout->width = (right - layout->left + layout->pitch - 1) / layout->pitch;
}

static void measure_rows(stroke_layout *layout) {
    uint32_t index = 0, line_pitch = 0, post_lines = 0;
    span line;
    for (lines text = layout->text; lines_next_filled(&text, &line); index++) {
        tally seen = tally_of(line);
        post_lines += is_listed_post_line(line);
        if (seen.across || (layout->is_underscores && seen.underscores))
            line_pitch = greatest_divisor(line_pitch, index);
    }
    size_t tallest = layout->is_underscores ? layout->pitch - 1 : GREATER(2, layout->pitch / 2 + 1);
    /* Rows with no level wall between them are not one tall row. */
    while (line_pitch % 2 == 0 && line_pitch > tallest)
        line_pitch /= 2;
    layout->line_pitch = layout->has_posts ? 0 : line_pitch ? line_pitch : 1;
    layout->height = layout->has_posts ? post_lines - 1 : (index - 1) / layout->line_pitch;
}

bool strokes_find(lines text, stroke_layout *layout) {
    *layout = (stroke_layout){0};
    span top;
    if (!find_largest(text, &layout->text)) return false;
    text = layout->text;
    lines_next_filled(&text, &top);
    tally first = tally_of(top);
    layout->is_underscores = first.underscores > first.across;
    bool has_bars;
    measure_columns(layout, top, &has_bars);
    if (layout->has_posts && !is_listed_post_line(top)) return false;
    measure_rows(layout);
    bool is_box = first.upright && !span_count(top, '|');
    /* Bars on every line beside dashes are a drawing in blocks. */
    if (!is_box && !layout->is_underscores && layout->line_pitch == 1) return false;
    return layout->width && layout->pitch >= 2U - is_box &&
           (has_bars || (layout->has_posts && layout->pitch > 2 && first.across));
}

unsigned strokes_resemblance(lines sample) {
    stroke_layout layout;
    return strokes_find(sample, &layout) ? lines_count(layout.text, is_drawn) : 0;
}
