/* What the reader and the writer of maze JSON agree on. Private to common/formats. Any thread. */
#ifndef COMMON_FORMATS_DOCUMENT_H
#define COMMON_FORMATS_DOCUMENT_H

#include "common/formats/codec.h"

#define WALL_DIGITS "0123456789abcdef"
#define ABSENT_DIGITS ".x"
#define TERRAIN_DIGITS "#123456789"

/* A store keeps more loot than this as one string, `packed_loot`, in which a cell's number is five
 * digits of base 64 from '0' up, the highest first. Their order is part of the id. */
enum { MOST_LISTED_LOOT = 4096, PACKED_DIGITS = 5, PACKED_BITS = 6 };

/* The one digit that JSON would have to escape has another sign. */
static inline char packed_digit(unsigned value) {
    return value == '\\' - '0' ? '/' : (char)('0' + value);
}

static inline unsigned packed_value(char digit) {
    return (unsigned)((digit == '/' ? '\\' : digit) - '0');
}

stream_writer write_json;

/* Reads what format_is_own_json accepts, with no JSON value for each room or item of loot. */
maze *document_read_ours(const char *text, size_t size, reading *in);

/* An unfinished maze. */
maze *document_read(json_t *document, reading *in);

#endif
