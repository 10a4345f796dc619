#include "client/command/mouse_run.h"

#include "client/command/shared_core.h"
#include "client/command/terminal.h"
#include "common/base/fields.h"
#include "common/base/memory.h"
#include "common/mouse/recording.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_LINE_BYTES = 64 << 10,
    MAX_UNKNOWN_NAMES = 10,
    NAME_BYTES = 40,
    CHATTY_REPLIES = 1000,
    /* Many mice wait for a reset by asking for ever. None needs this many answers for one move. */
    MAX_REPLIES_STANDING = 10000,
    MAX_LINES_STANDING = 5000000,
};

typedef struct {
    mms simulator;
    mouse_limits allowed;
    program *child;
    shared_core core;
    buffer *recording;
    json_t *unknown; /* counts, by name */
    uint64_t replies;
    uint32_t replies_standing, lines_standing;
    const char *ended, *detail; /* set if we end it */
} session;

static void stop(session *run, const char *ended, const char *detail) {
    run->ended = ended;
    run->detail = detail;
}

static void count_unknown(session *run, const char *line, size_t size) {
    char name[NAME_BYTES + 1];
    size_t indent = strspn(line, " ");
    snprintf(name, sizeof name, "%.*s", (int)LESSER(size - indent, NAME_BYTES), line + indent);
    name[strcspn(name, " \r\n")] = '\0';
    text_make_printable(name);
    bool has_room = json_object_size(run->unknown) < MAX_UNKNOWN_NAMES;
    const char *key = has_room || json_object_get(run->unknown, name) ? name : "(others)";
    json_object_set_new(run->unknown, key,
                        json_integer(json_integer_value(json_object_get(run->unknown, key)) + 1));
}

static void record_move(session *run, const char *line, size_t size, bool crashed) {
    size_t before = run->recording->size;
    recording_add_notes(run->recording, &run->simulator.drawn);
    if (line) recording_add_move(run->recording, line, size, crashed);
    if (run->recording->size <= RECORDING_MAX_BYTES) return;
    run->recording->size = before;
    run->recording = NULL;
    stop(run, "recording_limit", "The recording reached its limit of 4 MiB.");
}

static void obey(session *run, const char *line, size_t size) {
    char reply[MMS_REPLY_SIZE];
    mms_effect effect = mms_obey(&run->simulator, line, size, reply);
    if (*reply) {
        program_write(run->child, reply, strlen(reply));
        program_write(run->child, "\n", 1);
        if (++run->replies == CHATTY_REPLIES) shared_core_take(&run->core, program_pid(run->child));
    }
    if (effect == MMS_UNKNOWN) count_unknown(run, line, size);
    if (effect != MMS_MOVED && effect != MMS_CRASHED) {
        run->replies_standing += *reply != '\0';
        if (run->replies_standing > MAX_REPLIES_STANDING ||
            ++run->lines_standing > MAX_LINES_STANDING)
            stop(run, "standing", "The program went on sending commands without moving.");
        return;
    }
    run->replies_standing = run->lines_standing = 0;
    if (run->recording) record_move(run, line, size, effect == MMS_CRASHED);
    if (run->simulator.robot.moves >= run->allowed.moves)
        stop(run, "move_limit", "The mouse reached the limit on moves.");
}

static void converse(session *run) {
    buffer heard = {0};
    while (!run->ended && program_read(run->child, &heard)) {
        const char *line = heard.data, *end = heard.data + heard.size;
        for (const char *feed; !run->ended && (feed = memchr(line, '\n', (size_t)(end - line)));
             line = feed + 1)
            obey(run, line, (size_t)(feed - line));
        heard.size = (size_t)(end - line);
        memmove(heard.data, line, heard.size);
        if (!run->ended && heard.size > MAX_LINE_BYTES)
            stop(run, "flood", "The program printed a line of over 64 KB.");
    }
    buffer_free(&heard);
    if (run->recording) record_move(run, NULL, 0, false);
}

static json_t *ending_to_json(const session *run, const program_result *result) {
    static const char *const names[] = {
        [PROGRAM_EXITED] = "exit",    [PROGRAM_CRASHED] = "crash",
        [PROGRAM_STOPPED] = "exit",   [PROGRAM_TIMED_OUT] = "time_limit",
        [PROGRAM_SILENT] = "silence", [PROGRAM_FLOODED] = "flood",
        [PROGRAM_SWARMED] = "forks"};
    if (run->ended) return json_pack("{ss ss}", "ended", run->ended, "detail", run->detail);
    bool failed = result->ending == PROGRAM_EXITED && result->code != 0;
    bool is_clean = result->ending == PROGRAM_EXITED && !failed && run->simulator.robot.reached;
    bool never_heard = result->ending == PROGRAM_SILENT && !run->replies && !run->lines_standing;
    return json_pack("{ss ss+ ss*}", "ended", failed ? "crash" : names[result->ending], "detail",
                     result->sentence,
                     never_heard ? " Does it flush its output after each command?" : "", "stderr",
                     !is_clean && *result->errors ? result->errors : NULL);
}

static bool is_middle(uint32_t at, uint32_t size) {
    return at == size / 2 || at == (size - 1) / 2;
}

/* The protocol tells a mouse neither the start nor the goals. NULL if they are the usual ones. */
static const char *surprise_in(const maze *grid) {
    if (grid->start != maze_cell(grid, 0, grid->height - 1))
        return "Most mice assume that they start at the bottom left, and this maze's start is "
               "elsewhere";
    for (uint32_t i = 0; i < grid->goal_count; i++)
        if (is_middle(maze_x(grid, grid->goals[i]), grid->width) &&
            is_middle(maze_y(grid, grid->goals[i]), grid->height))
            return NULL;
    return "Most mice head for the centre, and this maze's goals are elsewhere";
}

json_t *mouse_run(const char *const *words, const maze *grid, mouse_limits allowed,
                  buffer *recording, problem *error) {
    double began = seconds_now();
    program *child = program_start(
        words, (program_limits){.seconds = allowed.seconds, .silence = allowed.silence}, error);
    if (!child) return NULL;
    session run = {.simulator = mms_new(grid),
                   .allowed = allowed,
                   .child = child,
                   .recording = recording,
                   .unknown = json_object()};
    converse(&run);
    shared_core_leave(&run.core);
    program_result result;
    program_finish(child, &result);
    json_t *row = mms_to_json(&run.simulator);
    json_object_update_new(
        row, json_pack("{sI sI so so}", "moves", (json_int_t)run.simulator.robot.moves, "replies",
                       (json_int_t)run.replies, "seconds",
                       number_to_json(round((seconds_now() - began) * 1000) / 1000),
                       "unknown_commands", run.unknown));
    json_object_update_new(row, ending_to_json(&run, &result));
    const char *surprise = run.simulator.robot.reached ? NULL : surprise_in(grid);
    if (surprise)
        json_object_set_new(row, "detail",
                            json_sprintf("%s %s: see --start and --goal.",
                                         json_string_value(json_object_get(row, "detail")),
                                         surprise));
    mms_free(&run.simulator);
    return row;
}
