/* What follows the method in a request: its path and query. One thread at a time. */
#ifndef SERVER_HTTP_TARGET_H
#define SERVER_HTTP_TARGET_H

#include "common/base/problem.h"

struct MHD_Connection;

/* What libmicrohttpd has for each connection: the largest target, and 16 KB for headers. */
enum { MAX_TARGET_BYTES = 80 << 10, CONNECTION_POOL_BYTES = MAX_TARGET_BYTES + (16 << 10) };

typedef struct {
    char *path; /* owned, and decoded */
    bool path_has_nul;
    size_t bytes; /* that the parameters take, once read */
} request_target;

/* Before libmicrohttpd parses the target. If it is too large, answers 414 and returns false. */
bool target_admit(const char *sent, struct MHD_Connection *link);

request_target target_new(const char *sent);
void target_free(request_target *target);

/* Adds the parameters to an object, as fields_add_text does. */
bool target_read_query(request_target *target, struct MHD_Connection *link, json_t *parameters,
                       problem *error);

#endif
