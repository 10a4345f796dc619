/* A Tiled map as it is being read. Private to common/formats. One thread at a time. */
#ifndef COMMON_FORMATS_TILED_MAP_H
#define COMMON_FORMATS_TILED_MAP_H

#include "common/formats/tiled.h"

#include <strings.h>

enum { GID_BITS = 0x0fffffff /* the rest flip the tile */, MAX_GID = 65535, MAX_TILESETS = 256 };

#define TEMPLATE_ADVICE "comes from the template %.60s, which is a second file; detach it in Tiled"

typedef struct {
    maze *grid;
    double tile_width, row_pitch,
        row_margin; /* in pixels; the last two differ from squares' for hexagons */
    json_t *tilesets;
    json_t **tiles;      /* by gid */
    uint8_t *terrain_of; /* the same */
    json_t *template;    /* the name of one that some object has */
    reading *in;
    problem *error;
} tiled_map;

typedef struct {
    json_t *members;
    xy offset; /* in pixels, with that of the groups round it */
} tiled_layer;

static inline bool member_is(json_t *object, const char *name, const char *text) {
    const char *value = json_string_value(json_object_get(object, name));
    return value && strcasecmp(value, text) == 0;
}

static inline double number_in(json_t *object, const char *name) {
    return json_number_value(json_object_get(object, name));
}

/* Puts the start, goals, rooms and loot of a layer on the maze. */
bool tiled_read_objects(tiled_map *map, tiled_layer layer);

#endif
