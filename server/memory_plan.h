/* Turns one figure for the whole process into its limits. Main thread. */
#ifndef SERVER_MEMORY_PLAN_H
#define SERVER_MEMORY_PLAN_H

#include "server/settings.h"

enum { MIN_MEMORY_BYTES = 128 << 20 };

/* The tightest limit on the control groups that the process is in, or 0. `root` comes before /proc
 * and /sys, and is empty except in tests. */
uint64_t container_memory(const char *root);

/* Sets every limit that bears on memory, so that `flags->memory` holds them all. Limits on the size
 * of work only ever fall; those in bytes also rise if they `may_rise`. `workers` must be set. */
void memory_plan(settings *flags, bool may_rise);

/* How many workers that much memory should have. */
uint64_t memory_plan_workers(uint64_t memory);

/* Once flags of the operator's have replaced parts of the plan: makes room for the largest job that
 * they allow, and returns what the process may then take in all. */
uint64_t memory_plan_settle(settings *flags);

#endif
