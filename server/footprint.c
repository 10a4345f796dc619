#include "server/footprint.h"

#include "common/base/memory.h"

#include <inttypes.h>
#include <string.h>

/* What jansson allocates for an object, an array, a member and a value. Three bytes of JSON can
 * take over two hundred, so the size of a body does not bound its memory. */
uint64_t footprint_of_json(const char *text, size_t size) {
    static const uint8_t weights[256] = {['{'] = 224, ['['] = 128, [':'] = 80, [','] = 40};
    if (!size || (!memchr(text, '{', size) && !memchr(text, '[', size))) return 0;
    uint64_t bytes = 0;
    for (size_t i = 0; i < size; i++)
        bytes += weights[(unsigned char)text[i]];
    return bytes;
}

uint64_t footprint_of_spec(const spec *request, uint64_t work) {
    uint64_t cells = spec_cell_count(request);
    /* A path waits to be sent as a byte a move at most, and a move is two events of work. */
    uint64_t paths = LESSER(2 * cells * request->entrants.count, work / 2);
    return cells * BYTES_PER_CELL + paths;
}

bool footprint_check(const settings *flags, uint64_t bytes, const char *what, problem *error) {
    return bytes <= flags->max_work_bytes ||
           problem_coded(error, CODE_OVER_LIMIT,
                         "%s may need %" PRIu64 " MB, and this server's --memory leaves %" PRIu64
                         " MB for work",
                         what, (bytes >> 20) + 1, flags->max_work_bytes >> 20);
}
