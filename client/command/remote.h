/* Starts runs on a server. One thread. */
#ifndef CLIENT_COMMAND_REMOTE_H
#define CLIENT_COMMAND_REMOTE_H

#include "client/command/command.h"

#define DEFAULT_SERVER "http://127.0.0.1:8080"

#define REMOTE_HELP                                                                                \
    "  --server URL            or MAZECAST_SERVER; " DEFAULT_SERVER " by default\n"                \
    "  --api-key KEY           or MAZECAST_API_KEY, which other users cannot see in ps\n"          \
    "  --ca-file FILE          trust these certificates for https\n"

/* Starts as {0}, and borrows from the call. The owner calls remote_free. */
typedef struct {
    const char *api_key, *ca_file; /* or NULL */
    buffer root;                   /* with no slash at the end */
} remote;

/* Reads `server`, `api_key` and `ca_file`, and takes them out of `forwarded`, which may be NULL. */
bool remote_read(invocation *call, json_t *forwarded, remote *host);
void remote_free(remote *host);

/* POST /runs. `query` has texts or arrays of them, and may be NULL. On EXIT_OK `*run` is the
 * server's answer, which the caller releases. */
exit_code remote_start_run(const remote *host, json_t *query, buffer *body, json_t **run,
                           problem *error);

/* Appends the link with which anyone can watch the run. */
void remote_link(const remote *host, const json_t *run, buffer *out);

/* Prints that link and the host's. */
void remote_print_links(const remote *host, const json_t *run);

#endif
