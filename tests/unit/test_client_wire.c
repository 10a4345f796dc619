/* Links, frames, the upgrade and the handle's options: all of libmazecast below its messages. */
#include "client/library/client.h"
#include "client/library/frame.h"
#include "client/library/upgrade.h"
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

static void frames_are_read_only_when_whole(void **unused) {
    (void)unused;
    static uint8_t bytes[10 + 70000] = {0x81, 127, 0, 0, 0, 0, 0, 0x01, 0x11, 0x70};
    frame found;
    for (size_t size = 0; size < sizeof bytes; size++)
        assert_int_equal(frame_read(bytes, size, &found), FRAME_INCOMPLETE);
    assert_int_equal(frame_read(bytes, sizeof bytes, &found), FRAME_READ);
    assert_int_equal(found.payload_size, 70000);
    assert_ptr_equal(found.payload, bytes + 10);
}

static void illegal_frames_are_broken(void **unused) {
    (void)unused;
    static const uint8_t cases[][10] = {
        {0x82, 0},                              /* binary */
        {0xc1, 0},                              /* compressed */
        {0x81, 0x80},                           /* masked */
        {0x09, 0},                              /* a ping in pieces */
        {0x89, 126},                            /* a long ping */
        {0x81, 127, 0, 0, 0, 0, 0, 0x10, 0, 1}, /* 1 MiB and a byte */
        {0x81, 127, 0xff, 0, 0, 0, 0, 0, 0, 0x01}};
    frame found;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(frame_read(cases[i], sizeof cases[i], &found), FRAME_BROKEN);
}

static io_result answer(upgrade *exchange, const char *text, fault *error) {
    return upgrade_read(exchange, text, strlen(text), false, error);
}

static void upgrades_are_verified_and_refusals_explained(void **unused) {
    (void)unused;
    upgrade exchange = {.accept = "right="};
    fault error;
    assert_int_equal(
        answer(&exchange, "HTTP/1.1 101 OK\r\nsec-websocket-accept: right=\r\n\r\n\x81", &error),
        IO_DONE);
    assert_int_equal(exchange.answer_size, 49);
    assert_int_equal(
        answer(&exchange, "HTTP/1.1 101 OK\r\nSec-WebSocket-Accept: wrong=\r\n\r\n", &error),
        IO_FAILED);
    assert_int_equal(answer(&exchange, "SSH-2.0", &error), IO_FAILED);

#define BUSY "HTTP/1.1 503 X\r\nRetry-After: 2\r\nContent-Type: application/problem+json\r\n\r\n"
    assert_int_equal(answer(&exchange, BUSY "{\"detail\":", &error), IO_WAITING);
    assert_int_equal(answer(&exchange, BUSY "1a\r\n{\"detail\":\"full\\u001b[2J\"}\r\n", &error),
                     IO_FAILED);
    assert_string_equal(error.text, "full?[2J (HTTP 503)");
    assert_true(error.temporary);
    assert_int_equal(exchange.retry_after_ms, 2000);
    assert_int_equal(answer(&exchange, "HTTP/1.1 404 Not Found\r\n\r\n", &error), IO_FAILED);
    assert_false(error.temporary);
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
        cmocka_unit_test(frames_are_read_only_when_whole),
        cmocka_unit_test(illegal_frames_are_broken),
        cmocka_unit_test(upgrades_are_verified_and_refusals_explained),
        cmocka_unit_test(backoff_grows_to_a_cap_and_spreads),
        cmocka_unit_test(options_from_other_releases_are_understood),
        cmocka_unit_test(a_failed_or_missing_client_is_safe_to_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
