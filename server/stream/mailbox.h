/* Carries news from any thread to the websocket thread, in order. */
#ifndef SERVER_STREAM_MAILBOX_H
#define SERVER_STREAM_MAILBOX_H

#include "server/hub/hub.h"
#include "server/stream/stream.h"

#include <pthread.h>

typedef struct letter {
    struct letter *next;
    enum { LETTER_SOCKET, LETTER_JOB, LETTER_CHANGE, LETTER_HOLD, LETTER_STOP } kind;
    stream_request request; /* SOCKET; for CHANGE and HOLD its run_id, empty for every run */
    hub_job *job;
    int64_t sent_us;
} letter;

typedef struct {
    pthread_mutex_t lock;
    letter *first, **end;
    int bell; /* a descriptor that is readable while there may be letters */
} mailbox;

/* False, with errno set, if there is no descriptor for it; close it all the same. */
bool mailbox_open(mailbox *box);
void mailbox_close(mailbox *box);

/* Posts a copy. */
void mailbox_post(mailbox *box, const letter *news);
/* The same, with that run's id; NULL stands for every run. */
void mailbox_post_about(mailbox *box, letter news, const char *run_id);

/* Waits until there may be letters. */
void mailbox_await(mailbox *box);

/* All that was posted, as a list. The caller frees each letter. */
letter *mailbox_take(mailbox *box);

#endif
