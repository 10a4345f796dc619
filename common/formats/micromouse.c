/* Micromouse text: lines of posts and walls, with a line of cells between each two. */
#include "common/formats/codec.h"
#include "common/formats/marks.h"
#include "common/formats/walls.h"

#include <string.h>

static bool is_post(char character) {
    return character == 'o' || character == 'O' || character == '+';
}

/* Mostly posts and walls, so that a line with a slip in it is refused rather than passed over. */
static bool is_post_line(span line) {
    line = span_trimmed(line);
    size_t posts = 0, others = 0;
    for (const char *at = line.at; at < line.end; at++) {
        posts += is_post(*at);
        others += !is_post(*at) && *at != '-' && *at != ' ';
    }
    return posts >= 2 && others <= 1 && span_size(line) > posts + others && *line.at != '-';
}

static bool is_maze_line(span line) {
    return is_post_line(line) || *span_trimmed(line).at == '|';
}

static unsigned resemblance(lines sample) {
    return lines_count(sample, is_post_line) ? lines_count(sample, is_maze_line) : 0;
}

typedef struct {
    maze *grid;
    size_t indent, pitch; /* in characters: before the first post, and from post to post */
    uint32_t edge_gaps;   /* in the line of posts last read */
    problem *error;
} reader;

/* Missing characters are spaces, since the ends of lines get trimmed. */
static char character_at(span line, size_t column) {
    return column < span_size(line) ? line.at[column] : ' ';
}

static bool refuse(const reader *from, span line, size_t column, const char *expected) {
    if (column >= span_size(line))
        return span_fail(span_end(line), from->error, "the line ends too soon; expected %s",
                         expected);
    line.at += column;
    span character = span_take_character(&line);
    return span_fail(character, from->error, "expected %s, not \"%.*s\"", expected,
                     SPAN_QUOTED(character));
}

static bool check_margins(const reader *from, span line) {
    size_t first = (size_t)(span_trimmed(line).at - line.at);
    size_t length = from->indent + from->grid->width * from->pitch + 1;
    if (span_size(line) && first < from->indent)
        return refuse(from, line, first, "the same indent as the top line");
    return span_size(line) <= length ||
           refuse(from, line, length, "the line to end where the top line does");
}

/* The walls north of row `y`. */
static bool read_posts(reader *from, span line, uint32_t y) {
    maze *grid = from->grid;
    from->edge_gaps = 0;
    for (uint32_t x = 0; x <= grid->width; x++) {
        size_t column = from->indent + x * from->pitch;
        if (!is_post(character_at(line, column)))
            return refuse(from, line, column, "a post (o or +)");
        if (x == grid->width) break;
        char wall = character_at(line, column + 1) == ' ' ? ' ' : '-';
        for (size_t i = 1; i < from->pitch; i++)
            if (character_at(line, column + i) != wall)
                return refuse(from, line, column + i, "a whole wall (---) or a whole gap");
        from->edge_gaps += wall == ' ';
        if (wall == '-' && y < grid->height)
            maze_set_wall(grid, maze_cell(grid, x, y), NORTH, true);
    }
    return check_margins(from, line);
}

static bool read_cells(const reader *from, span line, uint32_t y) {
    maze *grid = from->grid;
    for (size_t i = 0; i <= grid->width * from->pitch; i++) {
        size_t column = from->indent + i, x = i / from->pitch;
        char character = character_at(line, column);
        if (character == ' ') continue;
        if (i % from->pitch == 0) {
            if (character != '|') return refuse(from, line, column, "a wall (|) or a space");
            if (x < grid->width) maze_set_wall(grid, maze_cell(grid, x, y), WEST, true);
            continue;
        }
        mark kind = mark_of_letter(character);
        if (kind == MARK_UNKNOWN) return refuse(from, line, column, "S, G or a space in a cell");
        span where = line;
        where.at += column;
        if (!mark_place(grid, maze_cell(grid, x, y), kind, where, from->error)) return false;
    }
    return check_margins(from, line);
}

/* The outer edge always blocks, but a bottom line full of gaps under a whole top one, with the
 * start missing too, is an inner line. */
static bool looks_cut_short(const reader *from, uint32_t top_gaps) {
    return from->grid->start == NO_CELL && top_gaps <= 1 && from->edge_gaps > 2;
}

