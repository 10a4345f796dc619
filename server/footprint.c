#include "server/footprint.h"

#include "common/base/memory.h"
#include "common/solvers/landmarks.h"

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

enum { TOUR_BYTES = 40 << 20 };

/* Landmarks have a table for 4 moves and one for 8, which stay; a tour's tables go when it ends. */
static uint64_t footprint_of_tables(const entrant_list *entrants, uint64_t cells) {
    uint64_t landmark_tables = 0;
    bool tours = false;
    for (const entrant *who = entrants->all; who < entrants->all + entrants->count; who++) {
        landmark_tables += who->options.heuristic == HEURISTIC_LANDMARKS;
        tours |= who->algorithm && is_tour(who->algorithm->objective);
    }
    return LESSER(landmark_tables, 2) *
               LESSER(cells * MAX_LANDMARKS * sizeof(int64_t), LANDMARK_TABLE_BYTES) +
           (tours ? TOUR_BYTES : 0);
}

uint64_t footprint_of_spec(const spec *request, uint64_t pairs, uint64_t work) {
    uint64_t cells = spec_cell_count(request);
    /* A path waits to be sent as a byte a move at most, and a move is two events of work. */
    uint64_t paths = LESSER(2 * cells * pairs * request->entrants.count, work / 2);
    return cells * BYTES_PER_CELL + paths + footprint_of_tables(&request->entrants, cells);
}

bool footprint_check(const settings *flags, uint64_t bytes, const char *what, problem *error) {
    return bytes <= flags->max_work_bytes ||
           problem_coded(error, CODE_OVER_LIMIT,
                         "%s may need %" PRIu64 " MB, and this server's --memory leaves %" PRIu64
                         " MB for work",
                         what, (bytes >> 20) + 1, flags->max_work_bytes >> 20);
}
