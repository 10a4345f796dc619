#include "common/mouse/recording.h"

#include "common/base/memory.h"

#include <stdio.h>
#include <string.h>

#define CRASH " crash"

static void add_walls(buffer *out, const maze *grid, cell at, const char *place, note before,
                      note now) {
    for (unsigned sides = before.walls ^ now.walls; sides;) {
        direction side = take_direction(&sides);
        if (wall_belongs_to(grid, at, side))
            buffer_printf(out, "%sWall %s %c\n", now.walls >> side & 1 ? "set" : "clear", place,
                          "nesw"[side]);
    }
}

void recording_add_notes(buffer *out, notebook *drawn) {
    const maze *grid = drawn->grid;
    cell at;
    for (note before; notebook_take_change(drawn, &at, &before);) {
        note now = drawn->now[at];
        char place[24];
        snprintf(place, sizeof place, "%u %u", maze_x(grid, at),
                 grid->height - 1 - maze_y(grid, at));
        add_walls(out, grid, at, place, before, now);
        if (now.color != before.color && now.color)
            buffer_printf(out, "setColor %s %c\n", place, NOTE_COLORS[now.color]);
        else if (now.color != before.color)
            buffer_printf(out, "clearColor %s\n", place);
        if (memcmp(now.text, before.text, NOTE_TEXT_LENGTH) != 0)
            buffer_printf(out, "setText %s %.*s\n", place, NOTE_TEXT_LENGTH, now.text);
    }
}

/* A count that is no number is 0 to mms, and may hold any bytes. */
void recording_add_move(buffer *out, const char *line, size_t size, bool crashed) {
    while (size && (line[size - 1] == '\r' || line[size - 1] == ' '))
        size--;
    for (size_t i = strspn(line, " "); i < size; i++)
        buffer_add_char(out, line[i] >= ' ' && line[i] <= '~' ? line[i] : '?');
    buffer_add_text(out, crashed ? CRASH "\n" : "\n");
}

bool recording_next_line(recorded_line *line) {
    if (!*line->rest) return false;
    line->text = line->rest;
    line->size = strcspn(line->text, "\n");
    line->rest += line->size + (line->text[line->size] == '\n');
    line->number++;
    size_t mark = strlen(CRASH);
    line->crashed = strncmp(line->text, "move", 4) == 0 && line->size > mark &&
                    memcmp(line->text + line->size - mark, CRASH, mark) == 0;
    if (line->crashed) line->size -= mark;
    return true;
}

bool recording_check(const char *commands, problem *error) {
    if (strlen(commands) > RECORDING_MAX_BYTES)
        return problem_set(error, PROBLEM_INVALID, "commands has %zu bytes; the limit is %d",
                           strlen(commands), RECORDING_MAX_BYTES);
    maze *anywhere = maze_new(1, 1, true);
    maze_finish(anywhere, error);
    mms trial = mms_new(anywhere);
    recorded_line line = {.rest = commands};
    bool valid = true;
    for (char reply[MMS_REPLY_SIZE]; valid && recording_next_line(&line);) {
        mms_effect effect = mms_obey(&trial, line.text, line.size, reply);
        valid = effect != MMS_UNKNOWN && effect != MMS_ANSWERED;
    }
    mms_free(&trial);
    maze_release(anywhere);
    return valid || problem_set(error, PROBLEM_INVALID,
                                "commands, line %u: \"%.*s\" neither moves nor draws", line.number,
                                (int)LESSER(line.size, 60), line.text);
}
