/* The public handle: connecting, waiting, and resuming after a loss. */
#include "client/library/client.h"

#include "common/base/memory.h"
#include "common/base/version.h"

#include <errno.h>
#include <math.h>
#include <openssl/rand.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    FIRST_BACKOFF_MS = 400,
    MAX_BACKOFF_MS = 15000,
    STABLE_MS = 30000, /* a connection that lasted this long was a success */
    DEFAULT_MAX_STATE_SIZE = 1 << 30,
    LONGEST_WAIT_MS = 1000,
    CLOSE_FINISHED = 1000,
};

static int64_t now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

const char *mazecast_version(void) {
    return PRODUCT_VERSION;
}

/* A caller may have been built with a shorter struct, or with a longer one whose extra members
 * must then be unset. */
static bool read_options(const mazecast_options *given, mazecast_options *options, fault *error) {
    *options = (mazecast_options){0};
    if (!given) return true;
    if (given->size < sizeof given->size)
        return fault_set(error, "options.size must be sizeof(mazecast_options)");
    memcpy(options, given, LESSER(given->size, sizeof *options));
    bool unknown = options->flags & ~(uint64_t)MAZECAST_ALL_STEPS;
    for (size_t i = sizeof *options; i < given->size; i++)
        unknown |= ((const char *)given)[i] != 0;
    return !unknown ||
           fault_set(error, "these options need a newer libmazecast than %s", PRODUCT_VERSION);
}

static bool configure(mazecast_client *client, const char *url, const mazecast_options *given) {
    mazecast_options options;
    if (!read_options(given, &options, &client->error) ||
        !address_parse(&client->place, url ? url : "", &client->error))
        return false;
    if (options.flags & MAZECAST_ALL_STEPS) client->place.all_steps = true;
    client->give_up_ms = options.give_up_ms;
    client->stream.max_state_size =
        options.max_state_size ? options.max_state_size : DEFAULT_MAX_STATE_SIZE;
    if (options.ca_file && !(client->ca_file = strdup(options.ca_file)))
        return fault_set(&client->error, "out of memory");
    return true;
}

mazecast_client *mazecast_open(const char *url, const mazecast_options *options) {
    mazecast_client *client = calloc(1, sizeof *client);
    if (client) client->last = configure(client, url, options) ? MAZECAST_TIMEOUT : MAZECAST_FAILED;
    return client;
}

void mazecast_close(mazecast_client *client) {
    if (!client) return;
    websocket_close(client->link);
    parser_free(&client->stream);
    free(client->ca_file);
    free(client->json);
    free(client);
}

static bool has_clock(const mazecast_client *client) {
    return client && client->last > MAZECAST_END && !client->place.all_steps;
}

bool mazecast_set_playback(mazecast_client *client, int64_t position, double speed, bool paused) {
    if (!has_clock(client) || !isfinite(speed) || speed < 0) return false;
    clock_wish *wish = &client->wish;
    if (wish->kind != WISH_OWN_CLOCK) *wish = (clock_wish){.kind = WISH_OWN_CLOCK, .position = -1};
    if (position >= 0) wish->position = position;
    if (speed > 0) wish->speed = speed;
    wish->paused = paused;
    wish->restores = false;
    return true;
}

bool mazecast_follow(mazecast_client *client) {
    if (!has_clock(client)) return false;
    client->wish = (clock_wish){.kind = WISH_FOLLOW};
    return true;
}

static bool send_wish(mazecast_client *client) {
    const clock_wish *wish = &client->wish;
    if (wish->kind == WISH_NONE || !client->stream.greeted) return true;
    json_t *message = json_pack("{ss}", "type", wish->kind == WISH_FOLLOW ? "follow" : "playback");
    if (wish->kind == WISH_OWN_CLOCK) {
        json_int_t position = LESSER(wish->position, client->stream.hello.step_count);
        json_object_set_new(message, "paused", json_boolean(wish->paused));
        if (position >= 0) json_object_set_new(message, "position", json_integer(position));
        if (wish->speed > 0) json_object_set_new(message, "speed", json_real(wish->speed));
    }
    char text[WEBSOCKET_MAX_SENT] = "";
    size_t size = json_dumpb(message, text, sizeof text - 1, JSON_COMPACT);
    json_decref(message);
    if (!size) return fault_set(&client->error, "out of memory");
    if (websocket_send(client->link, text)) client->wish.kind = WISH_NONE;
    return true;
}

static bool dial(mazecast_client *client, int64_t now) {
    const parser *stream = &client->stream;
    address *place = &client->place;
    /* Left to itself, the server would draw another seed, and so another maze. */
    if (!place->has_run && stream->hello.seed[0])
        address_suggest(place, "seed", stream->hello.seed);
    char extra[PARSER_ID_SIZE + 64];
    if (stream->ready)
        snprintf(extra, sizeof extra, "%strace=%s&from=%u", place->all_steps ? "mode=all&" : "",
                 stream->hello.trace, stream->view->position);
    else
        snprintf(extra, sizeof extra, "%s", place->all_steps ? "mode=all" : "");
    client->dialled_ms = now;
    client->link = websocket_open(place, extra, client->ca_file, &client->error);
    return client->link;
}

/* The server forgets a clock of our own along with the connection. */
static void keep_own_clock(mazecast_client *client) {
    const parser *stream = &client->stream;
    if (!stream->own_clock || !stream->ready || client->wish.kind != WISH_NONE) return;
    client->wish = (clock_wish){.kind = WISH_OWN_CLOCK,
                                .position = stream->view->position,
                                .speed = stream->speed,
                                .paused = stream->paused,
                                .restores = true};
    if (client->place.has_run) return;
    char position[16];
    snprintf(position, sizeof position, "%u", stream->view->position);
    address_remove(&client->place, "position");
    address_suggest(&client->place, "position", position);
}

