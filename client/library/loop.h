/* A libwebsockets context for one client, kept from disturbing the program around it. One thread at
 * a time for each loop. */
#ifndef CLIENT_LIBRARY_LOOP_H
#define CLIENT_LIBRARY_LOOP_H

#include <libwebsockets.h>
#include <stdbool.h>

enum { LOOP_READ_SIZE = 1 << 16 };

typedef struct {
    struct lws_context *context;
    struct lws_vhost *host;
    struct lws_protocols protocols[2];
    lws_sorted_usec_list_t alarm;
} loop;

/* `self` is zeroed, and must not move. Borrows `tls`, which may be NULL. Close it either way. */
bool loop_open(loop *self, lws_callback_function *callback, SSL_CTX *tls);
void loop_close(loop *self);

/* Starts a connection. False if it has failed already. */
bool loop_dial(loop *self, struct lws_client_connect_info *call);

/* Waits at most this long, and runs the callbacks that are due. False if a signal ended the wait.
 */
bool loop_turn(loop *self, int timeout_ms);

#endif
