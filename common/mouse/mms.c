#include "common/mouse/mms.h"

#include "common/base/memory.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *at, *end;
} words;

typedef struct {
    mms *self;
    words rest; /* what follows the command's name */
    int amount; /* from its row */
    char *reply;
} request;

static bool is_empty(words text) {
    return text.at == text.end;
}

static bool is(words word, const char *name) {
    size_t size = (size_t)(word.end - word.at);
    return strlen(name) == size && memcmp(word.at, name, size) == 0;
}

static words take_word(words *text) {
    while (!is_empty(*text) && *text->at == ' ')
        text->at++;
    words word = {text->at, text->at};
    while (word.end < text->end && *word.end != ' ')
        word.end++;
    text->at = word.end;
    return word;
}

static bool is_finished(request *asked) {
    return is_empty(take_word(&asked->rest));
}

/* A whole number of 32 bits. Leaves `value` alone otherwise. */
static bool read_integer(words word, int64_t *value) {
    bool negative = !is_empty(word) && *word.at == '-';
    word.at += negative || (!is_empty(word) && *word.at == '+');
    if (is_empty(word)) return false;
    int64_t number = 0;
    for (; !is_empty(word); word.at++) {
        if (*word.at < '0' || *word.at > '9') return false;
        number = number * 10 + (*word.at - '0');
        if (number > INT32_MAX) return false;
    }
    *value = negative ? -number : number;
    return true;
}

/* The optional last argument. In mms it is 1 if absent, and 0 if it is not a whole number. */
static bool take_count(request *asked, int64_t *count) {
    words word = take_word(&asked->rest);
    *count = is_empty(word);
    read_integer(word, count);
    return is_finished(asked);
}

/* `x y` from the bottom left. A place outside the maze is NO_CELL, which mms passes over. */
static bool take_cell(request *asked, cell *at) {
    const maze *grid = asked->self->robot.grid;
    int64_t x, y;
    if (!read_integer(take_word(&asked->rest), &x) || !read_integer(take_word(&asked->rest), &y))
        return false;
    bool inside = x >= 0 && x < grid->width && y >= 0 && y < grid->height;
    *at = inside ? maze_cell(grid, (uint32_t)x, grid->height - 1 - (uint32_t)y) : NO_CELL;
    return true;
}

/* The index of the next word among some letters, or -1. */
static int take_letter(request *asked, const char *letters) {
    words word = take_word(&asked->rest);
    const char *found = word.end - word.at == 1 && *word.at ? strchr(letters, *word.at) : NULL;
    return found ? (int)(found - letters) : -1;
}

static mms_effect say(request *asked, const char *reply, mms_effect effect) {
    snprintf(asked->reply, MMS_REPLY_SIZE, "%s", reply);
    return effect;
}

static mms_effect say_number(request *asked, double number) {
    if (!is_finished(asked)) return MMS_UNKNOWN;
    snprintf(asked->reply, MMS_REPLY_SIZE, "%g", number);
    return MMS_ANSWERED;
}

static mms_effect tell_width(request *asked) {
    return say_number(asked, asked->self->robot.grid->width);
}

static mms_effect tell_height(request *asked) {
    return say_number(asked, asked->self->robot.grid->height);
}

static mms_effect tell_stat(request *asked) {
    const mouse *robot = &asked->self->robot;
    mouse_tally best = robot->reached ? robot->best : (mouse_tally){-1, -1, -1};
    const struct {
        const char *name;
        float value;
    } stats[] = {
        {"total-distance", robot->total.distance},
        {"total-effective-distance", robot->total.effective_distance},
        {"total-turns", robot->total.turns},
        {"current-run-distance", robot->current.distance},
        {"current-run-effective-distance", robot->current.effective_distance},
        {"current-run-turns", robot->current.turns},
        {"best-run-distance", best.distance},
        {"best-run-effective-distance", best.effective_distance},
        {"best-run-turns", best.turns},
        {"score", mouse_score(robot)},
    };
    words name = take_word(&asked->rest);
    for (size_t i = 0; i < COUNT_OF(stats); i++)
        if (is(name, stats[i].name)) return say_number(asked, stats[i].value);
    return MMS_UNKNOWN;
}

/* Only the button in mms's window asks for a reset. */
static mms_effect tell_was_reset(request *asked) {
    return is_finished(asked) ? say(asked, "false", MMS_ANSWERED) : MMS_UNKNOWN;
}

static mms_effect sense(request *asked) {
    int64_t half_steps;
    if (!take_count(asked, &half_steps)) return MMS_UNKNOWN;
    bool blocked = mouse_senses_wall(&asked->self->robot, (unsigned)asked->amount, half_steps);
    return say(asked, blocked ? "true" : "false", MMS_ANSWERED);
}

static mms_effect move(request *asked) {
    int64_t count;
    if (!take_count(asked, &count)) return MMS_UNKNOWN;
    return mouse_move(&asked->self->robot, count * asked->amount)
               ? say(asked, "ack", MMS_MOVED)
               : say(asked, "crash", MMS_CRASHED);
}

static mms_effect turn(request *asked) {
    if (!is_finished(asked)) return MMS_UNKNOWN;
    mouse_turn(&asked->self->robot, (unsigned)asked->amount);
    return say(asked, "ack", MMS_MOVED);
}

