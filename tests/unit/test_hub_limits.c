/* The hub under slow, fast, many and unruly viewers. */
#include "common/base/memory.h"
#include "tests/support/hub_rig.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SMALL "{\"maze\":{\"width\":8,\"height\":8,\"seed\":1},\"solvers\":[\"bfs\",\"astar\"]}"
#define OTHER "{\"maze\":{\"width\":30,\"height\":30,\"seed\":2},\"solvers\":[\"dfs\"]}"
#define LARGE "{\"maze\":{\"width\":300,\"height\":300,\"seed\":1},\"solvers\":[\"bfs\"]}"
#define FOLLOW "{\"type\":\"follow\"}"

static rig_client *watch(rig *test, const char *id) {
    rig_client *client = rig_join(test, (viewer_request){.run_id = id});
    rig_settle(test);
    return client;
}

static void seek(rig_client *client, uint32_t position) {
    char text[64];
    snprintf(text, sizeof text, "{\"type\":\"playback\",\"position\":%u}", position);
    rig_send(client, text);
}

static void a_stalled_reader_skips_ahead_or_is_evicted(void **fixture) {
    rig *test = *fixture;
    trace *steps = rig_put(test, test->runs, LARGE);
    rig_client *returns = watch(test, "a"), *stalled = watch(test, "a"), *gone = watch(test, "a");
    returns->stalled = stalled->stalled = gone->ignores_pings = true;
    rig_command(test, test->runs, "{\"position\":\"end\"}");
    rig_wait(test, 29900 * MS);
    assert_int_equal(gone->position, steps->step_count);
    assert_false(stalled->evicted || gone->evicted);

    returns->stalled = false;
    rig_wait(test, 1101 * MS);
    assert_true(stalled->evicted && gone->evicted);
    rig_wait(test, 100000 * MS);
    assert_false(returns->evicted);
    assert_int_equal(returns->position, steps->step_count);
    assert_int_equal(rig_count(returns, "steps"), 0);
    assert_int_equal(hub_get_statistics(test->center).evictions, 2);
}

static void a_slow_reader_of_a_fast_run_makes_progress(void **fixture) {
    rig *test = *fixture;
    trace *steps = rig_put(test, test->runs, LARGE);
    rig_client *client = watch(test, "a");
    client->stalled = true;
    rig_command(test, test->runs, "{\"paused\":false,\"speed\":50000}");
    int64_t moved_us = test->now_us;
    while (client->position < steps->step_count) {
        int64_t before = client->position;
        rig_wait(test, 20 * MS);
        rig_read(client);
        assert_true(client->position >= before);
        if (client->position > before) moved_us = test->now_us;
        assert_true(test->now_us - moved_us < 2000 * MS);
    }
    assert_true(client->snapshots > 2);
}

static void snapshots_wait_for_memory_but_not_for_the_stalled(void **fixture) {
    rig *test = *fixture;
    test->flags.max_snapshot_bytes = 1 << 20;
    rig_restart(test);
    rig_put(test, &test->runs[0], LARGE);
    rig_put(test, &test->runs[1], SMALL);
    for (uint32_t i = 0; i < 2; i++) {
        rig_client *client = rig_join(test, (viewer_request){.run_id = "a"});
        client->stalled = true;
        seek(client, i);
    }
    rig_settle(test);
    rig_client *patient = watch(test, "a");
    seek(patient, 3);
    assert_int_equal(test->jobs_run[JOB_HEAVY], 1);
    assert_int_equal(watch(test, "b")->position, 0);
    for (int i = 0; i < 40; i++) {
        rig_wait(test, 100 * MS);
        assert_true(hub_get_statistics(test->center).snapshot_bytes <= 1 << 20);
    }
    assert_int_equal(patient->position, 3);
    test->clients[0].stalled = test->clients[1].stalled = false;
    rig_wait(test, 100 * MS);
    assert_int_equal(test->clients[0].position, 0);
    assert_int_equal(test->clients[1].position, 1);
}

static void a_thousand_scrubbers_have_their_seeks_coalesced(void **fixture) {
    rig *test = *fixture;
    rig_put(test, test->runs, SMALL);
    rig_command(test, test->runs, "{\"position\":\"end\"}");
    for (int i = 0; i < 1000; i++)
        rig_join(test, (viewer_request){.run_id = "a"});
    rig_wait(test, 100 * MS);
    for (uint32_t back = 40; back-- > 0;)
        for (uint32_t i = 0; i < 1000; i++)
            seek(&test->clients[i], i % 50 + back);
    rig_wait(test, 100 * MS);
    for (uint32_t i = 0; i < 1000; i++) {
        assert_int_equal(test->clients[i].position, i % 50);
        assert_in_range(test->clients[i].snapshots, 2, 3);
        assert_int_equal(rig_count(&test->clients[i], "playback"), 2);
    }
}

