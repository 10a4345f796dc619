/* One attempt to read a file, and the report of how it went. Private to common/formats. One
 * thread at a time. */
#ifndef COMMON_FORMATS_READING_H
#define COMMON_FORMATS_READING_H

#include "common/formats/format.h"

enum {
    GUESSED_WALLS = 1,
    GUESSED_FLOOR = 2,
    GUESSED_START = 4,
    GUESSED_GOALS = 8,
    GUESSED_LOOT = 16,
    GUESSED_COSTS = 32,
    GUESSED_SIZE = 64,
};

typedef struct {
    const read_options *options;
    const limits *allowed;
    problem *error;
    const char *format, *title;
    buffer findings; /* what follows the title in the summary */
    unsigned guessed;
    json_t *members; /* of the report: legend, swap and notes */
    bool used_legend;
} reading;

reading reading_begin(const read_options *options, const limits *allowed, problem *error);

/* A new object: format, summary, guessed, notes, and for some formats legend and swap. */
json_t *reading_report(reading *in, const maze *grid);
void reading_free(reading *in);

/* Adds a clause to the summary. */
__attribute__((format(printf, 2, 3))) void reading_found(reading *in, const char *format, ...);

/* Records a doubt. Takes `options`, the query that gives the other reading, which may be NULL. */
__attribute__((format(printf, 3, 4))) void reading_note(reading *in, json_t *options,
                                                        const char *format, ...);

/* Whether a goal can be reached in an unfinished maze, with the ends that the request gives it. */
bool reading_can_solve(const reading *in, const maze *grid);

/* Whether the maze with walls and floor swapped is worth making and passing to the next. */
typedef enum { SWAP_UNLIKELY, SWAP_PLAUSIBLE, SWAP_IF_SOLVABLE } swap_doubt;
swap_doubt reading_doubt(const reading *in, const maze *grid, bool is_plausible);

/* Notes the doubt if `swapped`, which may be NULL, can be solved, and returns whether it did.
 * `how` names the option. */
bool reading_note_swap(reading *in, swap_doubt doubt, const maze *swapped, const char *how);

#endif
