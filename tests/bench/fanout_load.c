/* Many websocket viewers in one thread, light enough not to be the bottleneck of a measurement.
 *
 * fanout_load PORT COUNT PATH...   opens COUNT connections to 127.0.0.1, taking the paths in turn.
 * It prints a line when all are open, and then obeys lines on standard input until that ends:
 *   clock PATH_INDEX START_US SPEED   that path's run left position 0 at this monotonic time
 *   report                            prints what happened since the last report, as JSON */
#include <arpa/inet.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>
#include <zlib.h>

enum {
    MAX_OPENING = 100,
    MAX_PATHS = 1000,
    MAX_DELAY_MS = 10000,
    PREFIX_BYTES = 320,
    TEXT_BYTES = 120
};
enum {
    OP_TEXT = 1,
    OP_BINARY = 2,
    OP_CLOSE = 8,
    OP_PING = 9,
    OP_PONG = 10,
    FINAL = 0x80,
    MASKED = 0x80
};

typedef struct {
    int64_t start_us;
    double speed; /* 0 if delays are not measured */
} run_clock;

typedef struct {
    int socket;
    const run_clock *clock;
    size_t blank_line; /* bytes of it seen, at the end of the handshake */
    uint8_t header[10];
    size_t header_size;
    uint64_t remaining;            /* of the frame's payload */
    char prefix[PREFIX_BYTES + 1]; /* of the message: all that is looked at */
    size_t prefix_size;
    bool is_deflated;
    uint8_t pong[6 + 125]; /* a header, a mask of zeros, and the last ping's payload */
    size_t ping_size;
    long position; /* -1 until known */
} client;

static struct {
    uint64_t messages, bytes, gaps, snapshots, paused, steps;
    int64_t last_pause_us;
    uint64_t delays[MAX_DELAY_MS + 1];
} tally;
static run_clock clocks[MAX_PATHS];
static size_t open_count;

static void require(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "fanout_load: %s\n", what);
    exit(1);
}

static int64_t now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static long number_after(const char *text, const char *key) {
    const char *found = strstr(text, key);
    return found ? strtol(found + strlen(key), NULL, 10) : -1;
}

static void take_steps(client *viewer) {
    long from = number_after(viewer->prefix, "\"from\":");
    long to = number_after(viewer->prefix, "\"to\":");
    tally.gaps += viewer->position >= 0 && viewer->position != from;
    viewer->position = to;
    double played_us = (double)(now_us() - viewer->clock->start_us);
    for (long reached = from + 1; viewer->clock->speed > 0 && reached <= to; reached++) {
        long delay_ms = (long)((played_us - (double)reached / viewer->clock->speed * 1e6) / 1000);
        require(delay_ms >= 0, "a step came before its time");
        tally.delays[delay_ms < MAX_DELAY_MS ? delay_ms : MAX_DELAY_MS]++;
        tally.steps++;
    }
}

static void inflate_prefix(client *viewer) {
    static z_stream zlib;
    require((zlib.state ? inflateReset(&zlib) : inflateInit(&zlib)) == Z_OK, "cannot inflate");
    uint8_t text[TEXT_BYTES];
    zlib.next_in = (uint8_t *)viewer->prefix;
    zlib.avail_in = (uInt)viewer->prefix_size;
    zlib.next_out = text;
    zlib.avail_out = sizeof text;
    require(inflate(&zlib, Z_SYNC_FLUSH) >= Z_OK, "a message does not inflate");
    viewer->prefix_size = zlib.total_out;
    memcpy(viewer->prefix, text, viewer->prefix_size);
}

static void take_message(client *viewer) {
    if (viewer->is_deflated) inflate_prefix(viewer);
    viewer->prefix_size = viewer->prefix_size < TEXT_BYTES ? viewer->prefix_size : TEXT_BYTES;
    viewer->prefix[viewer->prefix_size] = '\0';
    viewer->prefix_size = 0;
    tally.messages++;
    if (strstr(viewer->prefix, "\"type\":\"steps\"")) {
        take_steps(viewer);
    } else if (strstr(viewer->prefix, "\"type\":\"snapshot\"")) {
        viewer->position = number_after(viewer->prefix, "\"position\":");
        tally.snapshots++;
    } else if (strstr(viewer->prefix, "\"paused\":true")) {
        tally.paused++;
        tally.last_pause_us = now_us();
    }
}

static void answer_ping(client *viewer) {
    viewer->pong[0] = FINAL | OP_PONG;
    viewer->pong[1] = MASKED | viewer->ping_size;
    require(write(viewer->socket, viewer->pong, 6 + viewer->ping_size) > 0, "cannot send a pong");
    viewer->ping_size = 0;
}

static void end_frame(client *viewer) {
    int op = viewer->header[0] & 0xf;
    require(op != OP_CLOSE, "the server closed a stream");
    if (op == OP_PING) answer_ping(viewer);
    if (op == OP_TEXT || op == OP_BINARY) viewer->is_deflated = op == OP_BINARY;
    if (op <= OP_BINARY && viewer->header[0] & FINAL) take_message(viewer);
    viewer->header_size = 0;
}

static void take_header_byte(client *viewer, uint8_t byte) {
    viewer->header[viewer->header_size++] = byte;
    if (viewer->header_size < 2) return;
    uint8_t length = viewer->header[1];
    size_t needed = length < 126 ? 2 : length == 126 ? 4 : 10;
    if (viewer->header_size < needed) return;
    viewer->remaining = length < 126 ? length : 0;
    for (size_t i = 2; i < needed; i++)
        viewer->remaining = viewer->remaining << 8 | viewer->header[i];
    if (!viewer->remaining) end_frame(viewer);
}

