/* Parts of the hall's transactions. Each takes its locks in one order, so that none can deadlock:
 * store_charge if it charges at all, then the run's row, then the rest. Any thread. */
#ifndef SERVER_STORE_HALL_PARTS_H
#define SERVER_STORE_HALL_PARTS_H

#include "server/store/hall.h"
#include "server/store/internal.h"

/* Counts bytes that are deleted with the run, and locks its row. */
void store_charge_hall(store *database, session *work, const char *run_id, int64_t bytes);

/* Raises the run's revision and returns it. Other servers are told on commit. */
uint64_t store_revise_run(store *database, session *work, const char *run_id);

#endif
