/* Independent jobs on all cores, with a progress bar. Call it from the main thread. */
#ifndef CLIENT_COMMAND_PARALLEL_H
#define CLIENT_COMMAND_PARALLEL_H

#include <stddef.h>
#include <stdint.h>

enum { PARALLEL_MAX_THREADS = 256 };

/* Calls `job` once for each index below `count`, on `threads` threads (0 is one for each core), and
 * returns when all are done. A job should keep its result by index, and print nothing. `unit` names
 * the jobs on the bar: "mazes". */
void parallel_for(size_t count, uint32_t threads, const char *unit,
                  void (*job)(void *context, size_t index), void *context);

#endif
