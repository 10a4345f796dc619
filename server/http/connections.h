/* The open HTTP connections and their deadlines. libmicrohttpd times out silence only, which a
 * client that sends a byte now and then escapes. Any thread. */
#ifndef SERVER_HTTP_CONNECTIONS_H
#define SERVER_HTTP_CONNECTIONS_H

#include "server/settings.h"

typedef struct connections connections;
typedef struct connection connection;

/* Borrows the flags. */
connections *connections_new(const settings *flags);
void connections_free(connections *all);

/* Remove it before its socket is closed. */
connection *connections_add(connections *all, int socket_fd);
void connections_remove(connections *all, connection *one);
uint64_t connections_count(connections *all);

/* Whether it came when --max-connections were open, and there is still no room. */
bool connection_is_surplus(connections *all, connection *one);
/* Whether it should be closed after this answer, to leave room for others. */
bool connections_are_crowded(connections *all, connection *one);

typedef enum {
    CLIENT_PRESENT,
    CLIENT_DONE_SENDING, /* closed or half-closed: only an answer would tell which */
    CLIENT_GONE,
} client_state;

client_state connection_client_state(const connection *one);

/* Allows --idle-seconds from `since_us`, and the time that a slow link takes for `bytes`. */
void connection_set_deadline(connections *all, connection *one, int64_t since_us, uint64_t bytes);
/* Adds that time for `bytes` which have just come, but leaves at most --idle-seconds from now. */
void connection_extend_deadline(connections *all, connection *one, uint64_t bytes);
void connection_clear_deadline(connection *one);
void connections_close_overdue(connections *all);

#endif
