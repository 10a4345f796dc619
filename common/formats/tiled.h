/* Maps of the Tiled editor, in its JSON form. Private to common/formats. Any thread. */
#ifndef COMMON_FORMATS_TILED_H
#define COMMON_FORMATS_TILED_H

#include "common/formats/codec.h"

/* The tiles of an export lie in one row. A tile's id is a value of `terrain`. */
enum { TILE_COUNT = MAX_TERRAIN + 1 };

/* A hexagon stands on a corner, so it is taller than wide and its rows overlap. Tiled needs even
 * numbers. */
typedef struct {
    uint32_t height, upright_side, row_pitch;
} tile_measures;

static inline tile_measures tile_measures_of(tile_style style) {
    uint32_t height = style.is_hex ? 2 * ((style.size * 577 + 500) / 1000) : style.size;
    uint32_t cap = style.is_hex ? height / 4 : 0;
    return (tile_measures){height, height - 2 * cap, height - cap};
}

maze *tiled_read(json_t *document, reading *in);

#endif
