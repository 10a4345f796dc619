/* What the store's files share. Any thread. */
#ifndef SERVER_STORE_INTERNAL_H
#define SERVER_STORE_INTERNAL_H

#include "server/store/postgres.h"
#include "server/store/session.h"

#include <pthread.h>
#include <stdatomic.h>

/* What a row counts against the size limit beside its text. */
enum { ROW_OVERHEAD_BYTES = 256 };

struct store {
    char *location; /* may hold a password */
    const driver *driver;
    pool *pool;
    pool *writing; /* may be `pool` */
    notices *notices;
    uint64_t max_bytes;
    int64_t server_id; /* random: tells this server's viewers from the others' */
    _Atomic int64_t next_warning_us;
    atomic_uint_least64_t stored_bytes, failed_writes;

    pthread_mutex_t listener_lock;
    store_listener *listener;
    void *listener_context;
};

/* session_end, but the database's own words go to the log and not to the user. */
bool store_finish(store *database, session *work, problem *error);

/* session_start and store_finish, for a session that writes. */
void store_start_write(store *database, session *work);
bool store_finish_write(store *database, session *work, problem *error);

/* Adds to the bytes stored, and fails the session if that passes the limit. It also locks out
 * other writers that do, so call it before changing any row. */
void store_charge(store *database, session *work, int64_t bytes);

/* Part of a transaction: stores a maze, unless it is there. `now_us` is on the database's clock. */
void store_add_maze(store *database, session *work, const char *id, const buffer *document,
                    int64_t now_us);

/* Fails the session unless `id` is empty or stored. Call after store_charge, whose lock keeps the
 * maze from expiring before the commit. */
void store_require_maze(session *work, const char *id);

/* Part of a transaction: store_update_run, but for raising the revision in `run` and notifying. */
void store_change_run(store *database, session *work, const run_record *run, int64_t offset_us);

/* False for text that no id can be, and that PostgreSQL might refuse to compare. */
bool store_is_id(const char *text);

/* A store_listener that calls the store's own. */
void store_notify(void *database, const char *run_id);

#endif
