/* What a mouse believes of a maze, and each cell's distance to a goal if that were true. Lasts as
 * long as the search, on its thread. */
#ifndef COMMON_SOLVERS_FLOOD_MAP_H
#define COMMON_SOLVERS_FLOOD_MAP_H

#include "common/solvers/search.h"

#define NO_ROUTE UINT32_MAX

typedef struct {
    search *run;
    uint8_t *believed_open; /* per cell, sides */
    uint32_t *distance;     /* as of the last flood */
    cell *surprises;        /* where walls were found since then */
    uint32_t surprise_count;
    cell *queue;
    uint8_t *marks; /* only for the picture */
} flood_map;

/* No walls and no numbers. */
flood_map flood_map_blank(search *run);

/* Learns the walls of a cell. The numbers stay as they are. */
void flood_map_look_around(flood_map *map, cell at);

/* Brings every number up to date, and reports those that change, nearest to a goal first. */
void flood_map_flood(flood_map *map);

/* The sides believed open that lead to a lower number. */
static inline unsigned flood_map_downhill(const flood_map *map, cell at) {
    unsigned downhill = 0;
    for (unsigned sides = map->believed_open[at]; sides;) {
        direction side = take_direction(&sides);
        if (map->distance[maze_neighbour(map->run->grid, at, side)] < map->distance[at])
            downhill |= 1U << side;
    }
    return downhill;
}

#endif
