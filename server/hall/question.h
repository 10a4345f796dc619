/* What a round asks, and what is right. The solution is worked out as the round opens and stored
 * with it, so that closing it and reading it need no trace. Pure functions, so any thread. */
#ifndef SERVER_HALL_QUESTION_H
#define SERVER_HALL_QUESTION_H

#include "common/base/fields.h"
#include "common/trace/trace.h"
#include "server/store/hall.h"

typedef enum { ROUND_NEXT_CELL, ROUND_WINNER, ROUND_WALK } round_kind;
extern const char *const round_kind_names[]; /* ends with NULL */

typedef struct {
    round_kind kind;
    uint32_t lane; /* for next-cell */
    bool fog;      /* for walk */
} question;

bool question_read(json_t *given, question *asked, problem *error);

/* Fills in the round's width, question and solution for a run that pauses at `position`, which is
 * not before the race. Fails if there is nothing to ask there. */
bool question_pose(const question *asked, const trace *steps, uint32_t position,
                   round_record *round, problem *error);

round_kind round_kind_of(const round_record *round);

/* The solution of a next-cell round: a new object, or NULL if the lane expands no more. `described`
 * is the lane as `hello` gives it. */
json_t *next_cell_solution(const trace *steps, uint32_t lane, const json_t *described,
                           uint32_t position);

#endif
