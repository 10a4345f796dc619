/* Steps as lines, and websockets up to the moment that they are handed over. */
#include "common/base/memory.h"
#include "common/trace/encode.h"
#include "server/http/access.h"
#include "server/http/routes.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { KEY_LENGTH = 24 };

typedef struct {
    trace *steps;
    uint32_t first;
} step_range;

static void write_line(void *source, uint64_t index, buffer *out) {
    const step_range *range = source;
    encode_step(range->steps, range->first + (uint32_t)index, out);
    buffer_add_char(out, '\n');
}

static void free_range(void *range) {
    trace_release(((step_range *)range)->steps);
    free(range);
}

bool read_step_range(exchange *call) {
    subject *about = &call->about;
    about->to_step = UINT32_MAX;
    fields_count(&call->query, "from", 0, UINT32_MAX, &about->from_step);
    fields_count(&call->query, "to", about->from_step, UINT32_MAX, &about->to_step);
    return fields_finish(&call->query);
}

bool send_steps(exchange *call) {
    subject *about = &call->about;
    uint32_t end = LESSER(about->to_step, about->steps->step_count),
             first = LESSER(about->from_step, end);
    if (trace_event_count(about->steps, first, end) > LIGHT_WORK && !exchange_check_debt(call))
        return false;
    about->media_type = "application/x-ndjson";
    step_range range = {trace_retain(about->steps), first};
    answer_add_list(&call->out, (item_list){.count = end - first,
                                            .write = write_line,
                                            .source = xmemdup(&range, 1, sizeof range),
                                            .release = free_range});
    return true;
}

bool read_stream_options(exchange *call) {
    fields *query = &call->query;
    stream_request *upgrade = &call->upgrade;
    static const char *const modes[] = {"live", "all", NULL};
    int mode = 0;
    const char *held = "";
    fields_choice(query, "mode", modes, &mode);
    upgrade->all = mode == 1;
    upgrade->has_from = fields_count(query, "from", 0, UINT32_MAX, &upgrade->from);
    viewer_wishes_read(query, exchange_header(call, "Mazecast-Compress"), &upgrade->wishes);
    fields_text(query, "trace", &held);
    /* An id that is not ours is no fault: the client holds another trace, and gets a snapshot. */
    snprintf(upgrade->trace_id, TRACE_ID_SIZE, "%s", strlen(held) < TRACE_ID_SIZE ? held : "?");
    return true;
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
bool accept_upgrade(exchange *call) {
    if (!has_room(call->server)) return refuse_viewer(call);
    if (call->is_head || !header_has_word(call, "Upgrade", "websocket") ||
        !header_has_word(call, "Connection", "upgrade") ||
        !header_has_word(call, "Sec-WebSocket-Version", "13")) {
        exchange_add_header(call, "Connection", "upgrade");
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

bool find_streamed_run(exchange *call, store *database) {
    if (!runs_load(database, call->argument, &call->about.run, &call->error)) return false;
    memcpy(call->upgrade.run_id, call->about.run.id, RUN_ID_SIZE);
    return true;
}

bool read_own_clock(exchange *call) {
    playback_change_read(&call->query, &call->upgrade.own_clock);
    return true;
}

bool lend_trace(exchange *call) {
    call->upgrade.own_trace = call->about.steps;
    return cache_lend_trace(call->about.cache, call->about.steps, &call->error);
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
    call->about.steps = NULL; /* the stream server has taken it */
    return true;
}
