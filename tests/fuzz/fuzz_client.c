/* Everything in libmazecast that reads what a server, or a link, could hold. Each line of the
 * input is a stream message; the whole of it is also a refusal's body and a link. */
#include "client/library/client.h"
#include "client/library/refusal.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_STATE_SIZE = 1 << 14 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool promise) {
    if (!promise) abort();
}

static void require_inside(const mazecast_state *run, mazecast_point at) {
    require((at.x == -1 && at.y == -1) ||
            ((uint32_t)at.x < run->width && (uint32_t)at.y < run->height));
}

/* A program will index its own arrays with whatever we give it. */
static void inspect_state(mazecast_client *client) {
    const mazecast_state *run = mazecast_get_state(client);
    if (!run) return;
    require(run->position <= run->step_count);
    require_inside(run, run->head);
    for (uint32_t lane = 0; lane < run->lane_count; lane++) {
        require(mazecast_get_lane(client, lane)->status);
        require_inside(run, mazecast_get_lane(client, lane)->head);
        for (uint32_t at = 0; at < run->width * run->height; at++) {
            const mazecast_cell *spot =
                mazecast_get_cell(client, lane, at % run->width, at / run->width);
            require(spot->walls < 16 && spot->terrain < 10 &&
                    spot->mark <= MAZECAST_MARK_CANDIDATE);
            require_inside(run, spot->parent);
            require_inside(run, spot->next);
        }
    }
}

static void inspect_event(mazecast_client *client) {
    const mazecast_op *op;
    for (uint32_t i = 0; (op = mazecast_get_op(client, i)); i++) {
        require(op->name && op->label);
        require_inside(mazecast_get_state(client), op->at);
    }
    const char *line = mazecast_json(client);
    require(!line || !strchr(line, '\n'));
    free(client->json);
    client->json = NULL;
}

static void read_messages(const char *text, size_t size) {
    mazecast_options options = {.size = sizeof options, .max_state_size = MAX_STATE_SIZE};
    mazecast_client *client = mazecast_open("ws://unused/r/id", &options); /* never connected */
    mazecast_event result = MAZECAST_TIMEOUT;
    for (size_t at = 0, length; at < size && result != MAZECAST_FAILED; at += length + 1) {
        const char *end = memchr(text + at, '\n', size - at);
        length = end ? (size_t)(end - text) - at : size - at;
        result = parser_feed(&client->stream, text + at, length, &client->error);
        for (; result > MAZECAST_TIMEOUT; result = parser_next(&client->stream, &client->error))
            inspect_event(client);
    }
    inspect_state(client);
    mazecast_close(client);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = size ? (const char *)data : "";
    read_messages(text, size);

    fault error;
    refusal refused = {.status = 404};
    refused.body_size = size < sizeof refused.body ? size : sizeof refused.body;
    memcpy(refused.body, text, refused.body_size);
    refusal_explain(&refused, &error);
    require(!strpbrk(error.text, "\033\r\n"));

    static address place;
    char *link = strndup(text, size);
    if (address_parse(&place, link, &error))
        require(!strpbrk(place.path, " \r\n") && !strpbrk(place.query, " \r\n") &&
                !strpbrk(place.authority, " \r\n"));
    free(link);
    return 0;
}
