#include "server/memory_plan.h"

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "server/footprint.h"
#include "server/http/target.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    PROCESS_BYTES = 32 << 20, /* code, the store's connections and light work */
    WORKER_BYTES = 6 << 20,   /* light work on its connection thread, and malloc's spare blocks */
    CONNECTION_BYTES = CONNECTION_POOL_BYTES + (8 << 10),
    VIEWER_BYTES = 12 << 10,
    SEARCH_TABLE_BYTES = 24, /* a cell */
};

/* What is left is shared out in hundredths. Buffers have a quarter as much again for small ones. */
enum {
    WORK = 42,
    CACHE = 19,
    CONNECTIONS = 14,
    BUFFERS = 10,
    SNAPSHOTS = 6,
    VIEWERS = 4,
    WALKS = 1,
    TABLES = 1
};

static uint64_t read_limit(const char *folder, const char *name) {
    char path[PATH_MAX], line[32];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file) return UINT64_MAX;
    uint64_t limit = fgets(line, sizeof line, file) ? strtoull(line, NULL, 10) : 0;
    fclose(file);
    return limit ? limit : UINT64_MAX; /* "max" */
}

/* A group's parents limit it too, and in a container the top one is the container's own. */
static uint64_t tightest_limit(const char *root, const char *mount, const char *group,
                               const char *name) {
    buffer folder = {0};
    buffer_printf(&folder, "%s/sys/fs/cgroup%s", root, mount);
    uint64_t limit = read_limit(buffer_text(&folder), name);
    for (size_t step; *group; group += step) {
        step = 1 + strcspn(group + 1, "/");
        buffer_add(&folder, group, step);
        uint64_t here = read_limit(buffer_text(&folder), name);
        limit = LESSER(limit, here);
    }
    buffer_free(&folder);
    return limit;
}

uint64_t container_memory(const char *root) {
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    if (!groups) return 0;
    uint64_t limit = UINT64_MAX;
    while (fgets(line, sizeof line, groups)) {
        line[strcspn(line, "\n")] = '\0';
        const char *old = strstr(line, ":memory:");
        uint64_t found = UINT64_MAX;
        if (old)
            found =
                tightest_limit(root, "/memory", old + strlen(":memory:"), "memory.limit_in_bytes");
        else if (strncmp(line, "0::", 3) == 0)
            found = tightest_limit(root, "", line + 3, "memory.max");
        limit = LESSER(limit, found);
    }
    fclose(groups);
    return limit < UINT64_C(1) << 50 ? limit : 0; /* version 1 has a huge number for none */
}

uint64_t memory_plan_workers(uint64_t memory) {
    return memory / MIN_MEMORY_BYTES;
}

static uint64_t fixed_bytes(const settings *flags) {
    return PROCESS_BYTES + flags->workers * WORKER_BYTES;
}

static void lower(uint64_t *limit, uint64_t most) {
    *limit = LESSER(*limit, most);
}

static void fit(uint64_t *limit, uint64_t share, bool may_rise) {
    *limit = may_rise ? share : LESSER(*limit, share);
}

static void plan_work(limits *allowed, const settings *flags) {
    /* A tenth is left for paths. */
    lower(&allowed->cells, flags->max_work_bytes / 10 * 9 / BYTES_PER_CELL);
    lower(&allowed->pixels, 4 * allowed->cells);
    lower(&allowed->work, 2 * flags->max_answer_bytes);
    /* One trace may take three quarters of the cache. */
    lower(&allowed->trace_events, flags->max_cache_bytes / 4 * 3 / BYTES_PER_KEPT_EVENT);
    lower(&allowed->trace_cells, allowed->trace_events / 10);
}

void memory_plan(settings *flags, bool may_rise) {
    uint64_t part = (flags->memory - LESSER(fixed_bytes(flags), flags->memory / 2)) / 100;
    flags->max_work_bytes = WORK * part;
    flags->max_answer_bytes = BUFFERS * part;
    flags->max_small_bytes = BUFFERS * part / 4;
    fit(&flags->max_cache_bytes, CACHE * part, may_rise);
    fit(&flags->max_snapshot_bytes, SNAPSHOTS * part, may_rise);
    fit(&flags->max_buffered_bytes, BUFFERS * part, may_rise);
    lower(&flags->max_body_bytes, flags->max_buffered_bytes / 6);
    lower(&flags->max_parsed_bytes, flags->max_work_bytes / 4 * 3);
    lower(&flags->max_connections, CONNECTIONS * part / CONNECTION_BYTES);
    lower(&flags->max_viewers, VIEWERS * part / VIEWER_BYTES);
    lower(&flags->max_players, flags->max_viewers);
    lower(&flags->max_walk_bytes, WALKS * part);
    lower(&flags->remembered_cells, TABLES * part / flags->workers / SEARCH_TABLE_BYTES);
    plan_work(&flags->limits, flags);
}

uint64_t memory_plan_settle(settings *flags) {
    const limits *allowed = &flags->limits;
    const uint64_t jobs[] = {
        allowed->cells * BYTES_PER_CELL / 9 * 10,
        allowed->pixels * BYTES_PER_PIXEL,
        allowed->trace_events * BYTES_PER_EVENT + allowed->trace_cells * BYTES_PER_CELL,
        flags->max_parsed_bytes + 2 * flags->max_body_bytes,
    };
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        flags->max_work_bytes = GREATER(flags->max_work_bytes, jobs[i]);
    flags->max_answer_bytes = GREATER(flags->max_answer_bytes, flags->max_buffered_bytes);
    return fixed_bytes(flags) + flags->max_work_bytes + flags->max_cache_bytes +
           flags->max_snapshot_bytes + flags->max_answer_bytes + flags->max_small_bytes +
           flags->max_walk_bytes + flags->max_connections * CONNECTION_BYTES +
           flags->max_viewers * VIEWER_BYTES +
           flags->workers * flags->remembered_cells * SEARCH_TABLE_BYTES;
}