static size_t take_payload(client *viewer, const uint8_t *bytes, size_t size) {
    if (size > viewer->remaining) size = viewer->remaining;
    size_t room = (viewer->header[0] & 0xf) <= OP_BINARY ? PREFIX_BYTES - viewer->prefix_size : 0;
    size_t kept = size < room ? size : room;
    memcpy(viewer->prefix + viewer->prefix_size, bytes, kept);
    viewer->prefix_size += kept;
    if ((viewer->header[0] & 0xf) == OP_PING && viewer->ping_size + size <= 125) {
        memcpy(viewer->pong + 6 + viewer->ping_size, bytes, size);
        viewer->ping_size += size;
    }
    viewer->remaining -= size;
    tally.bytes += size;
    if (!viewer->remaining) end_frame(viewer);
    return size;
}

static void receive(client *viewer) {
    static uint8_t bytes[1 << 16];
    ssize_t size = read(viewer->socket, bytes, sizeof bytes);
    require(size > 0, "the server dropped a connection");
    if (viewer->blank_line < 4) require(memcmp(bytes, "HTTP/1.1 101", 12) == 0, "refused");
    for (size_t at = 0; at < (size_t)size;) {
        if (viewer->blank_line < 4) {
            bool matches = bytes[at++] == (viewer->blank_line % 2 ? '\n' : '\r');
            viewer->blank_line = matches ? viewer->blank_line + 1 : 0;
            open_count += viewer->blank_line == 4;
        } else if (viewer->remaining) {
            at += take_payload(viewer, bytes + at, (size_t)size - at);
        } else {
            take_header_byte(viewer, bytes[at++]);
        }
    }
}

static void watch(int poller, int descriptor, client *viewer) {
    struct epoll_event wanted = {.events = EPOLLIN, .data.ptr = viewer};
    require(epoll_ctl(poller, EPOLL_CTL_ADD, descriptor, &wanted) == 0, "cannot watch a socket");
}

static int dial(uint16_t port, const char *path) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct linger reset = {.l_onoff = 1}; /* so that no port is left waiting */
    int link = socket(AF_INET, SOCK_STREAM, 0);
    require(link >= 0, "out of descriptors: raise ulimit -n");
    setsockopt(link, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
    require(connect(link, (struct sockaddr *)&address, sizeof address) == 0, "cannot connect");
    dprintf(link,
            "GET %s HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
            path);
    return link;
}

static int delay_ms_at(double share) {
    uint64_t within = 0;
    for (int delay_ms = 0; delay_ms < MAX_DELAY_MS; delay_ms++) {
        within += tally.delays[delay_ms];
        if ((double)within >= share * (double)tally.steps) return delay_ms + 1;
    }
    return MAX_DELAY_MS;
}

static void report(const client *viewers, size_t count) {
    long lowest = viewers[0].position, highest = lowest;
    for (size_t i = 1; i < count; i++) {
        if (viewers[i].position < lowest) lowest = viewers[i].position;
        if (viewers[i].position > highest) highest = viewers[i].position;
    }
    printf("{\"messages\":%" PRIu64 ",\"bytes\":%" PRIu64 ",\"gaps\":%" PRIu64
           ",\"snapshots\":%" PRIu64 ",\"paused\":%" PRIu64 ",\"steps\":%" PRIu64
           ",\"lastPauseUs\":%" PRId64 ",\"p50\":%d,\"p99\":%d,\"lowest\":%ld,\"highest\":%ld}\n",
           tally.messages, tally.bytes, tally.gaps, tally.snapshots, tally.paused, tally.steps,
           tally.last_pause_us, delay_ms_at(0.5), delay_ms_at(0.99), lowest, highest);
    memset(&tally, 0, sizeof tally);
}

static void obey(const client *viewers, size_t count) {
    char line[128], *rest = line + strlen("clock");
    if (!fgets(line, sizeof line, stdin)) exit(0);
    if (strncmp(line, "clock", strlen("clock")) != 0) {
        report(viewers, count);
        return;
    }
    run_clock *clock = &clocks[strtoul(rest, &rest, 10) % MAX_PATHS];
    clock->start_us = strtoll(rest, &rest, 10);
    clock->speed = strtod(rest, NULL);
}

int main(int argc, char **argv) {
    require(argc > 3 && argc - 3 <= MAX_PATHS, "usage: fanout_load PORT COUNT PATH...");
    uint16_t port = (uint16_t)strtoul(argv[1], NULL, 10);
    size_t count = strtoul(argv[2], NULL, 10), path_count = (size_t)argc - 3;
    client *viewers = calloc(count, sizeof *viewers);
    require(viewers && count, "COUNT must be at least 1");
    setvbuf(stdin, NULL, _IONBF, 0); /* or epoll would miss lines that wait in the buffer */
    setvbuf(stdout, NULL, _IOLBF, 0);
    int poller = epoll_create1(0);
    watch(poller, STDIN_FILENO, NULL);

    for (size_t dialled = 0, announced = 0;;) {
        for (; dialled < count && dialled - open_count < MAX_OPENING; dialled++) {
            size_t path = dialled % path_count;
            viewers[dialled] = (client){
                .socket = dial(port, argv[3 + path]), .clock = &clocks[path], .position = -1};
            watch(poller, viewers[dialled].socket, &viewers[dialled]);
        }
        if (open_count == count && !announced++) puts("{}");
        struct epoll_event ready[256];
        int ready_count = epoll_wait(poller, ready, 256, -1);
        for (int i = 0; i < ready_count; i++) {
            if (ready[i].data.ptr)
                receive(ready[i].data.ptr);
            else
                obey(viewers, count);
        }
    }
}
