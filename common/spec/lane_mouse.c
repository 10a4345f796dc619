/* A lane that replays what a user's own micromouse did. */
#include "common/base/memory.h"
#include "common/mouse/recording.h"
#include "common/mouse/replay.h"
#include "common/spec/lane.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TITLE_BYTES = 100 };

typedef struct {
    char *commands, *title; /* the title may be NULL */
} mouse_recording;

static void read_recording(entrant *who, fields *from, const limits *allowed) {
    (void)allowed;
    const char *commands = NULL, *title = NULL;
    who->algorithm = solver_named("flood-fill"); /* which also learns the walls as it goes */
    if (fields_text(from, "title", &title) && strlen(title) > MAX_TITLE_BYTES)
        fields_fail(from, "title may have at most %d bytes", MAX_TITLE_BYTES);
    if (!fields_text(from, "commands", &commands))
        fields_fail(from, "a mouse needs its commands, as `mazecast mouse -o FILE` saves them");
    else if (!from->failed)
        from->failed = !recording_check(commands, from->error);
    if (from->failed || !commands) return;
    mouse_recording read = {xstrdup(commands), title && *title ? xstrdup(title) : NULL};
    who->recording = xmemdup(&read, 1, sizeof read);
}

static json_t *write_recording(const entrant *who, bool whole) {
    const mouse_recording *kept = who->recording;
    return json_pack("{ss* ss*}", "title", kept->title, "commands", whole ? kept->commands : NULL);
}

static solution replay(const entrant *who, const maze *grid, uint64_t budget, solver_memory *memory,
                       sink *out) {
    (void)memory;
    return recording_replay(((const mouse_recording *)who->recording)->commands, grid, budget, out);
}

static json_t *describe(const entrant *who, const solution *result) {
    json_t *described =
        describe_recording(mouse_lane.name, "Your mouse", write_recording(who, false));
    json_object_update(described, result->extra);
    return described;
}

static void free_recording(void *recording) {
    mouse_recording *kept = recording;
    if (!kept) return;
    free(kept->commands);
    free(kept->title);
    free(kept);
}

const lane_kind mouse_lane = {.name = "mouse",
                              .is_recording = true,
                              .read = read_recording,
                              .write = write_recording,
                              .run = replay,
                              .describe = describe,
                              .free = free_recording};
