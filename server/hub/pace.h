/* Where a viewer should be, whether steps or a snapshot take it there, and when to look again.
 * The hub's thread only. */
#ifndef SERVER_HUB_PACE_H
#define SERVER_HUB_PACE_H

#include "server/hub/parts.h"

const playback *viewer_clock(const viewer *who);
int64_t viewer_time(const viewer *who);
uint32_t viewer_target(const viewer *who); /* where it should be now */
bool viewer_is_playing(const viewer *who); /* whether the target will move */
bool viewer_needs_snapshot(const viewer *who);
bool viewer_must_rewind(const viewer *who);
/* Whether one who had just been sent a snapshot of that position would need another. */
bool viewer_is_far_from(const viewer *who, uint32_t position);
/* Whether it needs one, or holds a sketch and has time for the rest. */
bool viewer_wants_snapshot(const viewer *who);
bool viewer_wants_sketch(const viewer *who);
int64_t viewer_snapshot_time(const viewer *who); /* the earliest for its next one */
int64_t viewer_due_time(const viewer *who);

/* In bytes. */
uint64_t snapshot_estimate(const trace *steps, uint32_t position, bool is_sketch);

#endif
