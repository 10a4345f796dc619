/* Whom a TLS connection trusts, and why it did not. One thread at a time. */
#ifndef CLIENT_LIBRARY_TRUST_H
#define CLIENT_LIBRARY_TRUST_H

#include "client/library/fault.h"

#include <openssl/ssl.h>

typedef struct {
    SSL_CTX *context; /* the caller frees it, even after a fault */
    const char *host;
    const char *objection; /* to the server's certificate; or NULL */
    const char *failure;   /* of the handshake; or NULL */
} trust;

/* `self` must not move. Borrows `host`. Without a `ca_file`, trusts the system's authorities. */
bool trust_prepare(trust *self, const char *host, const char *ca_file, fault *error);

#endif
