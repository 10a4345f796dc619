/* Steps as lines, and websockets up to the moment that they are handed over. */
#include "common/base/memory.h"
#include "common/trace/encode.h"
#include "server/http/access.h"
#include "server/http/routes.h"
#include "server/http/subject.h"
#include "server/runs.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { LINES_BLOCK_BYTES = 32 * 1024, KEY_LENGTH = 24 };

typedef struct {
    trace *steps;
    uint32_t next, end;
    buffer lines;
    size_t sent; /* of `lines` */
} step_reader;

static ssize_t read_lines(void *context, uint64_t offset, char *out, size_t room) {
    (void)offset;
    step_reader *reader = context;
    if (reader->sent == reader->lines.size) {
        reader->sent = reader->lines.size = 0;
        while (reader->next < reader->end && reader->lines.size < LINES_BLOCK_BYTES) {
            encode_step(reader->steps, reader->next++, &reader->lines);
            buffer_add_char(&reader->lines, '\n');
        }
    }
    size_t size = LESSER(room, reader->lines.size - reader->sent);
    if (!size) return MHD_CONTENT_READER_END_OF_STREAM;
    memcpy(out, reader->lines.data + reader->sent, size);
    reader->sent += size;
    return (ssize_t)size;
}

static void free_reader(void *context) {
    step_reader *reader = context;
    trace_release(reader->steps);
    buffer_free(&reader->lines);
    free(reader);
}

bool get_steps(exchange *call) {
    uint32_t from = 0, to = UINT32_MAX;
    fields_count(&call->query, "from", 0, UINT32_MAX, &from);
    fields_count(&call->query, "to", from, UINT32_MAX, &to);
    trace *steps = fields_finish(&call->query) ? subject_named_trace(call) : NULL;
    if (!steps) return false;
    step_reader *reader = xmalloc(1, sizeof *reader);
    *reader = (step_reader){.steps = steps, .next = from, .end = LESSER(to, steps->step_count)};
    call->media_type = "application/x-ndjson";
    call->response = MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, LINES_BLOCK_BYTES,
                                                       read_lines, reader, free_reader);
    if (call->response) return true;
    free_reader(reader);
    return problem_set(&call->error, PROBLEM_UNAVAILABLE, "the server is out of memory");
}

static void read_stream_options(fields *query, stream_request *upgrade) {
    static const char *const modes[] = {"live", "all", NULL};
    int mode = 0;
    const char *held = "";
    fields_choice(query, "mode", modes, &mode);
    upgrade->all = mode == 1;
    upgrade->has_from = fields_count(query, "from", 0, UINT32_MAX, &upgrade->from);
    fields_text(query, "trace", &held);
    /* An id that is not ours is no fault: the client holds another trace, and gets a snapshot. */
    snprintf(upgrade->trace_id, TRACE_ID_SIZE, "%s", strlen(held) < TRACE_ID_SIZE ? held : "?");
}

static bool header_has_word(const exchange *call, const char *name, const char *word) {
    const char *list = exchange_header(call, name);
    for (; list && *list; list += strcspn(list, ", \t")) {
        list += strspn(list, ", \t");
        if (strcspn(list, ", \t") == strlen(word) && strncasecmp(list, word, strlen(word)) == 0)
            return true;
    }
    return false;
}

static bool is_websocket_key(const char *key) {
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    return key && strspn(key, base64) == KEY_LENGTH - 2 && strcmp(key + KEY_LENGTH - 2, "==") == 0;
}

static bool refuse_viewer(exchange *call) {
    if (call->server->stopping) return exchange_refuse_stopping(call);
    return problem_set(&call->error, PROBLEM_UNAVAILABLE,
                       "the server has all the viewers that it can take; try again shortly");
}

static bool has_room(http_server *server) {
    pthread_mutex_lock(&server->streams_lock);
    bool room = server->streams &&
                stream_get_statistics(server->streams).viewers < server->flags->max_viewers;
    pthread_mutex_unlock(&server->streams_lock);
    return room;
}

/* Checked last, so that a plain request learns every other reason for a refusal. */
static bool accept_upgrade(exchange *call) {
    if (!has_room(call->server)) return refuse_viewer(call);
    if (call->is_head || !header_has_word(call, "Upgrade", "websocket") ||
        !header_has_word(call, "Connection", "upgrade") ||
        !header_has_word(call, "Sec-WebSocket-Version", "13")) {
        exchange_add_header(call, "Upgrade", "websocket");
        exchange_add_header(call, "Sec-WebSocket-Version", "13");
        return problem_set(&call->error, PROBLEM_UPGRADE,
                           "this address is valid, and is a websocket: open it with a websocket "
                           "client (version 13)");
    }
    const char *key = exchange_header(call, "Sec-WebSocket-Key");
    if (!is_websocket_key(key))
        return problem_set(&call->error, PROBLEM_MALFORMED,
                           "Sec-WebSocket-Key must be 16 bytes in base64");
    memcpy(call->upgrade.key, key, KEY_LENGTH + 1);
    call->upgrading = true;
    return true;
}

bool get_run_stream(exchange *call) {
    run_record run;
    read_stream_options(&call->query, &call->upgrade);
    if (!fields_finish(&call->query) || !access_check_origin(call) ||
        !runs_load(call->server->database, call->argument, &run, &call->error))
        return false;
    memcpy(call->upgrade.run_id, run.id, RUN_ID_SIZE);
    run_record_free(&run);
    return accept_upgrade(call);
}

bool get_own_stream(exchange *call) {
    if (!access_check_origin(call)) return false;
    spec request;
    read_stream_options(&call->query, &call->upgrade);
    playback_change_read(&call->query, &call->upgrade.own_clock);
    if (subject_read(call, &request, NULL) && fields_finish(&call->query))
        call->upgrade.own_trace = subject_trace(call, &request);
    spec_free(&request);
    return call->upgrade.own_trace &&
           cache_lend_trace(call->server->cache, call->upgrade.own_trace, &call->error) &&
           accept_upgrade(call);
}

bool hand_over(exchange *call) {
    http_server *server = call->server;
    int original =
        MHD_get_connection_info(call->link, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    call->upgrade.socket = fcntl(original, F_DUPFD_CLOEXEC, 0);
    if (call->upgrade.socket < 0) return refuse_viewer(call);
    pthread_mutex_lock(&server->streams_lock);
    bool adopted = server->streams && stream_adopt(server->streams, &call->upgrade);
    pthread_mutex_unlock(&server->streams_lock);
    if (!adopted) {
        close(call->upgrade.socket);
        return refuse_viewer(call);
    }
    call->upgrade.own_trace = NULL;
    return true;
}
