#include "common/base/memory.h"
#include "server/budget.h"
#include "server/memory_plan.h"
#include "tests/support/unit.h"

#include <ftw.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MIB (UINT64_C(1) << 20)

static void put_file(const char *root, const char *name, const char *text) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static int remove_file(const char *path, const struct stat *about, int kind, struct FTW *place) {
    (void)about, (void)kind, (void)place;
    return remove(path);
}

static void the_tightest_control_group_counts(void **state) {
    (void)state;
    char root[] = "/tmp/mazecast-groups-XXXXXX";
    assert_non_null(mkdtemp(root));
    assert_int_equal(container_memory(root), 0);

    put_file(root, "proc/self/cgroup", "0::/system.slice/mazecast.service\n");
    put_file(root, "sys/fs/cgroup/system.slice/mazecast.service/memory.max", "max\n");
    assert_int_equal(container_memory(root), 0);
    put_file(root, "sys/fs/cgroup/system.slice/memory.max", "536870912\n");
    assert_int_equal(container_memory(root), 512 * MIB);

    put_file(root, "proc/self/cgroup", "4:memory:/docker/f00\n1:cpu:/\n");
    put_file(root, "sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    assert_int_equal(container_memory(root), 0);
    put_file(root, "sys/fs/cgroup/memory/memory.limit_in_bytes", "268435456\n");
    assert_int_equal(container_memory(root), 256 * MIB);
    nftw(root, remove_file, 8, FTW_DEPTH);
}

static settings usual_settings(void) {
    settings flags;
    problem error;
    char *arguments[] = {"server", "--memory", "1024G", NULL};
    optind = 1;
    assert_true(settings_read(&flags, 3, arguments, &error));
    return flags;
}

static void every_plan_adds_up(void **state) {
    (void)state;
    for (uint64_t memory = MIN_MEMORY_BYTES; memory < 200000 * MIB; memory += memory / 7) {
        settings flags = usual_settings();
        flags.memory = memory;
        flags.workers = LESSER(memory_plan_workers(memory), 8);
        memory_plan(&flags, true);
        assert_in_range(memory_plan_settle(&flags), 0, memory);
    }
}

static void a_containers_limit_raises_nothing(void **state) {
    (void)state;
    settings flags = usual_settings();
    flags.max_cache_bytes = flags.max_snapshot_bytes = flags.max_buffered_bytes = 1024 * MIB;
    settings before = flags;
    flags.memory = 64000 * MIB;
    memory_plan(&flags, false);
    assert_int_equal(flags.max_cache_bytes, before.max_cache_bytes);
    assert_int_equal(flags.max_snapshot_bytes, before.max_snapshot_bytes);
    assert_int_equal(flags.max_buffered_bytes, before.max_buffered_bytes);
    assert_int_equal(flags.limits.trace_events, ((limits)LIMITS_DEFAULT).trace_events);
}

enum { WHOLE = 100 };
static atomic_bool overdrawn;

static void *take_shares(void *whole) {
    uint64_t share = 0;
    for (uint64_t i = 0; i < 300; i++) {
        budget_set_share(whole, &share, i * 37 % (WHOLE + 20));
        if (budget_taken(whole) > WHOLE) overdrawn = true;
    }
    budget_set_share(whole, &share, 0);
    return NULL;
}

static void jobs_that_grow_neither_overdraw_nor_lock_each_other(void **state) {
    (void)state;
    budget *whole = budget_new(WHOLE);
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        pthread_create(&threads[i], NULL, take_shares, whole);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        pthread_join(threads[i], NULL);
    assert_false(overdrawn);
    assert_int_equal(budget_taken(whole), 0);
    budget_free(whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_control_group_counts),
        cmocka_unit_test(every_plan_adds_up),
        cmocka_unit_test(a_containers_limit_raises_nothing),
        cmocka_unit_test(jobs_that_grow_neither_overdraw_nor_lock_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
