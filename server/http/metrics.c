#include "server/http/metrics.h"

#include "common/base/memory.h"
#include "common/base/version.h"
#include "server/http/routes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { STATUS_LIMIT = 512 };

static const double bucket_seconds[] = {0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10};

struct metrics {
    atomic_uint_least64_t by_status[STATUS_LIMIT];
    atomic_uint_least64_t by_bucket[COUNT_OF(bucket_seconds) + 1], total_us;
};

/* One for each route, and a last for requests that had none. */
metrics *metrics_new(void) {
    return xcalloc(route_count + 1, sizeof(metrics));
}

void metrics_free(metrics *figures) {
    free(figures);
}

void metrics_count(metrics *figures, size_t number, unsigned status, int64_t took_us) {
    size_t bucket = 0;
    while (bucket < COUNT_OF(bucket_seconds) && (double)took_us > bucket_seconds[bucket] * 1e6)
        bucket++;
    figures[number].by_status[LESSER(status, STATUS_LIMIT - 1)]++;
    figures[number].by_bucket[bucket]++;
    figures[number].total_us += (uint64_t)took_us;
}

static void add_heading(buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP %s %s.\n# TYPE %s %s\n", name, help, name, type);
}

static void add_gauge(buffer *out, const char *name, uint64_t value, const char *help) {
    add_heading(out, name, "gauge", help);
    buffer_printf(out, "%s %" PRIu64 "\n", name, value);
}

static void add_counter(buffer *out, const char *name, uint64_t value, const char *help) {
    add_heading(out, name, "counter", help);
    buffer_printf(out, "%s %" PRIu64 "\n", name, value);
}

typedef struct {
    char text[96];
} labels;

static labels labels_of(size_t number) {
    labels made;
    bool known = number < route_count;
    snprintf(made.text, sizeof made.text, "method=\"%s\",route=\"%s\"",
             known ? routes[number].method : "other", known ? routes[number].pattern : "other");
    return made;
}

static void add_request_counts(buffer *out, const metrics *figures) {
    const char *name = "mazecast_http_requests_total";
    add_heading(out, name, "counter", "Requests answered");
    for (size_t number = 0; number <= route_count; number++) {
        labels of = labels_of(number);
        for (unsigned status = 0; status < STATUS_LIMIT; status++) {
            uint64_t count = figures[number].by_status[status];
            if (count)
                buffer_printf(out, "%s{%s,status=\"%u\"} %" PRIu64 "\n", name, of.text, status,
                              count);
        }
    }
}

static void add_request_times(buffer *out, const metrics *figures) {
    const char *name = "mazecast_http_request_duration_seconds";
    add_heading(out, name, "histogram", "Time from a request's headers until its answer is ready");
    for (size_t number = 0; number <= route_count; number++) {
        labels of = labels_of(number);
        uint64_t count = 0;
        for (size_t bucket = 0; bucket < COUNT_OF(bucket_seconds); bucket++) {
            count += figures[number].by_bucket[bucket];
            buffer_printf(out, "%s_bucket{%s,le=\"%g\"} %" PRIu64 "\n", name, of.text,
                          bucket_seconds[bucket], count);
        }
        count += figures[number].by_bucket[COUNT_OF(bucket_seconds)];
        buffer_printf(out, "%s_bucket{%s,le=\"+Inf\"} %" PRIu64 "\n", name, of.text, count);
        buffer_printf(out, "%s_sum{%s} %.6f\n", name, of.text,
                      (double)figures[number].total_us / 1e6);
        buffer_printf(out, "%s_count{%s} %" PRIu64 "\n", name, of.text, count);
    }
}

static void add_streams(buffer *out, http_server *server) {
    pthread_mutex_lock(&server->streams_lock);
    stream_statistics now =
        server->streams ? stream_get_statistics(server->streams) : (stream_statistics){0};
    pthread_mutex_unlock(&server->streams_lock);
    add_gauge(out, "mazecast_viewers", now.viewers, "Open websockets");
    add_gauge(out, "mazecast_runs", now.runs, "Runs that are watched on this server");
    add_counter(out, "mazecast_stream_messages_total", now.messages, "Messages sent to viewers");
    add_counter(out, "mazecast_stream_bytes_total", now.bytes, "Bytes sent to viewers");
    add_counter(out, "mazecast_stream_snapshots_total", now.snapshots, "Snapshots sent to viewers");
    add_counter(out, "mazecast_stream_evictions_total", now.evictions,
                "Viewers closed for not reading");
    add_gauge(out, "mazecast_snapshot_bytes", now.snapshot_bytes,
              "Memory of snapshots on their way");
}

