#include "common/base/memory.h"
#include "common/base/version.h"
#include "server/http/http.h"
#include "server/log.h"
#include "server/port.h"

#include <errno.h>
#include <inttypes.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    EXIT_USAGE = 2,
    SPARE_DESCRIPTORS = 128,
    SWEEP_SECONDS = 3600,
    MEASURE_SECONDS = 15,
    DAY_SECONDS = 86400
};

typedef struct {
    services shared;
    stream_server *streams;
    http_server *http;
} server;

static int fail(const problem *error, int exit_code) {
    fprintf(stderr, "mazecast-server: %s\n", error->detail);
    return exit_code;
}

/* Asks for what the flags need and no more, because libwebsockets scans a table of this size on
 * every close. If the system allows less, the flags shrink so that refusals stay clear. */
static void set_descriptor_limit(settings *flags) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    uint64_t spare = SPARE_DESCRIPTORS + HTTP_SURPLUS_CONNECTIONS + 2 * flags->workers;
    uint64_t sockets = flags->max_connections + flags->max_viewers;
    limit.rlim_cur = LESSER(sockets + spare, limit.rlim_max);
    setrlimit(RLIMIT_NOFILE, &limit);
    if (limit.rlim_cur == sockets + spare) return;
    uint64_t available = GREATER(limit.rlim_cur, spare + 2) - spare;
    flags->max_connections = GREATER(flags->max_connections * available / sockets, 1);
    flags->max_viewers = available - flags->max_connections;
    log_line(LEVEL_WARN,
             "the system allows %" PRIu64 " open files (ulimit -Hn), so the limits are %" PRIu64
             " connections and %" PRIu64 " viewers",
             (uint64_t)limit.rlim_max, flags->max_connections, flags->max_viewers);
}

/* Left alone, glibc raises these, and each thread then keeps its largest job's memory. */
static void return_large_blocks_to_the_system(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
#endif
}

static void sweep(void *argument) {
    const services *shared = argument;
    problem error;
    if (!store_expire(shared->database, shared->flags->retention_days * DAY_SECONDS, &error))
        log_line(LEVEL_WARN, "old runs were not deleted: %s", error.detail);
}

/* Other servers change the store's size too. */
static void measure_store(void *database) {
    problem ignored; /* the store has logged it */
    store_ping(database, &ignored);
}

static void serve_until_signalled(server *parts, const sigset_t *stop_signals) {
    uint64_t seconds = 0;
    do {
        services *shared = &parts->shared;
        if (shared->flags->retention_days && seconds % SWEEP_SECONDS == 0)
            workers_submit(shared->pools[POOL_WRITERS], HOUSEKEEPING, sweep, shared);
        if (++seconds % MEASURE_SECONDS == 0 && store_is_shared(shared->database))
            workers_submit(shared->pools[POOL_READERS], HOUSEKEEPING, measure_store,
                           shared->database);
        http_close_overdue(parts->http);
    } while (sigtimedwait(stop_signals, NULL, &(struct timespec){.tv_sec = 1}) < 0);
}

/* All that was acknowledged is on disk, so unfinished work can simply be left. */
static void *exit_at_deadline(void *patience) {
    sigset_t interrupt;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    while (sigtimedwait(&interrupt, NULL, patience) < 0 && errno == EINTR)
        continue; /* being suspended or traced is no reason to stop early */
    log_line(LEVEL_WARN, "stopped with work unfinished");
    _exit(EXIT_SUCCESS);
}

static void stop(server *parts) {
    log_line(LEVEL_INFO, "stopping");
    static struct timespec patience;
    patience.tv_sec = (time_t)parts->shared.flags->shutdown_seconds;
    pthread_t watchdog;
    if (pthread_create(&watchdog, NULL, exit_at_deadline, &patience) == 0) pthread_detach(watchdog);
    http_begin_stop(parts->http);
    stream_stop(parts->streams);
    http_stop(parts->http);
}

static void announce_memory(const settings *flags) {
    log_line(
        LEVEL_INFO,
        "%" PRIu64 " MB of memory: %" PRIu64 " for work, %" PRIu64 " for the cache; up to %" PRIu64
        " cells, %" PRIu64 " watched; %" PRIu64 " connections, %" PRIu64 " viewers",
        flags->memory >> 20, flags->max_work_bytes >> 20, flags->max_cache_bytes >> 20,
        flags->limits.cells, flags->limits.trace_cells, flags->max_connections, flags->max_viewers);
    if (flags->planned_bytes > flags->memory)
        log_line(LEVEL_WARN,
                 "the limits that were given add up to %" PRIu64 " MB, which is more than that",
                 flags->planned_bytes >> 20);
}

static void announce(const settings *flags) {
    char url[320];
    port_describe(flags, url, sizeof url);
    log_line(LEVEL_INFO, "version %s listens on %s port %" PRIu64 " with %" PRIu64 " workers",
             PRODUCT_VERSION, flags->host, flags->port, flags->workers);
    if (flags->memory) announce_memory(flags);
    printf("Mazecast is at %s\n", url);
    fflush(stdout);
}

static bool serve(const settings *flags, int listener, problem *error) {
    /* Blocked before any thread starts, so that all inherit it and only this one takes them. */
    sigset_t stop_signals;
    sigemptyset(&stop_signals);
    sigaddset(&stop_signals, SIGTERM);
    sigaddset(&stop_signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stop_signals, NULL);

    server parts = {0};
    if (!services_start(&parts.shared, flags, error)) return false;
    parts.streams = stream_start(&parts.shared, error);
    if (parts.streams) parts.http = http_start(&parts.shared, listener, parts.streams, error);
    if (parts.http) {
        announce(flags);
        serve_until_signalled(&parts, &stop_signals);
        stop(&parts);
    } else if (parts.streams) {
        stream_stop(parts.streams);
    }
    services_stop(&parts.shared);
    return parts.http != NULL;
}

int main(int argc, char **argv) {
    settings flags;
    problem error;
    if (!settings_read(&flags, argc, argv, &error)) return fail(&error, EXIT_USAGE);
    if (flags.help) settings_print_help(stdout);
    if (flags.version) puts("mazecast-server " PRODUCT_VERSION);
    if (flags.help || flags.version) return EXIT_SUCCESS;
    if (flags.health_check)
        return port_is_healthy(&flags, &error) ? EXIT_SUCCESS : fail(&error, EXIT_FAILURE);

    log_set_level(log_level_named(flags.log_level));
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is a full disk, not a reason to die */
    json_object_seed(0);
    return_large_blocks_to_the_system();
    int listener = port_listen(&flags, &error);
    if (listener < 0) return fail(&error, EXIT_FAILURE);
    set_descriptor_limit(&flags);
    return serve(&flags, listener, &error) ? EXIT_SUCCESS : fail(&error, EXIT_FAILURE);
}
