#include "common/formats/headings.h"

#include "common/base/memory.h"

#include <ctype.h>
#include <string.h>

/* The next run of letters or of digits. */
static span take_token(span *line) {
    while (line->at < line->end && !isalnum((unsigned char)*line->at))
        line->at++;
    span token = *line;
    while (line->at < line->end && isalnum((unsigned char)*line->at) &&
           !isdigit((unsigned char)*line->at) == !isdigit((unsigned char)*token.at))
        line->at++;
    token.end = line->at;
    return token;
}

static bool is_one_of(span word, const char *const *words) {
    for (; *words; words++)
        if (span_is(word, *words)) return true;
    return false;
}

static bool take_pair(span *line, point *pair) {
    static const char *const fillers[] = {"x",        "y",     "at",   "is",   "pos",
                                          "position", "point", "cell", "node", NULL};
    span ahead = *line, token;
    uint32_t numbers[2];
    for (size_t i = 0; i < 2; i++) {
        while (is_one_of(token = take_token(&ahead), fillers))
            continue;
        if (!span_to_count(token, &numbers[i])) return false;
    }
    *pair = (point){numbers[0], numbers[1]};
    *line = ahead;
    return true;
}

static void gather_labelled(headings *found, span line) {
    static const char *const starts[] = {"start", "entry", "entrance", "source",
                                         "src",   "begin", NULL};
    static const char *const goals[] = {"goal",   "end",         "exit", "finish",
                                        "target", "destination", "dest", NULL};
    for (span word; span_size(word = take_token(&line));) {
        if (!found->has_start && is_one_of(word, starts))
            found->has_start = take_pair(&line, &found->start);
        if (!found->has_goal && is_one_of(word, goals))
            found->has_goal = take_pair(&line, &found->goal);
    }
}

static void gather_bare(headings *found, span line) {
    headings more = *found;
    if (strchr("#/", *span_trimmed(line).at)) return;
    if (!more.bare_count) more.first_line = line;
    for (span token; span_size(token = take_token(&line));) {
        uint32_t number;
        if (span_is(token, "x")) continue;
        if (!span_to_count(token, &number)) return;
        if (more.bare_count < HEADING_NUMBERS) more.bare[more.bare_count] = number;
        more.bare_count++;
    }
    *found = more;
}

void headings_gather(headings *found, lines text) {
    for (span line; lines_next_filled(&text, &line);) {
        gather_labelled(found, line);
        gather_bare(found, line);
    }
}

static bool has_size(const headings *found) {
    return found->bare_count == 2 || found->bare_count == 6;
}

static bool begins_with_size(const headings *found, size_t width, size_t height) {
    uint32_t a = found->bare[0], b = found->bare[1];
    return (a == width && b == height) || (a == height && b == width);
}

bool headings_give_size(const headings *found, size_t width, size_t height) {
    return has_size(found) && begins_with_size(found, width, height);
}

bool headings_check_size(const headings *found, uint32_t width, uint32_t height, problem *error) {
    uint32_t a = found->bare[0], b = found->bare[1], rows = a == width ? b : a;
    if (!has_size(found) || (a != width && b != width) || rows <= height) return true;
    return span_fail(found->first_line, error,
                     "the size is %u by %u, but the file is cut short after %u rows", a, b, height);
}

/* How a file counts. */
typedef struct {
    bool x_first;
    uint32_t origin;
} convention;

static cell cell_of(const maze *grid, point pair, convention how) {
    uint32_t x = (how.x_first ? pair.x : pair.y) - how.origin,
             y = (how.x_first ? pair.y : pair.x) - how.origin;
    if (x >= grid->width || y >= grid->height) return NO_CELL;
    return grid->terrain[maze_cell(grid, x, y)] == BLOCKED ? NO_CELL : maze_cell(grid, x, y);
}

static bool fits(const headings *ends, const maze *grid, convention how) {
    return (!ends->has_start || cell_of(grid, ends->start, how) != NO_CELL) &&
           (!ends->has_goal || cell_of(grid, ends->goal, how) != NO_CELL);
}

