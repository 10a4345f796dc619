#include "common/base/memory.h"
#include "common/trace/encode.h"
#include "tests/support/engine.h"
#include "tests/support/event_json.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

#define ALL_SOLVERS                                                                                \
    "solvers=dfs,bfs,dijkstra,astar,greedy,bidirectional-bfs,bidirectional-astar,ida-star,jps,"    \
    "wall-follower,pledge,tremaux,dead-end-fill,random-mouse,flood-fill"
#define FEATURES "width=13&height=11&seed=4&loops=0.3&rooms=1&loot=4&moves=8"

static void check_lane_ends_as_its_result(const trace *steps, const state *view, uint32_t i) {
    const solution *result = &steps->lanes[i].result;
    const lane_state *lane = &view->lanes[i];
    assert_int_equal(lane->status, result->status);
    assert_int_equal(lane->expanded, result->expanded);
    if (lane->bound == NO_AMOUNT) assert_int_equal(lane->peak_frontier, result->peak_frontier);
    uint32_t on_path = 0;
    for (cell at = 0; at < view->cell_count; at++)
        on_path += lane->path[at] != PATH_NOT;
    assert_int_equal(on_path, result->path_length);
}

static void the_steps_lead_to_the_maze_and_the_results(void **unused) {
    (void)unused;
    for (const generator *const *row = generators; *row; row++) {
        const char *edits = "terrain=0.2&edits=wall:1,1,e;loops:0.5;loot:2";
        maze *quiet = maze_from_query("generator=%s&" FEATURES "&%s", (*row)->name, edits);
        trace *steps =
            trace_from_query("generator=%s&" FEATURES "&%s&" ALL_SOLVERS, (*row)->name, edits);
        state *view = trace_state_at(steps, steps->step_count), *expected = state_new(13, 11, 0);
        state_show_maze(expected, quiet);
        assert_memory_equal(view->walls, expected->walls, view->cell_count);
        assert_memory_equal(view->terrain, expected->terrain, view->cell_count);
        assert_memory_equal(view->items, expected->items, view->cell_count);
        assert_memory_equal(view->marks, expected->marks, view->cell_count);
        for (uint32_t i = 0; i < steps->lane_count; i++)
            check_lane_ends_as_its_result(steps, view, i);
        free(view);
        free(expected);
        trace_release(steps);
        maze_release(quiet);
    }
}

static void a_seek_plus_later_steps_equals_a_full_replay(void **unused) {
    (void)unused;
    trace *steps = trace_from_query("generator=aldous-broder&width=40&height=40&seed=1&loops=0.1&"
                                    "solvers=ida-star,random-mouse,bidirectional-astar");
    assert_true(steps->keyframe_count >= 2);
    state *replayed = trace_state_at(steps, 0), *last = trace_state_at(steps, steps->step_count);
    for (uint32_t position = 1; position <= steps->step_count; position++) {
        trace_advance(steps, replayed, position);
        if (position % (steps->step_count / 40)) continue;
        state *sought = trace_state_at(steps, position);
        assert_true(state_equal(sought, replayed));
        trace_advance(steps, sought, steps->step_count);
        assert_true(state_equal(sought, last));
        free(sought);
    }
    assert_true(state_equal(replayed, last));
    free(replayed);
    free(last);
    trace_release(steps);
}

static void steps_are_written_as_jansson_would(void **unused) {
    (void)unused;
    bool seen[OP_COUNT] = {0};
    static const char *const makers[] = {"kruskal", "division", "scatter"};
    for (size_t i = 0; i < COUNT_OF(makers); i++) {
        trace *steps = trace_from_query("generator=%s&" FEATURES "&" ALL_SOLVERS, makers[i]);
        for (uint32_t step = 0; step < steps->step_count; step++) {
            buffer direct = {0}, oracle = {0};
            encode_step(steps, step, &direct);
            buffer_add_json(&oracle, step_by_jansson(steps, step));
            assert_string_equal(buffer_text(&direct), buffer_text(&oracle));
            buffer_free(&direct);
            buffer_free(&oracle);
        }
        for (uint32_t track = 0; track <= steps->lane_count; track++)
            for (event_span span = trace_events(steps, track, 0, steps->step_count);
                 span.next < span.end; span.next++)
                seen[span.next->op] = true;
        trace_release(steps);
    }
    /* A mouse's ops are read back in tests/e2e/mouse.test.js. */
    for (int op = 0; op <= OP_DONE; op++)
        if (!seen[op]) fail_msg("no step had %s", event_kinds[op].name.text);
}

