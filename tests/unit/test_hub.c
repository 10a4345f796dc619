/* Clocks, joining, resuming and the store, with no socket and no real time. */
#include "tests/support/hub_rig.h"
#include "tests/support/unit.h"

#define SMALL "{\"maze\":{\"width\":20,\"height\":20,\"seed\":1},\"solvers\":[\"bfs\",\"astar\"]}"
#define OTHER "{\"maze\":{\"width\":9,\"height\":9,\"seed\":2},\"solvers\":[\"dfs\"]}"

static rig_client *watch(rig *test, const char *id) {
    rig_client *client = rig_join(test, (viewer_request){.run_id = id});
    rig_settle(test);
    return client;
}

static rig_client *resume(rig *test, const char *trace_id, uint32_t from) {
    viewer_request request = {.run_id = "a", .trace_id = trace_id, .has_from = true, .from = from};
    rig_client *client = rig_join(test, request);
    rig_settle(test);
    return client;
}

static void a_late_joiner_is_right_at_once(void **fixture) {
    rig *test = *fixture;
    rig_put(test, test->runs, SMALL);
    rig_command(test, test->runs, "{\"position\":300}");
    rig_client *client = watch(test, "a");
    assert_string_equal(buffer_text(&client->types), "hpSv");
    assert_int_equal(client->position, 300);
    assert_int_equal(rig_last(client, "playback", "own"), false);
}

static void viewers_play_together_one_message_a_tick(void **fixture) {
    rig *test = *fixture;
    trace *steps = rig_put(test, test->runs, SMALL);
    rig_client *early = watch(test, "a");
    rig_command(test, test->runs, "{\"paused\":false,\"speed\":200}");
    rig_wait(test, 510 * MS);
    rig_client *late = watch(test, "a");
    rig_wait(test, 480 * MS);
    assert_in_range(early->position, 189, 198);
    assert_int_equal(late->position, early->position);
    assert_in_range(rig_count(early, "steps"), 28, 30);
    rig_wait(test, 20000 * MS);
    assert_int_equal(early->position, steps->step_count);
    assert_int_equal(early->snapshots, 1);
    assert_int_equal(early->close_code, 0);
}

static void forward_is_steps_and_back_is_one_shared_snapshot(void **fixture) {
    rig *test = *fixture;
    rig_put(test, test->runs, SMALL);
    rig_client *one = watch(test, "a"), *two = watch(test, "a");
    rig_command(test, test->runs, "{\"position\":41}");
    assert_int_equal(rig_last(one, "steps", "to"), 41);
    rig_wait(test, 100 * MS);
    test->jobs_run[JOB_LIGHT] = 0;
    rig_command(test, test->runs, "{\"position\":40}");
    assert_int_equal(rig_last(one, "snapshot", "position"), 40);
    assert_int_equal(two->position, 40);
    assert_int_equal(test->jobs_run[JOB_LIGHT], 1);
}

static void pause_after(rig *test, int64_t delay_us, bool held) {
    rig_client *client = watch(test, "a");
    rig_command(test, test->runs, "{\"paused\":false,\"speed\":300,\"position\":0}");
    rig_wait(test, 700 * MS);
    uint32_t snapshots = client->snapshots;
    if (held) hub_hold_run(test->center, "a", test->now_us);
    rig_wait(test, delay_us);
    rig_store_clock(test, test->runs, "{\"paused\":true}", delay_us);
    hub_run_changed(test->center, "a");
    rig_settle(test);
    assert_int_equal(client->position, test->runs[0].clock.position);
    assert_int_equal(client->snapshots, snapshots);
}

static void a_pause_needs_no_snapshot(void **fixture) {
    rig *test = *fixture;
    rig_put(test, test->runs, SMALL);
    pause_after(test, 400 * MS, true);
    for (int round = 0; round < 5; round++)
        pause_after(test, 19 * MS, true);
}

static void nor_does_one_through_another_server(void **fixture) {
    rig *test = *fixture;
    test->in_cluster = true;
    rig_restart(test);
    rig_put(test, test->runs, SMALL);
    for (int round = 0; round < 5; round++)
        pause_after(test, 19 * MS, false);
}

