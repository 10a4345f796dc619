/* The files compiled into the server; embed.sh writes the table. Constant, so any thread. */
#ifndef SERVER_ASSETS_H
#define SERVER_ASSETS_H

#include <stddef.h>

typedef struct {
    const char *path; /* from the top of the repository, or as bundle.sh names it */
    const char *checksum;
    const unsigned char *bytes, *gzip; /* each with a NUL after it */
    size_t size, gzip_size;
} asset;

extern const asset assets[]; /* ends with a NULL path */

const asset *asset_at(const char *directory, const char *name); /* or NULL */

#endif
