/* A lane that replays and judges what a user's own search printed. */
#include "common/base/memory.h"
#include "common/check/check.h"
#include "common/spec/lane.h"

static void read_log(entrant *who, fields *from, const limits *allowed) {
    search_log *log = search_log_read(from, allowed);
    who->recording = log;
    if (log) who->algorithm = solver_named(search_kind_names[log->kind]);
}

static json_t *write_log(const entrant *who, bool whole) {
    return search_log_to_json(who->recording, whole);
}

static solution replay(const entrant *who, const maze *grid, uint64_t budget, solver_memory *memory,
                       sink *out) {
    (void)memory;
    return search_log_replay(who->recording, grid, budget, out);
}

static json_t *describe(const entrant *who, const solution *result) {
    (void)result;
    return describe_recording(log_lane.name, "Your search", write_log(who, false));
}

static void add_verdict(const entrant *who, const maze *grid, search_span search,
                        json_t *described) {
    json_t *verdict = check_search(grid, who->recording), *step = json_object_get(verdict, "step");
    json_int_t played = step ? LESSER(json_integer_value(step) + 1, search.steps) : search.steps;
    if (!json_is_true(json_object_get(verdict, "ok")))
        json_object_set_new(verdict, "position", json_integer(search.start + played));
    json_object_set_new(described, "check", verdict);
}

static void free_log(void *log) {
    search_log_free(log);
}

const lane_kind log_lane = {.name = "log",
                            .is_recording = true,
                            .read = read_log,
                            .write = write_log,
                            .run = replay,
                            .describe = describe,
                            .annotate = add_verdict,
                            .free = free_log};