static void a_late_pause_takes_viewers_back(void **fixture) {
    rig *test = *fixture;
    rig_put(test, test->runs, SMALL);
    rig_client *client = watch(test, "a");
    rig_command(test, test->runs, "{\"paused\":false,\"speed\":100}");
    rig_wait(test, 2000 * MS);
    rig_store_clock(test, test->runs, "{\"paused\":true}", 1000 * MS);
    hub_run_changed(test->center, NULL);
    rig_settle(test);
    assert_int_equal(client->position, 100);
}

static void playback_goes_on_while_the_store_is_down(void **fixture) {
    rig *test = *fixture;
    rig_put(test, test->runs, SMALL);
    rig_client *client = watch(test, "a");
    rig_command(test, test->runs, "{\"paused\":false,\"speed\":100}");
    test->store_down = true;
    hub_run_changed(test->center, NULL);
    for (int i = 0; i < 18; i++) {
        hub_hold_run(test->center, "a", test->now_us);
        rig_wait(test, 100 * MS);
    }
    assert_in_range(client->position, 174, 180);
    assert_int_equal(watch(test, "b")->close_code, CLOSE_RETRY);

    /* No notice comes for this change: the exchange of counts reveals it. */
    rig_store_clock(test, test->runs, "{\"paused\":true,\"position\":7}", 0);
    test->store_down = false;
    rig_wait(test, 1001 * MS);
    assert_int_equal(client->position, 7);
}

static void resuming_gives_steps_only_when_it_can(void **fixture) {
    rig *test = *fixture;
    trace *steps = rig_put(test, test->runs, SMALL);
    rig_command(test, test->runs, "{\"position\":50}");
    assert_string_equal(buffer_text(&resume(test, steps->id, 40)->types), "hpvs");
    assert_string_equal(buffer_text(&resume(test, steps->id, 50)->types), "hpv");
    assert_string_equal(buffer_text(&resume(test, steps->id, 51)->types), "hpvS");
    assert_string_equal(buffer_text(&resume(test, "another", 40)->types), "hpSv");
    assert_string_equal(buffer_text(&resume(test, steps->id, UINT32_MAX)->types), "hpSv");
    for (size_t i = 0; i < test->client_count; i++)
        assert_int_equal(test->clients[i].position, 50);

    rig_command(test, test->runs, "{\"paused\":false}");
    rig_client *ahead = resume(test, steps->id, 52);
    rig_wait(test, 1100 * MS);
    assert_int_equal(ahead->position, 60);
    assert_int_equal(ahead->snapshots, 0);
}

static void an_own_clock_is_nobody_elses(void **fixture) {
    rig *test = *fixture;
    rig_put(test, test->runs, SMALL);
    rig_client *follower = watch(test, "a");
    rig_client *loner = watch(test, "a");
    rig_send(loner, "{\"type\":\"playback\",\"position\":90}");
    rig_command(test, test->runs, "{\"position\":20}");
    assert_int_equal(loner->position, 90);
    assert_int_equal(rig_last(loner, "playback", "own"), true);
    assert_int_equal(follower->position, 20);

    rig_send(loner, "{\"type\":\"follow\"}");
    rig_wait(test, 100 * MS);
    assert_int_equal(loner->position, 20);
    assert_int_equal(rig_last(loner, "playback", "own"), false);
}

static void commands_sent_before_hello_are_kept(void **fixture) {
    rig *test = *fixture;
    rig_put(test, test->runs, SMALL);
    rig_client *client = rig_join(test, (viewer_request){.run_id = "a"});
    rig_send(client, "{\"type\":\"playback\",\"position\":90}");
    rig_send(client, "{\"type\":\"playback\",\"speed\":3}");
    rig_send(client, "{\"type\":\"find\",\"at\":[0,0]}");
    rig_settle(test);
    assert_int_equal(client->position, 90);
    assert_int_equal(rig_last(client, "playback", "speed"), 3);
    assert_int_equal(rig_count(client, "found"), 1);
}

