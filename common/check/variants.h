/* Tries a log against every way that a correct program might be written, and looks for the
 * misunderstanding behind a mistake. Private to this folder. */
#ifndef COMMON_CHECK_VARIANTS_H
#define COMMON_CHECK_VARIANTS_H

#include "common/base/buffer.h"
#include "common/check/judge.h"

typedef struct {
    rules by; /* those that fit the log longest */
    outcome retraced;
    walked_path path; /* the owner frees its cells */
    finding found;    /* the first mistake of the search, or else of the path */
} judgement;

/* Of the expansions alone, as the trial reads them; it sets only `by` and `retraced`. */
judgement judge_search(trial *given);

/* Of the whole log. Leaves the trial in the convention and unit that take the log furthest, of
 * those that `coordinates` allows. */
judgement judge(trial *given, axes coordinates);

/* Sets the trial as `judge` does, with no verdict. */
void settle_reading(trial *given);

/* The log must have a path that is not empty. */
walked_path walk_logged_path(const trial *given);

/* A new array of sentences. */
json_t *notes_on(const trial *given, const judgement *verdict);

/* Appends a sentence or two to `hints`, if something explains the mistake, and may rename it. */
void explain_mistake(trial *given, judgement *verdict, buffer *hints);

#endif
