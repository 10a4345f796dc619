/* What differs between the databases. The store's statements are written once, in SQL that both
 * take, with parameters $1, $2... and every value as text. One thread at a time a connection.
 * Failures are PROBLEM_UNAVAILABLE, or PROBLEM_INTERNAL for damage, in words for the operator. */
#ifndef SERVER_STORE_DRIVER_H
#define SERVER_STORE_DRIVER_H

#include "common/base/buffer.h"
#include "common/base/problem.h"

#include <stdint.h>

enum { MAX_COLUMNS = 12, MAX_PARAMETERS = 13, LOCK_WAIT_MS = 3000 };

typedef struct {
    const char *data; /* NULL is SQL's NULL; in a row, a NUL follows it */
    size_t size;
} sql_value;

/* The row lasts until the reader returns. */
typedef void row_reader(void *context, const sql_value *row);

typedef struct {
    const char *sql;
    sql_value parameters[MAX_PARAMETERS];
    bool wants_bytes; /* of a binary column, and not their text */
    row_reader *read; /* optional */
    void *context;
    size_t rows;      /* out: how many it returned */
    bool has_swollen; /* out: the connection now holds much memory, until it is closed */
} statement;

typedef struct {
    void *(*connect)(const char *location, problem *error);
    void (*disconnect)(void *connection);
    /* False if it broke, takes no writes, or was left inside a transaction. Does not block. */
    bool (*is_usable)(void *connection);
    bool (*run)(void *connection, statement *query, problem *error);
    /* Appends a maze's document, if there is one, without holding a second copy of it. */
    bool (*read_document)(void *connection, const char *id, buffer *out, problem *error);
    /* The database's wall clock less this process's monotonic clock. */
    bool (*clock_offset)(void *connection, int64_t *offset_us, problem *error);
    /* Called at each start, once the schema is known to be ours and current. */
    bool (*set_up)(void *connection, problem *error);

    const char *begin;       /* starts a transaction that writes */
    const char *lock_schema; /* optional: keeps other servers out until the transaction ends */
    const char *make_schema; /* optional: comes before the first migration */
    const char *list_tables; /* one name a row */
    const char *announce;    /* optional: tells other servers on commit that run $1 changed */
    /* $1 is {run id: viewers here} and $2 this server. Rows: revision, viewers elsewhere, id. */
    const char *exchange_audiences;
    const char *leave; /* optional: withdraws the viewers of server $1 */
} driver;

extern const driver sqlite_driver, postgres_driver;

#endif
