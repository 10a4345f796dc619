/* Viewers who take compressed messages, sketches and rewinds, some of them on slow links. */
#include "tests/support/hub_rig.h"
#include "tests/support/unit.h"

#include "common/base/memory.h"

#define RACE(side)                                                                                 \
    "{\"maze\":{\"width\":" #side ",\"height\":" #side                                             \
    ",\"seed\":1,\"loops\":0.3},\"solvers\":\"dfs,bfs,astar\"}"

enum { LINK_BYTES_PER_MS = 100 };

static const viewer_wishes every_wish = {.compress = true, .lean = true, .history = 100};

static rig_client *watch(rig *test, viewer_wishes wishes) {
    rig_client *client = rig_join(test, (viewer_request){.run_id = "a", .wishes = wishes});
    rig_settle(test);
    return client;
}

static void play(rig *test, double speed) {
    test->runs[0].clock.speed = speed;
    rig_command(test, test->runs, "{\"paused\":false}");
}

static uint32_t position_ago(const rig *test, int64_t ago_us) {
    const rig_run *run = &test->runs[0];
    return playback_position(&run->clock, run->steps->step_count, test->now_us - ago_us);
}

static void carry_for(rig *test, rig_client *client, int milliseconds) {
    for (; milliseconds > 0; milliseconds -= 10) {
        rig_wait(test, 10 * MS);
        rig_carry(client, 10 * LINK_BYTES_PER_MS);
    }
}

static bool holds_sketch(const rig_client *client) {
    return rig_last(client, "snapshot", "sketch") == true;
}

static void a_batch_is_deflated_once_for_all_and_others_get_text(void **fixture) {
    rig *test = *fixture;
    trace *steps = rig_put(test, test->runs, RACE(40));
    rig_client *plain = watch(test, (viewer_wishes){0}), *first = watch(test, every_wish);
    for (int i = 0; i < 4; i++)
        watch(test, every_wish);
    test->jobs_run[JOB_LIGHT] = 0;
    play(test, 3000);
    rig_wait(test, 3000 * MS);
    assert_int_equal(first->position, steps->step_count);
    assert_int_equal(rig_count(first, "steps"), rig_count(plain, "steps"));
    assert_in_range(test->jobs_run[JOB_LIGHT], 1, rig_count(first, "steps"));
    assert_true(first->bytes * 7 < plain->bytes);
}

static void a_step_back_over_steps_just_seen_is_a_rewind(void **fixture) {
    rig *test = *fixture;
    rig_put(test, test->runs, RACE(40));
    rig_command(test, test->runs, "{\"position\":300}");
    rig_client *client = watch(test, every_wish);
    rig_command(test, test->runs, "{\"position\":500}");
    size_t before = client->bytes;
    rig_command(test, test->runs, "{\"position\":400}");
    assert_int_equal(client->position, 400);
    assert_true(client->bytes - before < 200);
    assert_int_equal(client->snapshots, 1);

    const char *const too_far[] = {"{\"position\":399}", "{\"position\":398}"};
    for (uint32_t i = 0; i < COUNT_OF(too_far); i++) {
        rig_command(test, test->runs, too_far[i]);
        rig_wait(test, 100 * MS);
        assert_int_equal(client->position, 399 - i);
        assert_int_equal(client->snapshots, 2 + i);
    }
    rig_send(client, "{\"type\":\"resync\"}");
    rig_settle(test);
    assert_int_equal(client->snapshots, 4);
}

static void a_slow_link_stays_near_the_clock_and_is_whole_after_a_pause(void **fixture) {
    rig *test = *fixture;
    trace *steps = rig_put(test, test->runs, RACE(200));
    test->runs[0].clock.position = steps->generation.step_count;
    rig_client *client = watch(test, every_wish);
    client->has_slow_link = true;
    play(test, steps->default_speed);
    for (int i = 0; i < 40; i++) {
        carry_for(test, client, 100);
        assert_true(client->position >= position_ago(test, 1500 * MS));
    }
    assert_true(holds_sketch(client));
    rig_command(test, test->runs, "{\"paused\":true}");
    carry_for(test, client, 1500);
    assert_int_equal(client->position, position_ago(test, 0));
    carry_for(test, client, 2500);
    assert_false(holds_sketch(client));
    assert_int_equal(client->next_part, 1);
}

static void a_snapshot_that_a_seek_has_made_stale_is_never_finished(void **fixture) {
    rig *test = *fixture;
    rig_put(test, test->runs, RACE(200));
    rig_client *client = watch(test, (viewer_wishes){.compress = true});
    client->has_slow_link = true;
    rig_command(test, test->runs, "{\"position\":\"end\"}");
    carry_for(test, client, 500);
    rig_command(test, test->runs, "{\"position\":7}");
    carry_for(test, client, 1500);
    assert_int_equal(client->position, 7);
    assert_int_equal(client->snapshots, 2);
}

static void a_step_does_not_wait_for_the_values_of_a_sketch(void **fixture) {
    rig *test = *fixture;
    rig_put(test, test->runs, RACE(200));
    rig_client *client = watch(test, every_wish);
    client->has_slow_link = true;
    rig_command(test, test->runs, "{\"position\":110000}");
    carry_for(test, client, 800);
    assert_int_equal(client->position, 110000);
    assert_true(client->next_part > 1);
    rig_command(test, test->runs, "{\"position\":110001}");
    carry_for(test, client, 1000);
    assert_int_equal(client->position, 110001);
    assert_int_equal(client->snapshots, 2);
}

#define HUB_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_take_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        HUB_TEST(a_batch_is_deflated_once_for_all_and_others_get_text),
        HUB_TEST(a_step_back_over_steps_just_seen_is_a_rewind),
        HUB_TEST(a_slow_link_stays_near_the_clock_and_is_whole_after_a_pause),
        HUB_TEST(a_snapshot_that_a_seek_has_made_stale_is_never_finished),
        HUB_TEST(a_step_does_not_wait_for_the_values_of_a_sketch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
