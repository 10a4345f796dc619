/* Tries a log against every way that a correct program might be written, and looks for the
 * misunderstanding behind a mistake. Private to this folder. */
#ifndef COMMON_CHECK_VARIANTS_H
#define COMMON_CHECK_VARIANTS_H

#include "common/base/buffer.h"
#include "common/check/judge.h"

/* Borrows both. */
trial trial_of(const maze *grid, const search_log *log);
void trial_free(trial *given);

typedef struct {
    rules by; /* those that fit the log longest */
    outcome retraced;
    walked_path path; /* the owner frees its cells */
    finding found;    /* the first mistake of the search, or else of the path */
} judgement;

judgement judge(trial *given);

/* Appends a sentence or two to `hints`, if something explains the mistake, and may rename it. */
void explain_mistake(trial *given, judgement *verdict, buffer *hints);

#endif
