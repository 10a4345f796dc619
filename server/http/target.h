/* A request's path and query. libmicrohttpd would keep each parameter in the connection's small
 * pool, and drop the connection without a word when that is full, so they are read here.
 * One thread at a time. */
#ifndef SERVER_HTTP_TARGET_H
#define SERVER_HTTP_TARGET_H

#include "common/base/problem.h"

enum { MAX_QUERY_PARAMETERS = 8192 };

typedef struct {
    char *text;       /* owned */
    const char *path; /* decoded */
    char *query;      /* not decoded */
    bool path_has_nul;
    size_t bytes; /* that the parameters take, once read */
} request_target;

/* Copies what follows the method, and leaves libmicrohttpd an empty query. `sent` may be NULL. */
request_target target_take(const char *sent);
void target_free(request_target *target);

/* Adds the parameters to an object, as fields_add_text does. Uses the query up. */
bool target_read_query(request_target *target, json_t *parameters, problem *error);

#endif