static void a_swap_brings_everyone_back_but_mode_all_finishes(void **fixture) {
    rig *test = *fixture;
    uint32_t step_count = rig_put(test, test->runs, SMALL)->step_count;
    rig_client *loner = watch(test, "a");
    rig_send(loner, "{\"type\":\"playback\",\"position\":90}");
    rig_client *reader = rig_join(test, (viewer_request){.run_id = "a", .all = true});
    reader->stalled = true;
    rig_settle(test);

    rig_put(test, test->runs, OTHER);
    rig_settle(test);
    assert_int_equal(rig_count(loner, "hello"), 2);
    assert_int_equal(rig_last(loner, "playback", "own"), false);
    assert_int_equal(loner->position, 0);

    reader->stalled = false;
    rig_settle(test);
    assert_int_equal(rig_last(reader, "hello", "step_count"), step_count);
    assert_int_equal(reader->position, step_count);
    assert_int_equal(reader->close_code, CLOSE_FINISHED);
    assert_int_equal(json_object_size(reader->counts), 2);
}

static void a_cold_trace_is_built_once_and_holds_up_no_other_run(void **fixture) {
    rig *test = *fixture;
    rig_put(test, &test->runs[0], SMALL);
    rig_put(test, &test->runs[1], OTHER);
    rig_client *warm = watch(test, "a");
    test->held[JOB_TRACE] = true;
    for (int i = 0; i < 1000; i++)
        rig_join(test, (viewer_request){.run_id = "b"});
    rig_command(test, &test->runs[1], "{\"position\":9}");
    rig_command(test, &test->runs[0], "{\"position\":5}");
    rig_command(test, &test->runs[1], "{\"position\":11}");
    assert_int_equal(warm->position, 5);

    test->held[JOB_TRACE] = false;
    rig_settle(test);
    assert_int_equal(test->jobs_run[JOB_TRACE], 2);
    assert_int_equal(test->clients[1000].position, 11);
}

static void counts_add_up_across_servers_once_a_second(void **fixture) {
    rig *test = *fixture;
    rig_put(test, test->runs, SMALL);
    test->runs[0].elsewhere = 200;
    rig_client *client = watch(test, "a");
    for (int i = 0; i < 30; i++) {
        watch(test, "a");
        rig_wait(test, 100 * MS);
    }
    assert_in_range(rig_count(client, "viewers"), 3, 4);
    rig_wait(test, 2000 * MS);
    assert_int_equal(rig_last(client, "viewers", "count"), 231);
    assert_int_equal(test->runs[0].reported_here, 31);
    for (size_t i = 0; i < test->client_count; i++)
        rig_leave(&test->clients[i]);
    rig_wait(test, 1001 * MS);
    assert_int_equal(test->runs[0].reported_here, 0);
}

static void a_deleted_run_is_closed_for_good(void **fixture) {
    rig *test = *fixture;
    rig_put(test, test->runs, SMALL);
    rig_client *client = watch(test, "a");
    test->runs[0].spec = NULL;
    rig_wait(test, 1001 * MS);
    assert_int_equal(rig_last(client, "error", "status"), 404);
    assert_int_equal(client->close_code, CLOSE_REFUSED);
}

static void refused_jobs_ask_for_a_retry(void **fixture) {
    rig *test = *fixture;
    rig_put(test, test->runs, SMALL);
    const job_kind kinds[] = {JOB_READ, JOB_TRACE, JOB_LIGHT};
    for (size_t i = 0; i < 3; i++) {
        test->refused[kinds[i]] = true;
        assert_int_equal(watch(test, "a")->close_code, CLOSE_RETRY);
        test->refused[kinds[i]] = false;
    }
    assert_int_equal(watch(test, "a")->position, 0);
}

#define HUB_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_take_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        HUB_TEST(a_late_joiner_is_right_at_once),
        HUB_TEST(viewers_play_together_one_message_a_tick),
        HUB_TEST(forward_is_steps_and_back_is_one_shared_snapshot),
        HUB_TEST(a_pause_needs_no_snapshot),
        HUB_TEST(nor_does_one_through_another_server),
        HUB_TEST(a_late_pause_takes_viewers_back),
        HUB_TEST(playback_goes_on_while_the_store_is_down),
        HUB_TEST(resuming_gives_steps_only_when_it_can),
        HUB_TEST(an_own_clock_is_nobody_elses),
        HUB_TEST(commands_sent_before_hello_are_kept),
        HUB_TEST(a_swap_brings_everyone_back_but_mode_all_finishes),
        HUB_TEST(a_cold_trace_is_built_once_and_holds_up_no_other_run),
        HUB_TEST(counts_add_up_across_servers_once_a_second),
        HUB_TEST(a_deleted_run_is_closed_for_good),
        HUB_TEST(refused_jobs_ask_for_a_retry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