int64_t backoff_ms(unsigned failures, uint32_t random) {
    int64_t ceiling = LESSER((int64_t)FIRST_BACKOFF_MS << LESSER(failures, 16), MAX_BACKOFF_MS);
    return ceiling - random % (ceiling * 3 / 4);
}

static mazecast_event plan_retry(mazecast_client *client, int64_t asked_ms, int64_t now) {
    if (!client->offline) client->offline_since_ms = now;
    client->offline = true;
    uint32_t random = (uint32_t)now;
    RAND_bytes((unsigned char *)&random, sizeof random);
    uint64_t wait = (uint64_t)(asked_ms + backoff_ms(client->failures++, random));
    uint64_t offline_ms = (uint64_t)(now - client->offline_since_ms);
    if (client->give_up_ms && offline_ms >= client->give_up_ms) {
        fault_set(&client->error, "gave up reconnecting: %s", client->error.text);
        return MAZECAST_FAILED;
    }
    if (client->give_up_ms) wait = LESSER(wait, client->give_up_ms - offline_ms);
    client->retry_at_ms = now + (int64_t)wait;
    return MAZECAST_RECONNECTING;
}

static mazecast_event connection_ended(mazecast_client *client, int64_t now) {
    const parser *stream = &client->stream;
    websocket_ending ending =
        client->link ? websocket_how_ended(client->link) : (websocket_ending){0};
    if (stream->greeted && now - client->dialled_ms > STABLE_MS) client->failures = 0;
    if (stream->greeted) keep_own_clock(client);
    websocket_close(client->link);
    client->link = NULL;
    parser_disconnect(&client->stream);

    bool complete = stream->view && stream->view->position == stream->hello.step_count;
    if (client->place.all_steps ? complete : ending.close_code == CLOSE_FINISHED && stream->view) {
        client->error = (fault){0};
        return MAZECAST_END;
    }
    /* A first attempt that finds nobody is more likely a wrong address than an outage. */
    bool server_exists =
        stream->view || client->offline || ending.retry_after_ms || ending.close_code;
    if (!client->error.temporary || !server_exists) return MAZECAST_FAILED;
    return plan_retry(client, ending.retry_after_ms, now);
}

static mazecast_event take_message(mazecast_client *client, const char *text, size_t size) {
    mazecast_event result = parser_feed(&client->stream, text, size, &client->error);
    if (client->stream.greeted) client->offline = false;
    if (result == MAZECAST_STEP || result == MAZECAST_SNAPSHOT) client->failures = 0;
    if (result == MAZECAST_HELLO && client->wish.restores) client->wish.kind = WISH_NONE;
    return result;
}

/* Does one thing that needs no waiting. `*idle` says that there was nothing to do. */
static mazecast_event advance(mazecast_client *client, int64_t now, bool *idle) {
    *idle = !client->link && now < client->retry_at_ms;
    if (*idle) return MAZECAST_TIMEOUT;
    if (!client->link && !dial(client, now)) return connection_ended(client, now);
    if (!send_wish(client)) return connection_ended(client, now);

    const char *text;
    size_t size;
    fault trouble;
    io_result result = websocket_receive(client->link, &text, &size, &trouble);
    *idle = result == IO_WAITING;
    if (result == IO_WAITING) return MAZECAST_TIMEOUT;
    if (result == IO_DONE) return take_message(client, text, size);
    /* An error message just before a close says more than the close does. */
    if (!client->explained || !websocket_how_ended(client->link).close_code)
        client->error = trouble;
    client->error.temporary = trouble.temporary;
    return connection_ended(client, now);
}

/* False if a signal ended the wait. */
static bool wait_for_work(const mazecast_client *client, int64_t now, int64_t deadline) {
    int64_t until = LESSER(client->link ? now + LONGEST_WAIT_MS : client->retry_at_ms, deadline);
    int timeout_ms = (int)GREATER(until - now, 0);
    if (client->link) return websocket_wait(client->link, timeout_ms);
    return poll(NULL, 0, timeout_ms) >= 0 || errno != EINTR;
}

static mazecast_event await_event(mazecast_client *client, int timeout_ms) {
    int64_t now = now_ms(), deadline = timeout_ms < 0 ? INT64_MAX : now + timeout_ms;
    for (;;) {
        bool idle;
        mazecast_event result = advance(client, now, &idle);
        if (result != MAZECAST_TIMEOUT) return result;
        now = now_ms();
        /* The clock counts whole milliseconds, so only passing the deadline proves it is over. */
        if (now > deadline || (idle && timeout_ms == 0)) return MAZECAST_TIMEOUT;
        int64_t until = deadline == INT64_MAX ? deadline : deadline + 1;
        if (idle && !wait_for_work(client, now, until)) return MAZECAST_TIMEOUT;
        now = now_ms();
    }
}

mazecast_event mazecast_next(mazecast_client *client, int timeout_ms) {
    if (!client) return MAZECAST_FAILED;
    if (client->last <= MAZECAST_END) return client->last;
    free(client->json);
    client->json = NULL;
    client->last = parser_next(&client->stream, &client->error);
    if (client->last == MAZECAST_TIMEOUT) client->last = await_event(client, timeout_ms);
    if (client->last != MAZECAST_TIMEOUT) client->explained = client->last == MAZECAST_WARNING;
    if (client->last == MAZECAST_FAILED) {
        websocket_close(client->link);
        client->link = NULL;
        parser_disconnect(&client->stream);
    }
    return client->last;
}
