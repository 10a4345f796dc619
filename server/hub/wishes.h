/* What a client says that it can take, beyond the plain stream. Plain values. */
#ifndef SERVER_HUB_WISHES_H
#define SERVER_HUB_WISHES_H

#include "common/base/fields.h"

typedef struct {
    bool compress;    /* messages in zlib's format, at the pace of its pongs */
    bool lean;        /* snapshots with differences for values, or with none at first */
    uint32_t history; /* how many steps it can undo by itself */
} viewer_wishes;

/* `compress_header` may be NULL. A server that does not know a header ignores it, where it would
 * refuse a parameter. Faults stay in `query`. */
void viewer_wishes_read(fields *query, const char *compress_header, viewer_wishes *wishes);

#endif
