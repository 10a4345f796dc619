#include "server/playback.h"

#include "common/base/memory.h"

#include <string.h>
#include <time.h>

#define MIN_SPEED 0.01
#define MAX_SPEED 1e9

int64_t monotonic_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

uint32_t playback_position(const playback *clock, uint32_t step_count, int64_t now_us) {
    int64_t played_us = clock->paused ? 0 : GREATER(now_us - clock->anchor_us, 0);
    double position = clock->position + clock->speed * (double)played_us / 1e6;
    return position < step_count ? (uint32_t)position : step_count;
}

void playback_change_read(fields *from, playback_change *change) {
    *change = (playback_change){.position = UINT32_MAX};
    const char *word = json_string_value(fields_get(from, "position"));
    change->has_position = (word && strcmp(word, "end") == 0) ||
                           fields_count(from, "position", 0, UINT32_MAX, &change->position);
    change->has_speed = fields_number(from, "speed", MIN_SPEED, MAX_SPEED, &change->speed);
    change->has_paused = fields_bool(from, "paused", &change->paused);
}

void playback_apply(playback *clock, const playback_change *change, uint32_t step_count,
                    int64_t now_us) {
    clock->position = change->has_position ? LESSER(change->position, step_count)
                                           : playback_position(clock, step_count, now_us);
    clock->anchor_us = now_us;
    if (change->has_speed) clock->speed = change->speed;
    if (change->has_paused) clock->paused = change->paused;
}

json_t *playback_to_json(const playback *clock, uint32_t step_count, int64_t now_us) {
    return json_pack("{sb sI so sI}", "paused", clock->paused, "position",
                     (json_int_t)playback_position(clock, step_count, now_us), "speed",
                     number_to_json(clock->speed), "revision", (json_int_t)clock->revision);
}
