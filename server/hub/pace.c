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
    VIEWERS_PER_TICK = 2500, /* about as many as one core can write to in that time */
};

uint64_t snapshot_estimate(const trace *steps, uint32_t position) {
    uint64_t cells = steps->maze->cell_count, lanes = steps->lane_count;
    uint64_t bytes = 512 * (1 + lanes) + cells * (4 + 2 * lanes);
    uint32_t race_start = steps->generation.step_count;
    if (position < race_start)
        return bytes + LESSER(cells, trace_event_count(steps, 0, position)) * SET_CELL_BYTES;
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

static bool clock_will_catch_up(const viewer *who) {
    return !who->has_own_clock &&
           playback_position(&who->run->clock, who->steps->step_count,
                             viewer_time(who) + WAIT_FOR_CLOCK_US) >= who->position;
}

bool viewer_needs_snapshot(const viewer *who) {
    if (!who->has_state) return true;
    if (who->all) return false;
    uint32_t target = viewer_target(who);
    if (target < who->position) return !clock_will_catch_up(who);
    if (target == who->position) return false;
    uint64_t step_bytes = trace_event_count(who->steps, who->position, target) * EVENT_BYTES;
    return step_bytes > ALWAYS_STEPS_BYTES && step_bytes > snapshot_estimate(who->steps, target);
}

int64_t viewer_snapshot_time(const viewer *who) {
    if (!who->has_state) return 0;
    if (!viewer_is_playing(who)) return who->snapshot_us + TICK_US;
    uint64_t bytes = snapshot_estimate(who->steps, viewer_target(who));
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
    int64_t due_us = viewer_needs_snapshot(who) ? viewer_snapshot_time(who) : next_step_time(who);
    if (due_us == NEVER) return NEVER;
    /* Ticks fall on one grid, so that a run's viewers wake together and share a batch. */
    uint32_t audience = who->has_own_clock || who->all ? 1 : who->run->here;
    int64_t period_us = (int64_t)TICK_US * ((audience - 1) / VIEWERS_PER_TICK + 1);
    due_us = GREATER(due_us, who->owner->now_us + 1);
    return (due_us + period_us - 1) / period_us * period_us;
}