static void message_size_is_limited_across_pieces(void **fixture) {
    rig *test = *fixture;
    rig_put(test, test->runs, SMALL);
    char text[102];
    snprintf(text, sizeof text, "%-101s", FOLLOW);
    for (size_t size = 100; size <= 101; size++) {
        rig_client *client = watch(test, "a");
        hub_receive(client->who, text, 10, false);
        hub_receive(client->who, text + 10, size - 10, true);
        rig_settle(test);
        assert_int_equal(client->close_code, size == 100 ? 0 : CLOSE_TOO_BIG);
        assert_int_equal(rig_last(client, "error", "status"), size == 100 ? -1 : 413);
    }
}

static void message_rate_is_limited(void **fixture) {
    rig *test = *fixture;
    rig_put(test, test->runs, SMALL);
    rig_client *client = watch(test, "a");
    for (int i = 0; i < 50; i++)
        rig_send(client, FOLLOW);
    for (int i = 0; i < 500; i++) {
        rig_wait(test, 20 * MS);
        rig_send(client, FOLLOW);
    }
    rig_settle(test);
    assert_int_equal(client->close_code, 0);
    rig_send(client, FOLLOW);
    rig_settle(test);
    assert_int_equal(rig_last(client, "error", "status"), 429);
    assert_int_equal(client->close_code, CLOSE_REFUSED);
}

static void unread_answers_are_bounded(void **fixture) {
    rig *test = *fixture;
    rig_put(test, test->runs, SMALL);
    rig_client *client = watch(test, "a");
    client->stalled = true;
    for (int i = 0; i < 1000; i++) {
        rig_wait(test, 20 * MS);
        rig_send(client, "?");
    }
    client->stalled = false;
    rig_settle(test);
    assert_in_range(rig_count(client, "error"), 100, 400);
    assert_int_equal(client->close_code, CLOSE_REFUSED);
}

static viewer_wishes any_wishes(unsigned *seed) {
    int bits = rand_r(seed);
    return (viewer_wishes){.compress = bits & 1, .lean = bits & 2, .history = bits & 4 ? 100 : 0};
}

static void act_at_random(rig *test, unsigned *seed) {
    static const char *const clocks[] = {
        "{\"paused\":true}", "{\"paused\":false}",     "{\"speed\":5}",    "{\"speed\":9000}",
        "{\"position\":0}",  "{\"position\":\"end\"}", "{\"position\":60}"};
    rig_client *client = &test->clients[(size_t)rand_r(seed) % test->client_count];
    int choice = rand_r(seed) % 12;
    if (choice == 0)
        rig_join(test, (viewer_request){.run_id = "a",
                                        .all = rand_r(seed) % 4 == 0,
                                        .wishes = any_wishes(seed)});
    if (choice == 1) test->held[rand_r(seed) % JOB_KINDS] ^= true;
    if (choice == 2) memset(test->held, 0, sizeof test->held);
    if (choice == 3) rig_command(test, test->runs, clocks[rand_r(seed) % COUNT_OF(clocks)]);
    if (choice == 4 && rand_r(seed) % 8 == 0)
        rig_put(test, test->runs, rand_r(seed) % 2 ? SMALL : OTHER);
    if (!client->who) return;
    if (choice == 5) rig_leave(client);
    if (choice == 6) client->stalled ^= true;
    if (choice == 7) seek(client, (uint32_t)rand_r(seed) % 300);
    if (choice == 8) rig_send(client, FOLLOW);
    if (choice == 9) rig_send(client, "{\"type\":\"find\",\"at\":[3,4]}");
    if (choice > 9) rig_read(client);
}

static void whatever_happens_everyone_ends_at_the_clock(void **fixture) {
    rig *test = *fixture;
    test->flags.max_snapshot_bytes = 40000;
    test->flags.idle_seconds = 1000;
    rig_restart(test);
    rig_put(test, test->runs, SMALL);
    watch(test, "a");
    unsigned seed = 7;
    for (int i = 0; i < 1500; i++) {
        act_at_random(test, &seed);
        if (i % 3 == 0) rig_wait(test, rand_r(&seed) % (80 * MS));
    }
    memset(test->held, 0, sizeof test->held);
    for (size_t i = 0; i < test->client_count; i++)
        test->clients[i].stalled = false;
    rig_command(test, test->runs, "{\"paused\":true,\"position\":33}");
    for (size_t i = 0; i < test->client_count; i++)
        if (test->clients[i].who) rig_send(&test->clients[i], FOLLOW);
    rig_wait(test, 100 * MS);
    size_t present = 0;
    for (size_t i = 0; i < test->client_count; i++) {
        if (!test->clients[i].who) continue;
        present++;
        assert_int_equal(test->clients[i].position, 33);
    }
    assert_true(present > 10);
}

#define HUB_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_take_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        HUB_TEST(a_stalled_reader_skips_ahead_or_is_evicted),
        HUB_TEST(a_slow_reader_of_a_fast_run_makes_progress),
        HUB_TEST(snapshots_wait_for_memory_but_not_for_the_stalled),
        HUB_TEST(a_thousand_scrubbers_have_their_seeks_coalesced),
        HUB_TEST(message_size_is_limited_across_pieces),
        HUB_TEST(message_rate_is_limited),
        HUB_TEST(unread_answers_are_bounded),
        HUB_TEST(whatever_happens_everyone_ends_at_the_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