static json_int_t member_of_message(buffer *message, const char *name) {
    assert_in_range(message->size, 1, MESSAGE_MAX_BYTES);
    json_t *parsed = json_loadb(message->data, message->size, 0, NULL);
    assert_non_null(parsed);
    json_int_t value = json_integer_value(json_object_get(parsed, name));
    json_decref(parsed);
    message->size = 0;
    return value;
}

static void long_messages_are_split(void **unused) {
    (void)unused;
    trace *steps = trace_from_query("generator=kruskal&width=150&height=150&seed=1&terrain=0.5&"
                                    "loops=0.5&moves=8&solvers=dijkstra,flood-fill");
    buffer message = {0};
    uint32_t reached = encode_steps(steps, 0, steps->step_count, SIZE_MAX, &message);
    assert_in_range(reached, 2, steps->step_count - 1);
    assert_int_equal(member_of_message(&message, "to"), reached);
    assert_int_equal(encode_steps(steps, 7, 99, 1, &message), 8);
    assert_int_equal(member_of_message(&message, "from"), 7);

    state *view = trace_state_at(steps, steps->step_count);
    json_int_t cells = 0;
    assert_true(snapshot_part_count(view) > 1);
    for (uint32_t part = 0; part < snapshot_part_count(view); part++) {
        encode_snapshot_part(steps, view, "snapshot", part, &message);
        cells += member_of_message(&message, "count");
    }
    assert_int_equal(cells, 150 * 150);
    free(view);
    buffer_free(&message);
    trace_release(steps);
}

static void the_id_follows_the_steps(void **unused) {
    (void)unused;
    static const char *const queries[] = {"seed=1&solvers=dfs", "seed=2&solvers=dfs",
                                          "seed=1&solvers=dfs:seed=1", "seed=1&solvers=dfs,bfs"};
    trace *first = trace_from_query("%s", queries[0]);
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        trace *other = trace_from_query("%s", queries[i]);
        assert_int_equal(strcmp(first->id, other->id) == 0, i == 0);
        trace_release(other);
    }
    trace_release(first);
}

static void the_budget_refuses_a_generator_and_stops_a_solver(void **unused) {
    (void)unused;
    limits tight = usual_limits;
    tight.trace_events = 100000;
    spec request;
    problem error;
    assert_true(
        try_spec(&request, "generator=aldous-broder&width=1&height=1000&seed=1", NULL, &error));
    assert_null(trace_build(&request, &tight, &error));
    assert_int_equal(error.kind, PROBLEM_INVALID);
    assert_non_null(strstr(error.detail, "aldous-broder takes more than the limit of 100000"));
    spec_free(&request);

    assert_true(
        try_spec(&request, "width=80&height=80&seed=1&solvers=random-mouse,bfs", NULL, &error));
    trace *steps = trace_build(&request, &tight, &error);
    assert_int_equal(steps->lanes[0].result.status, SOLVE_GAVE_UP);
    assert_int_equal(steps->lanes[1].result.status, SOLVE_FOUND);
    assert_in_range(trace_event_count(steps, 0, steps->step_count), 1, tight.trace_events);
    trace_release(steps);
    spec_free(&request);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_steps_lead_to_the_maze_and_the_results),
        cmocka_unit_test(a_seek_plus_later_steps_equals_a_full_replay),
        cmocka_unit_test(steps_are_written_as_jansson_would),
        cmocka_unit_test(long_messages_are_split),
        cmocka_unit_test(the_id_follows_the_steps),
        cmocka_unit_test(the_budget_refuses_a_generator_and_stops_a_solver),
    };
    return cmocka_run_group_tests_name("trace", tests, NULL, NULL);
}
