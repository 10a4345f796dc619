#include "server/hub/pace.h"

#include <math.h>

enum {
    /* A pause made here holds followers back at once. One from another server needs this. */
    TRAIL_US = 20 * MILLISECOND,
    /* One who is ahead of a playing run waits this long for it, in place of a snapshot. */
    WAIT_FOR_CLOCK_US = 250 * MILLISECOND,
    EVENT_BYTES = 56,
    SEEN_CELL_BYTES = 20,
    SET_CELL_BYTES = 6,
    ALWAYS_STEPS_BYTES = 256 << 10,
    PLAYING_SNAPSHOT_GAP_US = 100 * MILLISECOND,
    SNAPSHOT_BYTES_PER_US = 40,
    DEFLATED_PART = 8, /* of a lean snapshot's size */
    /* One who has kept up for this long may stand still for this many windows, about a second. */
    KEPT_UP_US = 2 * SECOND,
    DETAIL_WINDOWS = 3,
    VIEWERS_PER_TICK = 2500, /* about as many as one core can write to in that time */
};

uint64_t snapshot_estimate(const trace *steps, uint32_t position, bool is_sketch) {
    uint64_t cells = steps->maze->cell_count, lanes = steps->lane_count;
    uint64_t bytes = 512 * (1 + lanes) + cells * (4 + 2 * lanes);
    uint32_t race_start = steps->generation.step_count;
    if (position < race_start)
        return bytes + LESSER(cells, trace_event_count(steps, 0, position)) * SET_CELL_BYTES;
    if (is_sketch) return bytes;
    uint64_t seen = LESSER(cells * lanes, trace_event_count(steps, race_start, position));
    return bytes + seen * SEEN_CELL_BYTES;
}

const playback *viewer_clock(const viewer *who) {
    return who->has_own_clock ? &who->own_clock : &who->run->clock;
}

static int64_t trail_us(const viewer *who) {
    return who->owner->in_cluster && !who->has_own_clock ? TRAIL_US : 0;
}

int64_t viewer_time(const viewer *who) {
    int64_t now_us = who->owner->now_us, time_us = now_us - trail_us(who);
    bool held = !who->has_own_clock && now_us < who->run->held_until_us;
    return held ? LESSER(time_us, who->run->held_at_us) : time_us;
}

uint32_t viewer_target(const viewer *who) {
    if (who->all) return who->steps->step_count;
    return playback_position(viewer_clock(who), who->steps->step_count, viewer_time(who));
}

bool viewer_is_playing(const viewer *who) {
    return !who->all && !viewer_clock(who)->paused && viewer_target(who) < who->steps->step_count;
}

static bool clock_will_reach(const viewer *who, uint32_t position) {
    return !who->has_own_clock &&
           playback_position(&who->run->clock, who->steps->step_count,
                             viewer_time(who) + WAIT_FOR_CLOCK_US) >= position;
}

static bool is_far(const viewer *who, uint32_t position, uint32_t target) {
    if (target < position) return !clock_will_reach(who, position);
    if (target == position) return false;
    uint64_t step_bytes = trace_event_count(who->steps, position, target) * EVENT_BYTES;
    if (step_bytes <= ALWAYS_STEPS_BYTES) return false;
    /* A sketch's letters deflate twice as well as steps. */
    bool is_sketch = who->wishes.lean && (who->has_sketch || viewer_is_playing(who));
    return step_bytes * (1 + is_sketch) > snapshot_estimate(who->steps, target, is_sketch);
}

bool viewer_is_far_from(const viewer *who, uint32_t position) {
    return is_far(who, position, viewer_target(who));
}

static bool can_rewind_to(const viewer *who, uint32_t target) {
    return target < who->position && target >= who->first_held &&
           who->last_held - target <= who->wishes.history;
}

bool viewer_must_rewind(const viewer *who) {
    return can_rewind_to(who, viewer_target(who)) && !clock_will_reach(who, who->position);
}

bool viewer_needs_snapshot(const viewer *who) {
    if (!who->has_state) return true;
    if (who->all) return false;
    uint32_t target = viewer_target(who);
    return is_far(who, who->position, target) && !can_rewind_to(who, target);
}

static bool snapshot_fits(const viewer *who, uint64_t windows) {
    uint64_t bytes = snapshot_estimate(who->steps, viewer_target(who), false);
    return bytes / DEFLATED_PART <= windows * who->link.size;
}

bool viewer_wants_snapshot(const viewer *who) {
    if (viewer_needs_snapshot(who)) return true;
    if (!who->has_sketch) return false;
    if (!viewer_is_playing(who)) return who->position == viewer_target(who);
    return who->owner->now_us >= who->snapshot_us + KEPT_UP_US &&
           snapshot_fits(who, DETAIL_WINDOWS);
}

/* Before the race there are no values to leave out. */
bool viewer_wants_sketch(const viewer *who) {
    return who->wishes.lean && !who->all &&
           viewer_target(who) > who->steps->generation.step_count && viewer_needs_snapshot(who) &&
           !snapshot_fits(who, 1);
}

int64_t viewer_snapshot_time(const viewer *who) {
    if (!who->has_state) return 0;
    if (!viewer_is_playing(who)) return who->snapshot_us + TICK_US;
    uint64_t bytes = snapshot_estimate(who->steps, viewer_target(who), viewer_wants_sketch(who));
    return who->snapshot_us +
           GREATER((int64_t)(bytes / SNAPSHOT_BYTES_PER_US), PLAYING_SNAPSHOT_GAP_US);
}

static int64_t next_step_time(const viewer *who) {
    if (!viewer_is_playing(who)) return NEVER;
    const playback *clock = viewer_clock(who);
    double steps_to_go = viewer_target(who) + 1.0 - clock->position;
    return clock->anchor_us + (int64_t)ceil(steps_to_go / clock->speed * SECOND) + trail_us(who);
}

int64_t viewer_due_time(const viewer *who) {
    if (!who->steps || who->close_code || who->snapshot || who->queued) return NEVER;
    int64_t due_us = viewer_wants_snapshot(who) ? viewer_snapshot_time(who) : next_step_time(who);
    if (due_us == NEVER) return NEVER;
    /* Ticks fall on one grid, so that a run's viewers wake together and share a batch. */
    uint32_t audience = who->has_own_clock || who->all ? 1 : who->run->here;
    int64_t period_us = (int64_t)TICK_US * ((audience - 1) / VIEWERS_PER_TICK + 1);
    due_us = GREATER(due_us, who->owner->now_us + 1);
    return (due_us + period_us - 1) / period_us * period_us;
}
