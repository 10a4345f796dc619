/* A pool of connections, for any thread, and a session: one call's use of one of them.
 *
 * A session remembers its first failure and does nothing after it, so a caller writes its
 * statements in a row and learns the outcome from session_end. */
#ifndef SERVER_STORE_SESSION_H
#define SERVER_STORE_SESSION_H

#include "server/store/driver.h"
#include "server/store/jam.h"

typedef struct pool pool;

typedef struct {
    pool *pool;
    const driver *driver;
    void *connection;
    jam *jam; /* NULL if that kept it out */
    int64_t started_us;
    int64_t stored_bytes; /* as store_charge last left them, if it `has_charged` */
    bool has_charged;
    bool in_transaction, failed;
    bool is_swollen;
    problem error;
} session;

/* Connects on demand. `location` must outlive the pool. */
pool *pool_new(const driver *kind, const char *location, size_t max_connections);
void pool_free(pool *connections);

/* Whether a session could start without connecting. */
bool pool_has_idle(pool *connections);

/* Waits for a connection, in order of arrival, for up to three seconds. Fails sooner while
 * the pool is jammed. */
void session_start(session *work, pool *connections);

/* What follows is one transaction, which session_end commits unless something failed. */
void session_begin(session *work);

/* Returns the number of rows, which is 0 after a failure. Skips a statement with no SQL. */
size_t session_run(session *work, statement query);

/* The first column of the only row, or 0. */
int64_t session_number(session *work, statement query);

/* Add it to a time on the monotonic clock for the database's time. */
int64_t session_clock_offset(session *work);

/* Fails the session, unless it has failed already. */
__attribute__((format(printf, 3, 4))) void session_fail(session *work, problem_kind kind,
                                                        const char *format, ...);

bool session_end(session *work, problem *error);

enum { NUMBER_TEXT_SIZE = 32 };

sql_value sql_text(const char *text);
sql_value sql_format_number(char digits[NUMBER_TEXT_SIZE], int64_t number);
int64_t sql_to_number(sql_value value);

/* Lasts until the end of the enclosing block. */
#define SQL_NUMBER(number) sql_format_number((char[NUMBER_TEXT_SIZE]){0}, (int64_t)(number))

#endif
