#include "server/hub/wishes.h"

#include <string.h>

enum { MAX_HISTORY = 1000 };

void viewer_wishes_read(fields *query, const char *compress_header, viewer_wishes *wishes) {
    static const char *const methods[] = {"none", "deflate", NULL};
    int method = compress_header && strcmp(compress_header, "deflate") == 0;
    fields_choice(query, "compress", methods, &method);
    *wishes = (viewer_wishes){.compress = method == 1};
    fields_bool(query, "lean", &wishes->lean);
    fields_count(query, "history", 0, MAX_HISTORY, &wishes->history);
}