static void add_queue(buffer *out, const char *name, size_t length) {
    buffer_printf(out, "mazecast_queued_jobs{queue=\"%s\"} %zu\n", name, length);
}

static void add_queues(buffer *out, workers *const *pools) {
    queue_length reads = workers_queued(pools[POOL_READERS]);
    queue_length writes = workers_queued(pools[POOL_WRITERS]);
    add_heading(out, "mazecast_queued_jobs", "gauge", "Jobs that wait for a thread");
    add_queue(out, "probe", reads.urgent);
    add_queue(out, "read", reads.all - reads.urgent);
    add_queue(out, "command", writes.urgent);
    add_queue(out, "write", writes.all - writes.urgent);
    add_queue(out, "load", workers_queued(pools[POOL_LOADER]).all);
    add_queue(out, "quick", workers_queued(pools[POOL_LIGHT]).all);
    add_queue(out, "heavy", workers_queued(pools[POOL_HEAVY]).all);
    add_queue(out, "stream", workers_queued(pools[POOL_VIEWERS]).all);
}

static void add_cache(buffer *out, server_cache *cache) {
    cache_statistics now = cache_get_statistics(cache);
    add_gauge(out, "mazecast_cache_bytes", now.bytes, "Memory of cached traces and mazes");
    add_gauge(out, "mazecast_cache_entries", now.entries, "Cached traces and mazes");
    add_counter(out, "mazecast_cache_hits_total", now.hits, "Traces and mazes found in the cache");
    add_counter(out, "mazecast_cache_evictions_total", now.evictions,
                "Traces and mazes dropped from the cache");
    add_counter(out, "mazecast_traces_built_total", now.traces_built, "Traces computed");
    add_counter(out, "mazecast_mazes_loaded_total", now.mazes_loaded, "Mazes read from the store");
}

static void add_store(buffer *out, const http_server *server) {
    store_statistics now = store_get_statistics(server->shared->database);
    add_gauge(out, "mazecast_store_bytes", now.bytes, "Size of what is stored");
    add_gauge(out, "mazecast_store_limit_bytes", server->flags->max_store_bytes,
              "What may be stored");
    add_counter(out, "mazecast_store_failed_writes_total", now.failed_writes,
                "Writes that failed because the store was full, away, locked or damaged");
}

static void add_process(buffer *out) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    add_heading(out, "process_cpu_seconds_total", "counter", "CPU time used");
    buffer_printf(out, "process_cpu_seconds_total %.3f\n",
                  (double)used.tv_sec + (double)used.tv_nsec / 1e9);

    FILE *sizes = fopen("/proc/self/statm", "re");
    if (!sizes) return;
    char line[128], *resident;
    if (fgets(line, sizeof line, sizes) && (resident = strchr(line, ' ')))
        add_gauge(out, "process_resident_memory_bytes",
                  strtoull(resident, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE),
                  "Resident memory");
    fclose(sizes);
}

bool get_metrics(exchange *call) {
    http_server *server = call->server;
    buffer *out = &call->out.text;
    call->about.media_type = "text/plain; version=0.0.4; charset=utf-8";
    add_heading(out, "mazecast_build_info", "gauge", "The version, as a label");
    buffer_add_text(out, "mazecast_build_info{version=\"" PRODUCT_VERSION "\"} 1\n");
    add_streams(out, server);
    add_queues(out, server->shared->pools);
    add_cache(out, server->shared->cache);
    add_store(out, server);
    add_gauge(out, "mazecast_http_connections", connections_count(server->open),
              "Open HTTP connections");
    add_gauge(out, "mazecast_http_buffered_bytes", server->buffered_bytes,
              "Memory of request bodies and answers in flight");
    add_gauge(out, "mazecast_work_bytes", budget_taken(server->shared->work_memory),
              "Memory set aside for work in progress");
    add_request_counts(out, server->figures);
    add_request_times(out, server->figures);
    add_process(out);
    return true;
}
