/* Lines from a mouse. What is recorded of them must be a recording, and replay to the same figures.
 */
#include "common/mouse/recording.h"
#include "common/mouse/replay.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void record(mms *simulator, const char *line, buffer *recording) {
    for (size_t size; *line; line += size + (line[size] == '\n')) {
        char reply[MMS_REPLY_SIZE];
        size = strcspn(line, "\n");
        mms_effect effect = mms_obey(simulator, line, size, reply);
        recording_add_notes(recording, &simulator->drawn);
        if (effect == MMS_MOVED || effect == MMS_CRASHED)
            recording_add_move(recording, line, size, effect == MMS_CRASHED);
    }
}

static json_t *replay(const char *commands, const maze *grid) {
    problem error;
    if (!recording_check(commands, &error)) return NULL;
    sink lane = {.limit = UINT64_MAX};
    solution result = recording_replay(commands, grid, 100000, &lane);
    json_t *figures = json_incref(json_object_get(result.extra, "mouse"));
    solution_free(&result);
    sink_free(&lane);
    return figures;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    problem error;
    maze *grid = maze_new(3, 3, false);
    maze_set_wall(grid, 4, NORTH, true);
    grid->start = 6;
    maze_finish(grid, &error);
    buffer lines = {0}, recording = {0};
    buffer_add(&lines, bytes, size);
    json_decref(replay(buffer_text(&lines), grid));

    mms simulator = mms_new(grid);
    record(&simulator, buffer_text(&lines), &recording);
    json_t *live = mms_to_json(&simulator), *replayed = replay(buffer_text(&recording), grid);
    if (!json_equal(live, replayed)) abort();
    json_decref(live);
    json_decref(replayed);
    mms_free(&simulator);
    buffer_free(&lines);
    buffer_free(&recording);
    maze_release(grid);
    return 0;
}