static void note_other_order(const headings *ends, const maze *grid, convention how, reading *in) {
    how.x_first = !how.x_first;
    bool differs = (ends->has_start && ends->start.x != ends->start.y) ||
                   (ends->has_goal && ends->goal.x != ends->goal.y);
    if (!differs || !fits(ends, grid, how)) return;
    json_t *options = json_object();
    buffer words = {0};
    for (int is_goal = 0; is_goal < 2; is_goal++) {
        if (!(is_goal ? ends->has_goal : ends->has_start)) continue;
        point at = maze_point(grid, cell_of(grid, is_goal ? ends->goal : ends->start, how));
        json_object_set_new(options, is_goal ? "goal" : "start", json_sprintf("%u,%u", at.x, at.y));
        buffer_printf(&words, "%s%s=%u,%u", words.size ? " and " : "", is_goal ? "goal" : "start",
                      at.x, at.y);
    }
    reading_note(in, options, "The ends could as well be %s: for that, give %s",
                 how.x_first ? "x, y" : "row, column", buffer_text(&words));
    buffer_free(&words);
}

static bool is_size_and_one_end(const headings *found, const maze *grid) {
    return found->bare_count == 4 && begins_with_size(found, grid->width, grid->height);
}

/* The ends that the maze lacks. Bare numbers end with them: after nothing, a count or a size. */
static headings ends_for(const headings *found, const maze *grid) {
    headings ends = *found;
    bool is_unnamed = !ends.has_start && !ends.has_goal;
    if (is_unnamed && is_size_and_one_end(found, grid)) {
        ends.start = ends.goal = (point){ends.bare[2], ends.bare[3]};
        ends.has_start = grid->start == NO_CELL;
        ends.has_goal = !ends.has_start;
    } else if (is_unnamed && ends.bare_count >= 4 && ends.bare_count <= HEADING_NUMBERS) {
        const uint32_t *last = ends.bare + ends.bare_count - 4;
        ends.start = (point){last[0], last[1]};
        ends.goal = (point){last[2], last[3]};
        ends.has_start = ends.has_goal = true;
    }
    ends.has_start &= grid->start == NO_CELL;
    ends.has_goal &= !grid->goal_count;
    return ends;
}

static bool has_stray_numbers(const headings *found, const maze *grid) {
    size_t count = found->bare_count;
    if (count > 2) return count == 3 || count > HEADING_NUMBERS;
    return count && found->bare[0] != grid->width && found->bare[0] != grid->height;
}

void headings_place_ends(const headings *found, bool x_first, maze *grid, reading *in) {
    headings ends = ends_for(found, grid);
    if (has_stray_numbers(found, grid))
        reading_note(
            in, NULL,
            "The numbers from line %u on are not this grid's size or ends, and were passed over",
            found->first_line.number);
    if (!ends.has_start && !ends.has_goal) return;
    bool size_tells = has_size(found) && grid->width != grid->height &&
                      (found->bare[0] == grid->width || found->bare[0] == grid->height);
    bool preferred = x_first || (size_tells && found->bare[0] == grid->width);
    for (unsigned i = 0; i < (x_first ? 1U : 4U); i++) {
        convention how = {i % 2 ? !preferred : preferred, i / 2};
        if (!fits(&ends, grid, how)) continue;
        if (ends.has_start) grid->start = cell_of(grid, ends.start, how);
        if (ends.has_goal) maze_add_goal(grid, cell_of(grid, ends.goal, how));
        reading_found(in, "the ends are given as %s from %u", how.x_first ? "x, y" : "row, column",
                      how.origin);
        if (!x_first && !size_tells) note_other_order(&ends, grid, how, in);
        if (ends.has_start && !grid->goal_count && is_size_and_one_end(found, grid))
            reading_note(in, NULL,
                         "The one place after the size was taken for the start; if it is the "
                         "exit, give start and goal=%u,%u",
                         maze_x(grid, grid->start), maze_y(grid, grid->start));
        return;
    }
    reading_note(in, NULL,
                 "The ends that the file gives are not open cells, and were passed over; give "
                 "start and goal");
}
