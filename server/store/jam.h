/* Keeps sessions from queueing for a locked or frozen database, each to wait its full time in turn.
 *
 * Once one has timed out, one at a time goes ahead as a trial. The others follow if it gets
 * through within half its time. After that they fail at once, until it ends. Any thread. */
#ifndef SERVER_STORE_JAM_H
#define SERVER_STORE_JAM_H

#include <stdbool.h>

typedef struct jam jam;

jam *jam_new(void);
void jam_free(jam *gate);

/* Blocks while a young trial is out. */
bool jam_admit(jam *gate);

/* How a session that was admitted has ended. */
void jam_report(jam *gate, bool timed_out);

#endif
