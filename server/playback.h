/* A playback clock. It changes on commands only: the position at any moment follows from it.
 * Plain values, so any thread. */
#ifndef SERVER_PLAYBACK_H
#define SERVER_PLAYBACK_H

#include "common/base/fields.h"

#include <stdint.h>

typedef struct {
    uint32_t position; /* at the anchor */
    double speed;      /* steps a second */
    bool paused;
    int64_t anchor_us; /* on this process's monotonic clock */
    uint64_t revision;
} playback;

/* A command: what it leaves out stays as it is. */
typedef struct {
    bool has_position, has_speed, has_paused;
    uint32_t position;
    double speed;
    bool paused;
} playback_change;

int64_t monotonic_us(void);

/* Never past `step_count`. */
uint32_t playback_position(const playback *clock, uint32_t step_count, int64_t now_us);

/* Reads `position` (a count, or "end"), `speed` and `paused`. Faults stay in `from`. */
void playback_change_read(fields *from, playback_change *change);

/* Anchors the clock at `now_us`, with the change. Leaves the revision alone. */
void playback_apply(playback *clock, const playback_change *change, uint32_t step_count,
                    int64_t now_us);

/* A new object: position (as of now), speed, paused, revision. */
json_t *playback_to_json(const playback *clock, uint32_t step_count, int64_t now_us);

#endif
