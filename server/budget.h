/* The memory for work in progress. A job takes its share before it starts, waiting in line until
 * that is free. Any thread that may wait. */
#ifndef SERVER_BUDGET_H
#define SERVER_BUDGET_H

#include <stdint.h>

typedef struct budget budget;

budget *budget_new(uint64_t bytes);
void budget_free(budget *whole);

/* Changes a job's share, which starts at 0 and must end there, to `wanted` or else all there is.
 * To grow it gives up what it has and joins the line, so that no two jobs wait for each other. */
void budget_set_share(budget *whole, uint64_t *share, uint64_t wanted);

uint64_t budget_taken(budget *whole);

#endif
