/* Links, the inbox and the handle's options: all of libmazecast below its messages. */
#include "client/library/client.h"
#include "client/library/inbox.h"
#include "common/base/memory.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static address place;

static void links_lead_to_their_stream(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"http://lab:8080/r/abc", "ws lab 8080 /api/v1/runs/abc/stream "},
        {"HTTPS://lab/r/abc/#host=secret", "wss lab 443 /api/v1/runs/abc/stream "},
        {"https://lab/r/mazes/r/abc?embed=1&x=y", "wss lab 443 /r/mazes/api/v1/runs/abc/stream "},
        {"http://[::1]:9/api/v1/runs/abc", "ws ::1 9 /api/v1/runs/abc/stream "},
        {"wss://lab/sub/api/v1/runs/abc/stream", "wss lab 443 /sub/api/v1/runs/abc/stream "},
        {"ws://lab/api/v1/stream?seed=a b\r\n", "ws lab 80 /api/v1/stream seed=a%20b%0D%0A&"},
        {"http://lab/sub/?seed=7&embed=1#top", "ws lab 80 /sub/api/v1/stream seed=7&"},
        {"http://lab?seed=7", "ws lab 80 /api/v1/stream seed=7&"},
        {"ws://lab/api/v1/runs/abc/stream?mode=all&from=0", "ws lab 80 /api/v1/runs/abc/stream "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fault error;
        char shown[2048];
        assert_true(address_parse(&place, cases[i][0], &error));
        snprintf(shown, sizeof shown, "%s %s %s %s %.200s", place.secure ? "wss" : "ws", place.host,
                 place.port, place.path, place.query);
        assert_string_equal(shown, cases[i][1]);
        assert_int_equal(place.all_steps, strstr(cases[i][0], "mode=all") != NULL);
    }
}

static void bad_links_say_what_is_valid(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"", "must start with"},
        {"ftp://lab/r/abc", "must start with"},
        {"http:///r/abc", "needs a host"},
        {"http://lab:0/r/abc", "needs a host"},
        {"http://lab:65536/r/abc", "needs a host"},
        {"http://lab:/r/abc", "needs a host"},
        {"http://me@lab/r/abc", "needs a host"},
        {"http://[::1/r/abc", "needs a host"},
        {"http://lab\r\nX: y/r/abc", "needs a host"},
        {"http://lab/", "names no run"},
        {"http://lab/r/#host=secret", "names no run"},
        {"ws://lab/api/v1/runs/abc/stream?from=5", "leave trace and from out"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fault error;
        assert_false(address_parse(&place, cases[i][0], &error));
        assert_non_null(strstr(error.text, cases[i][1]));
        assert_null(strstr(error.text, "secret"));
    }
}

static void assert_takes(inbox *box, const char *expected) {
    size_t size;
    const char *message = inbox_take(box, &size, &(fault){0});
    assert_non_null(message);
    assert_int_equal(size, strlen(expected));
    assert_memory_equal(message, expected, size);
}

static void messages_come_out_whole_and_in_order(void **unused) {
    (void)unused;
    inbox box = {0};
    fault error;
    assert_true(inbox_add(&box, "one", 3, false, true, &error));
    assert_true(inbox_add(&box, NULL, 0, false, true, &error));
    assert_true(inbox_add(&box, "th", 2, false, false, &error));
    assert_takes(&box, "one");
    assert_true(inbox_add(&box, "r", 1, false, false, &error));
    assert_takes(&box, "");
    assert_false(inbox_has_message(&box));
    assert_true(inbox_add(&box, "ee", 2, false, true, &error));
    assert_takes(&box, "three");

    static char most[INBOX_MAX_MESSAGE];
    assert_true(inbox_add(&box, most, sizeof most, false, false, &error));
    assert_false(inbox_add(&box, "!", 1, false, true, &error));
    inbox_free(&box);
}

static void backoff_grows_to_a_cap_and_spreads(void **unused) {
    (void)unused;
    static const int64_t cases[][3] = {
        {0, 101, 400}, {1, 201, 800}, {6, 3751, 15000}, {UINT32_MAX, 3751, 15000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t least = INT64_MAX, most = 0;
        for (uint32_t random = 0; random < 20000; random++) {
            int64_t wait = backoff_ms((unsigned)cases[i][0], random);
            least = LESSER(least, wait);
            most = GREATER(most, wait);
        }
        assert_int_equal(least, cases[i][1]);
        assert_int_equal(most, cases[i][2]);
    }
}

static bool opens(const void *options) {
    mazecast_client *client = mazecast_open("ws://unused/r/abc", options);
    bool accepted = !*mazecast_error(client);
    mazecast_close(client);
    return accepted;
}

static void options_from_other_releases_are_understood(void **unused) {
    (void)unused;
    struct {
        size_t size;
    } older = {sizeof older};
    struct {
        mazecast_options known;
        uint64_t added;
    } newer = {.known.size = sizeof newer};
    assert_true(opens(&older));
    assert_true(opens(&newer));
    newer.added = 1;
    assert_false(opens(&newer));
    assert_false(opens(&(mazecast_options){.size = sizeof(mazecast_options), .flags = 2}));
    assert_false(opens(&(mazecast_options){0}));
}

static void a_failed_or_missing_client_is_safe_to_use(void **unused) {
    (void)unused;
    mazecast_client *clients[] = {mazecast_open(NULL, NULL), NULL};
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        assert_int_equal(mazecast_next(clients[i], -1), MAZECAST_FAILED);
        assert_true(*mazecast_error(clients[i]));
        assert_null(mazecast_get_state(clients[i]));
        assert_null(mazecast_get_lane(clients[i], 0));
        assert_null(mazecast_get_cell(clients[i], 0, 0, 0));
        assert_null(mazecast_get_op(clients[i], 0));
        assert_null(mazecast_json(clients[i]));
        assert_false(mazecast_set_playback(clients[i], 0, 1, true));
        assert_false(mazecast_follow(clients[i]));
        mazecast_close(clients[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_lead_to_their_stream),
        cmocka_unit_test(bad_links_say_what_is_valid),
        cmocka_unit_test(messages_come_out_whole_and_in_order),
        cmocka_unit_test(backoff_grows_to_a_cap_and_spreads),
        cmocka_unit_test(options_from_other_releases_are_understood),
        cmocka_unit_test(a_failed_or_missing_client_is_safe_to_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
