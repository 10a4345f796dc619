/* Real, empty databases for the store's tests. Failures fail the test. The main thread only,
 * except for sample_run. */
#ifndef TESTS_SUPPORT_DATABASES_H
#define TESTS_SUPPORT_DATABASES_H

#include "server/store/session.h"
#include "server/store/store.h"

#include <stdatomic.h>

typedef struct {
    char location[256];
    store *store; /* open, with no size limit */
} test_database;

/* cmocka fixtures. The group chooses the kind; a test's state is a test_database. */
int sqlite_group_start(void **state);
int postgres_group_start(void **state);
int database_group_end(void **state);
int database_open(void **state);
int database_close(void **state);

#define DATABASE_TEST(test) cmocka_unit_test_setup_teardown(test, database_open, database_close)

void postgres_stop(void);
void postgres_start(void);

/* Another server's view of the same database. The caller closes it. */
store *open_again(const test_database *database, uint64_t max_bytes);

/* Closes the store and leaves the database as if it had never been opened. */
void database_empty(test_database *database);

/* Behind the store's back. Gives the first column of the row, if any. */
int64_t database_sql(const test_database *database, const char *sql);

/* A connection of another program, in a transaction. */
void outsider_begin(session *work, const test_database *database);
void outsider_end(session *work);

/* Not yet stored. Its spec is a constant, so it is not freed. */
run_record sample_run(const char *id);

/* Waits until the counter is at least that. */
void await_count(const atomic_int *counter, int count);

#endif
