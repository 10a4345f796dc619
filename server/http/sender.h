/* Turns an answer into the bytes that are sent, a piece at a time, as they are or as gzip.
 * One thread at a time. */
#ifndef SERVER_HTTP_SENDER_H
#define SERVER_HTTP_SENDER_H

#include "common/base/answer.h"

typedef struct sender sender;

/* The memory that one takes beside its answer. */
enum { SENDER_BYTES = 6 * ANSWER_PIECE_BYTES };

/* Borrows the answer. */
sender *sender_new(answer *from, bool gzip);
void sender_free(sender *sending); /* accepts NULL */

/* Writes up to `room` bytes, in about a millisecond at most. Returns how many, and 0 at the end. */
size_t sender_read(sender *sending, char *out, size_t room);

/* Replaces the text of a short answer with its gzip. */
void gzip_in_place(answer *whole);

#endif
