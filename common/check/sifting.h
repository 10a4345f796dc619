/* Cells that are printed just like the expansions, and that only the maze tells from them. Private
 * to this folder. */
#ifndef COMMON_CHECK_SIFTING_H
#define COMMON_CHECK_SIFTING_H

#include "common/check/judge.h"

typedef struct {
    /* Writes the true expansions of the trial's log, at most one more than it has, and returns how
     * many; or 0 if the log is not of this kind. */
    uint32_t (*sift)(const trial *given, log_entry *kept);
    const char *remark;
} sieve;

enum { SIEVE_COUNT = 6 };
extern const sieve sieves[SIEVE_COUNT];

#endif