static mms_effect reset(request *asked) {
    if (!is_finished(asked)) return MMS_UNKNOWN;
    mouse_reset(&asked->self->robot);
    return say(asked, "ack", MMS_MOVED);
}

enum { CLEAR, SET };

static mms_effect draw_wall(request *asked) {
    cell at;
    if (!take_cell(asked, &at)) return MMS_UNKNOWN;
    int side = take_letter(asked, "nesw");
    if (side < 0 || !is_finished(asked)) return MMS_UNKNOWN;
    if (at != NO_CELL) notebook_set_wall(&asked->self->drawn, at, side, asked->amount == SET);
    return MMS_DREW;
}

static mms_effect draw_color(request *asked) {
    cell at;
    if (!take_cell(asked, &at)) return MMS_UNKNOWN;
    int color = asked->amount == SET ? take_letter(asked, NOTE_COLORS) : 0;
    if ((asked->amount == SET && color < 1) || !is_finished(asked)) return MMS_UNKNOWN;
    if (at != NO_CELL) notebook_set_color(&asked->self->drawn, at, (uint8_t)color);
    return MMS_DREW;
}

/* As in mms, a character that is not printable ASCII shows as one question mark. */
static void copy_text(words from, char text[NOTE_TEXT_LENGTH]) {
    for (int length = 0; !is_empty(from) && length < NOTE_TEXT_LENGTH; from.at++) {
        unsigned char byte = (unsigned char)*from.at;
        bool continues_character = (byte & 0xc0) == 0x80;
        if (!continues_character) text[length++] = (char)(byte >= ' ' && byte <= '~' ? byte : '?');
    }
}

static mms_effect draw_text(request *asked) {
    cell at;
    char text[NOTE_TEXT_LENGTH] = "";
    if (!take_cell(asked, &at) || (asked->amount == CLEAR && !is_finished(asked)))
        return MMS_UNKNOWN;
    if (!is_empty(asked->rest)) copy_text((words){asked->rest.at + 1, asked->rest.end}, text);
    if (at != NO_CELL) notebook_set_text(&asked->self->drawn, at, text);
    return MMS_DREW;
}

enum { COLORS, TEXTS };

static mms_effect clear_all(request *asked) {
    if (!is_finished(asked)) return MMS_UNKNOWN;
    notebook *drawn = &asked->self->drawn;
    for (cell at = 0; at < drawn->grid->cell_count; at++) {
        if (asked->amount == COLORS)
            notebook_set_color(drawn, at, 0);
        else
            notebook_set_text(drawn, at, (char[NOTE_TEXT_LENGTH]){0});
    }
    asked->self->cells_cleared += drawn->grid->cell_count;
    return MMS_DREW;
}

/* The amount of a sensor or a turn is in eighths clockwise, and that of a move in half-steps. */
static const struct {
    const char *name;
    mms_effect (*obey)(request *asked);
    int amount;
} commands[] = {
    {"setText", draw_text, SET},
    {"clearText", draw_text, CLEAR},
    {"clearAllText", clear_all, TEXTS},
    {"setColor", draw_color, SET},
    {"clearColor", draw_color, CLEAR},
    {"clearAllColor", clear_all, COLORS},
    {"setWall", draw_wall, SET},
    {"clearWall", draw_wall, CLEAR},
    {"wallFront", sense, 0},
    {"wallFrontRight", sense, 1},
    {"wallRight", sense, 2},
    {"wallBackRight", sense, 3},
    {"wallBack", sense, 4},
    {"wallBackLeft", sense, 5},
    {"wallLeft", sense, 6},
    {"wallFrontLeft", sense, 7},
    {"moveForward", move, 2},
    {"moveForwardHalf", move, 1},
    {"turnRight45", turn, 1},
    {"turnRight", turn, 2},
    {"turnRight90", turn, 2},
    {"turnLeft", turn, 6},
    {"turnLeft90", turn, 6},
    {"turnLeft45", turn, 7},
    {"wasReset", tell_was_reset, 0},
    {"ackReset", reset, 0},
    {"mazeWidth", tell_width, 0},
    {"mazeHeight", tell_height, 0},
    {"getStat", tell_stat, 0},
};

mms mms_new(const maze *grid) {
    return (mms){.robot = mouse_new(grid), .drawn = notebook_new(grid)};
}

void mms_free(mms *self) {
    mouse_free(&self->robot);
    notebook_free(&self->drawn);
}

json_t *mms_to_json(const mms *self) {
    json_t *figures = mouse_to_json(&self->robot);
    json_object_set_new(figures, "wrong_walls",
                        json_integer(notebook_count_wrong_walls(&self->drawn)));
    return figures;
}

mms_effect mms_obey(mms *self, const char *line, size_t size, char reply[MMS_REPLY_SIZE]) {
    while (size && line[size - 1] == '\r')
        size--;
    *reply = '\0';
    request asked = {.self = self, .rest = {line, line + size}, .reply = reply};
    words name = take_word(&asked.rest);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        asked.amount = commands[i].amount;
        if (is(name, commands[i].name)) return commands[i].obey(&asked);
    }
    return is_empty(name) ? MMS_BLANK : MMS_UNKNOWN;
}
