/* A client's message is either refused in printable words, or gives values that are safe to use. */
#include "common/maze/maze.h"
#include "server/hub/inbound.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void require(bool holds) {
    if (!holds) abort();
}

static void check_refusal(const problem *error) {
    require(error->kind == PROBLEM_MALFORMED || error->kind == PROBLEM_INVALID);
    require(error->detail[0] && !strchr(error->detail, '\n'));
    json_t *document = problem_to_json(error);
    require(document);
    json_decref(document);
}

static void check_change(const playback_change *change) {
    enum { STEP_COUNT = 1000, HOUR_S = 3600 };
    playback clock = {.speed = 1};
    playback_apply(&clock, change, STEP_COUNT, 0);
    require(clock.speed > 0 && clock.position <= STEP_COUNT);
    uint32_t later = playback_position(&clock, STEP_COUNT, HOUR_S * INT64_C(1000000));
    require(later >= clock.position && later <= STEP_COUNT);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    inbound parsed;
    problem error = {0};
    if (!inbound_parse(bytes, size, &parsed, &error))
        check_refusal(&error);
    else if (parsed.type == INBOUND_PLAYBACK)
        check_change(&parsed.change);
    else if (parsed.for_guest)
        json_decref(parsed.for_guest);
    else
        require(parsed.type <= INBOUND_RESYNC && parsed.x < MAZE_MAX_SIDE &&
                parsed.y < MAZE_MAX_SIDE);
    return 0;
}
