/* How much one request may ask for. Plain values. */
#ifndef COMMON_BASE_LIMITS_H
#define COMMON_BASE_LIMITS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t cells;       /* in a maze that is read, generated or solved */
    uint64_t trace_cells; /* in a maze that is watched */
    uint64_t pixels;      /* in an image, checked before it is decoded or drawn */
    uint64_t json_depth;
    uint64_t trace_events; /* recorded for one trace */
    uint64_t work;         /* events, counted but not recorded, for one request */
    bool on_trial; /* higher ones can be had, so fail with CODE_OVER_LIMIT sooner than do less */
} limits;

#define LIMITS_DEFAULT                                                                             \
    {                                                                                              \
        .cells = 4200 * 4200, .trace_cells = 1100 * 1100, .pixels = 8400 * 8400, .json_depth = 32, \
        .trace_events = 16000000, .work = 250000000                                                \
    }

#endif