static bool read_lines(reader *from, lines text) {
    span line;
    lines_next(&text, &line);
    if (!read_posts(from, line, 0)) return false;
    uint32_t top_gaps = from->edge_gaps;
    for (uint32_t y = 0; y < from->grid->height; y++) {
        uint32_t above = line.number;
        lines_next_filled(&text, &line);
        /* A row with no walls at all is a blank line. Under a whole wall, that parts two mazes. */
        if (is_post_line(line) && !from->edge_gaps)
            return span_fail(line, from->error,
                             "expected a line of cells above this one; a file holds one maze");
        if (!is_post_line(line) || line.number == above + 1) {
            if (!read_cells(from, line, y)) return false;
            if (!lines_next_filled(&text, &line))
                return span_fail(span_end(line), from->error,
                                 "the file ends before the bottom line of posts");
        }
        if (!read_posts(from, line, y + 1)) return false;
    }
    if (looks_cut_short(from, top_gaps))
        return span_fail(line, from->error,
                         "the last line has %u gaps, so the file looks cut short; end it with the "
                         "bottom wall",
                         from->edge_gaps);
    if (lines_skip_to(&text, is_maze_line) && lines_next(&text, &line))
        return span_fail(span_end(line), from->error,
                         "the file ends before the bottom line of posts");
    assume_mouse_ends(from->grid);
    return true;
}

static maze *read_micromouse(lines text, const limits *allowed, problem *error) {
    span top = {.number = 1};
    bool found = lines_skip_to(&text, is_maze_line);
    lines ahead = text;
    if (found) lines_next(&ahead, &top);
    size_t height = found && is_post_line(top) ? lines_count(ahead, is_post_line) : 0;
    if (!height) {
        span_fail(top, error, "a maze starts and ends with a line of posts, such as o---o---o");
        return NULL;
    }
    span posts = span_trimmed(top);
    reader from = {.indent = (size_t)(posts.at - top.at), .pitch = 2, .error = error};
    while (from.pitch + 1 < span_size(posts) && !is_post(posts.at[from.pitch]))
        from.pitch++;
    size_t width = (span_size(posts) + from.pitch - 2) / from.pitch;
    if (!maze_check_size(width, height, allowed->cells, error)) return NULL;
    from.grid = maze_new(width, height, false);
    return keep_if(read_lines(&from, text), from.grid);
}

enum { PITCH = 4 };

static char *add_blank_line(const maze *grid, buffer *out) {
    size_t size = PITCH * (size_t)grid->width + 2;
    char *line = memset(buffer_reserve(out, size), ' ', size);
    line[size - 1] = '\n';
    out->size += size;
    return line;
}

static void write_posts(const maze *grid, uint32_t y, direction side, buffer *out) {
    char *line = add_blank_line(grid, out);
    for (size_t x = 0; x < grid->width; x++) {
        bool closed = walls_shown(grid, maze_cell(grid, x, y)) & 1U << side;
        memcpy(line + PITCH * x, closed ? "o---o" : "o   o", PITCH + 1);
    }
}

static void write_row(void *source, uint64_t y, buffer *out) {
    const maze *grid = source;
    if (!y) write_posts(grid, 0, NORTH, out);
    char *line = add_blank_line(grid, out);
    cell first = maze_cell(grid, 0, y);
    line[0] = '|';
    for (size_t x = 0; x < grid->width; x++)
        if (walls_shown(grid, first + x) & 1 << EAST) line[PITCH * (x + 1)] = '|';
    for (uint32_t i = 0; i < grid->goal_count; i++)
        if (grid->goals[i] - first < grid->width) line[PITCH * (grid->goals[i] - first) + 2] = 'G';
    if (grid->start - first < grid->width) {
        char *start = &line[PITCH * (grid->start - first) + 2];
        start[*start == 'G' ? -1 : 0] = 'S';
    }
    write_posts(grid, y, SOUTH, out);
}

static bool write_micromouse(const maze *grid, const export_options *options, const limits *allowed,
                             answer *out, problem *error) {
    (void)options, (void)allowed, (void)error;
    answer_add_parts(out, grid, grid->height, write_row);
    return true;
}

const codec micromouse_codec = {
    .name = "micromouse",
    .title = "micromouse text",
    .resemblance = resemblance,
    .read_text = read_micromouse,
    .media_type = PLAIN_TEXT,
    .extension = "txt",
    .drops = DROPS_FEATURES | DROPS_BLOCKED,
    .stream = write_micromouse,
};
