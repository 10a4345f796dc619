/* What a mouse did, as mms's own commands: its moves, each after the changes that it drew. A move
 * that hit a wall ends in " crash". Nothing in it is believed, since a replay works it all out
 * again from the maze. Any thread. */
#ifndef COMMON_MOUSE_RECORDING_H
#define COMMON_MOUSE_RECORDING_H

#include "common/base/buffer.h"
#include "common/mouse/mms.h"

enum { RECORDING_MAX_BYTES = 4 << 20 };

/* Appends what has been drawn since the last call. */
void recording_add_notes(buffer *out, notebook *drawn);

/* Appends a line that mms_obey has found to be a move. It need not end in a NUL. */
void recording_add_move(buffer *out, const char *line, size_t size, bool crashed);

/* Fails, naming the line, on text that is not a recording. */
bool recording_check(const char *commands, problem *error);

/* Starts as {.rest = commands}. `text` is without its mark of a crash. */
typedef struct {
    const char *text, *rest;
    size_t size;
    uint32_t number;
    bool crashed;
} recorded_line;

bool recording_next_line(recorded_line *line);

#endif
