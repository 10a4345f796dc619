/* The files compiled into the server; embed.sh writes the table. Constant, so any thread. */
#ifndef SERVER_ASSETS_H
#define SERVER_ASSETS_H

#include <stddef.h>

typedef struct {
    const char *path; /* from the top of the repository */
    const char *etag;
    const unsigned char *bytes; /* with a NUL after them */
    size_t size;
} asset;

extern const asset assets[]; /* ends with a NULL path */

const asset *asset_at(const char *directory, const char *name); /* or NULL */

#endif
