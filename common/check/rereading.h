/* A program's output does not say which of its lines are the expansions. If the likeliest reading
 * is wrong, the others are tried, as coordinates are. Private to this folder. */
#ifndef COMMON_CHECK_REREADING_H
#define COMMON_CHECK_REREADING_H

#include "common/check/variants.h"

/* Starts as {0}. */
typedef struct {
    search_log *log;  /* NULL if the first reading stands; the owner frees it */
    char remark[400]; /* sentences that say how it differs */
} rereading;

/* As `judge`, and under `strict` it also asks for what is missing. Leaves the trial with the log of
 * the reading that stands, so `other` must outlive it. */
judgement judge_best_reading(trial *given, rereading *other);

#endif
