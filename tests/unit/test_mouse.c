/* The mms protocol against replies recorded from the simulator, and recordings against their mouse.
 */
#include "tests/support/unit.h"

#include "common/base/memory.h"
#include "common/mouse/recording.h"
#include "common/mouse/replay.h"
#include "tests/support/engine.h"
#include "tests/support/maze_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static mms_effect obey(mms *simulator, const char *line, const char *expected, buffer *recording) {
    char reply[MMS_REPLY_SIZE];
    mms_effect effect = mms_obey(simulator, line, strlen(line), reply);
    if (expected && strcmp(reply, expected) != 0) fail_msg("%s: %s, not %s", line, reply, expected);
    if (recording && (effect == MMS_MOVED || effect == MMS_CRASHED)) {
        recording_add_notes(recording, &simulator->drawn);
        recording_add_move(recording, line, strlen(line), effect == MMS_CRASHED);
    }
    return effect;
}

static void assert_replays_alike(mms *simulator, buffer *recording) {
    problem error;
    recording_add_notes(recording, &simulator->drawn);
    assert_true(recording_check(buffer_text(recording), &error));
    const maze *grid = simulator->robot.grid;
    sink lane = {.limit = UINT64_MAX};
    solution result = recording_replay(buffer_text(recording), grid, UINT64_MAX, &lane);
    json_t *figures = mms_to_json(simulator);
    assert_true(json_equal(figures, json_object_get(result.extra, "mouse")));
    assert_int_equal(result.status, simulator->robot.reached ? SOLVE_FOUND : SOLVE_GAVE_UP);
    for (uint32_t i = 1; i < result.path_length; i++)
        assert_true(maze_exits(grid, result.path[i - 1]) >>
                        maze_direction_to(grid, result.path[i - 1], result.path[i]) &
                    1);
    note *notes = xcalloc(grid->cell_count, sizeof *notes);
    for (uint32_t i = 0; i < lane.event_count; i++)
        if (lane.events[i].op == OP_NOTE) notes[lane.events[i].at] = note_of_event(lane.events[i]);
    assert_memory_equal(notes, simulator->drawn.now, grid->cell_count * sizeof *notes);
    free(notes);
    json_decref(figures);
    solution_free(&result);
    sink_free(&lane);
}

static void every_reply_is_that_of_the_real_simulator(void **unused) {
    (void)unused;
    static const char *const sessions[][2] = {
        {"16x16", "flood"}, {"16x16", "wander"}, {"7x6", "flood"}, {"7x6", "wander"}};
    for (size_t i = 0; i < COUNT_OF(sessions); i++) {
        char path[80], *rest;
        snprintf(path, sizeof path, "tests/fixtures/mms/%s.txt", sessions[i][0]);
        maze *grid = maze_from_file(path);
        snprintf(path, sizeof path, "tests/fixtures/mms/%s-%s.tsv", sessions[i][0], sessions[i][1]);
        buffer rows = file_contents(path), recording = {0};
        mms simulator = mms_new(grid);
        strtok_r((char *)buffer_text(&rows), "\n", &rest);
        for (char *row; (row = strtok_r(NULL, "\n", &rest));) {
            const char *line = strsep(&row, "\t");
            obey(&simulator, line, row ? row : "", &recording);
        }
        assert_true(simulator.robot.moves > 20);
        assert_replays_alike(&simulator, &recording);
        mms_free(&simulator);
        buffer_free(&rows);
        buffer_free(&recording);
        maze_release(grid);
    }
}

static void whatever_a_mouse_does_its_recording_replays_alike(void **unused) {
    (void)unused;
    static const char *const moves[] = {
        "moveForward", "moveForwardHalf 3", "moveForward 2\r", " turnLeft", "turnRight45",
        "turnRight",   "moveForwardHalf",   "moveForward x",   "ackReset",  "clearAllText"};
    static const char *const drawing[][2] = {{"setWall", "n"},
                                             {"setWall", "w"},
                                             {"clearWall", "e"},
                                             {"clearWall", "s"},
                                             {"setColor", "G"},
                                             {"clearColor", ""},
                                             {"setText", " a\"\\ crash"},
                                             {"setText", "\u00e9\x1b<b>0123456789"},
                                             {"clearText", ""}};
    dice random = {1};
    for (int seed = 0; seed < 30; seed++) {
        maze *grid = maze_from_query("width=4&height=3&loops=1&seed=%d&start=%d,1", seed, seed % 3);
        mms simulator = mms_new(grid);
        buffer recording = {0};
        for (int i = 0; i < 400; i++) {
            char line[64];
            const char *const *drawn = drawing[dice_below(&random, COUNT_OF(drawing))];
            snprintf(line, sizeof line, "%s %u %u %s", drawn[0], dice_below(&random, 5),
                     dice_below(&random, 3), drawn[1]);
            assert_int_equal(obey(&simulator, line, "", &recording), MMS_DREW);
            obey(&simulator, moves[dice_below(&random, COUNT_OF(moves) - (i % 20 ? 2 : 0))], NULL,
                 &recording);
        }
        assert_replays_alike(&simulator, &recording);
        mms_free(&simulator);
        buffer_free(&recording);
        maze_release(grid);
    }
}

static void moves_that_do_not_fit_the_maze_stop_the_lane(void **unused) {
    (void)unused;
    maze *grid = maze_from_query("generator=empty&width=1&height=3&start=0,2&goal=0,0");
    static const char *const misfits[] = {"turnLeft\nmoveForward\n",
                                          "setText 0 0 a\nmoveForward 2 crash\n"};
    for (size_t i = 0; i < COUNT_OF(misfits); i++) {
        solution result = recording_replay(misfits[i], grid, UINT64_MAX, NULL);
        assert_int_equal(result.status, SOLVE_UNSUPPORTED);
        assert_non_null(strstr(result.reason, "line 2"));
        solution_free(&result);
    }
    problem error;
    assert_false(recording_check("moveForward\nwallFront\n", &error));
    assert_non_null(strstr(error.detail, "line 2"));
    maze_release(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_reply_is_that_of_the_real_simulator),
        cmocka_unit_test(whatever_a_mouse_does_its_recording_replays_alike),
        cmocka_unit_test(moves_that_do_not_fit_the_maze_stop_the_lane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
