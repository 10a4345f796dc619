/* Counts and times requests for /metrics. Any thread. */
#ifndef SERVER_HTTP_METRICS_H
#define SERVER_HTTP_METRICS_H

#include <stddef.h>
#include <stdint.h>

typedef struct metrics metrics;

metrics *metrics_new(void);
void metrics_free(metrics *figures);

/* `number` is from route_number. */
void metrics_count(metrics *figures, size_t number, unsigned status, int64_t took_us);

#endif
