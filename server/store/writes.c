/* Keeps writes from queueing for a locked database, each to wait its full time in turn. Once one
 * has timed out, one at a time waits and the others fail at once, until a write gets through. */
#include "server/store/internal.h"

enum { JAM_US = 10000000, TIMED_OUT_US = LOCK_WAIT_MS * 900 };

void store_start_write(store *database, session *work) {
    int64_t now_us = monotonic_us();
    if (database->writers++ == 0 || now_us >= database->jammed_until_us) {
        session_start(work, database->pool);
        return;
    }
    *work = (session){.driver = database->driver, .started_us = now_us};
    session_fail(work, PROBLEM_UNAVAILABLE, "a write timed out, and another is still waiting");
}

bool store_finish_write(store *database, session *work, problem *error) {
    bool written = store_finish(database, work, error);
    int64_t now_us = monotonic_us();
    if (written || error->kind != PROBLEM_UNAVAILABLE)
        database->jammed_until_us = 0;
    else if (now_us - work->started_us >= TIMED_OUT_US)
        database->jammed_until_us = now_us + JAM_US;
    database->writers--;
    return written;
}
