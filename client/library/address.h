/* Where a stream is, worked out from any link that a user might paste. Plain values; no I/O. */
#ifndef CLIENT_LIBRARY_ADDRESS_H
#define CLIENT_LIBRARY_ADDRESS_H

#include "client/library/fault.h"

enum { ADDRESS_MAX_PATH = 1024, ADDRESS_MAX_QUERY = 65536 };

typedef struct {
    bool secure;
    bool has_run;
    bool all_steps;      /* the query had mode=all, which `query` lacks */
    char authority[272]; /* as written, for the Host header */
    char host[256], port[6];
    char path[ADDRESS_MAX_PATH];
    char query[ADDRESS_MAX_QUERY]; /* each parameter is followed by an ampersand */
} address;

/* The fragment, which may hold a host's token, is dropped and never quoted in a fault. */
bool address_parse(address *place, const char *url, fault *error);

/* Removes a parameter from the query. */
void address_remove(address *place, const char *name);

/* Adds a parameter, unless it is there already, does not fit, or would need escaping. */
void address_suggest(address *place, const char *name, const char *value);

#endif
