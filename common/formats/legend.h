/* What the symbols of a text file stand for, as a user sets it. Plain values; any thread. */
#ifndef COMMON_FORMATS_LEGEND_H
#define COMMON_FORMATS_LEGEND_H

#include "common/base/option.h"

typedef enum { MARK_UNKNOWN, MARK_FLOOR, MARK_WALL, MARK_START, MARK_GOAL, MARK_LOOT } mark;
enum { MARK_COUNT = MARK_LOOT + 1, LEGEND_CHARS_SIZE = 128 };

/* The symbols of each mark, one after another. Empty where they are not given. */
typedef struct {
    char of[MARK_COUNT][LEGEND_CHARS_SIZE];
} legend_chars;

/* Over a `legend_chars`. */
extern const option_table legend_options;

/* Faults stay in `query`. */
void legend_read(fields *query, legend_chars *given);

bool legend_is_given(const legend_chars *given);

/* Such as "wall_chars". */
const char *legend_option_name(mark kind);

#endif
