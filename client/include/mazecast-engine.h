/* libmazecast-engine: Mazecast's generators and solvers, with no server.
 *
 * Options are text, with the names that the REST API has: "generator=dungeon&width=60&seed=7".
 * Coordinates count from 0 at the top left, and an array of cells is indexed by y * width + x.
 *
 * Any number of threads may read one maze, each with a finder of its own. Change or free a maze
 * only while no other call is using it. The library starts no threads and keeps no global state.
 * If memory runs out it says so on standard error and aborts.
 *
 * Later releases may add members to the end of the structs that it returns, and values to the enum.
 */
#ifndef MAZECAST_ENGINE_H
#define MAZECAST_ENGINE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define MAZECAST_ENGINE_API __attribute__((visibility("default")))
#else
#define MAZECAST_ENGINE_API
#endif

typedef struct mazecast_engine_maze mazecast_engine_maze;
typedef struct mazecast_engine_finder mazecast_engine_finder;

/* Yours; a function that returns NULL fills it in. It may be NULL. */
typedef struct {
    char text[1024];
} mazecast_engine_error;

typedef struct {
    int32_t x, y;
} mazecast_engine_point;

typedef struct {
    int32_t x, y, width, height;
} mazecast_engine_room;

typedef struct {
    int32_t width, height;
    const char *shape;    /* "square", "hex", "triangle" or "circle" */
    const uint8_t *costs; /* per cell: 0 if it is blocked, or from 1 to 9 to enter it */
    const uint8_t
        *walls;    /* per cell, its thin walls; on squares 1 north, 2 east, 4 south, 8 west */
    int32_t moves; /* 4, or 8 with diagonals */
    mazecast_engine_point start;
    const mazecast_engine_point *goals, *loot;
    const mazecast_engine_room *rooms;
    uint32_t goal_count, loot_count, room_count;
} mazecast_engine_layout;

typedef enum {
    MAZECAST_ENGINE_FOUND = 0,
    MAZECAST_ENGINE_UNREACHABLE = 1, /* there is no path */
    MAZECAST_ENGINE_GAVE_UP = 2,     /* the solver stopped; a path may exist */
    MAZECAST_ENGINE_UNSUPPORTED = 3, /* this solver does not work on this maze */
    MAZECAST_ENGINE_INVALID = 4      /* the start or a goal is outside the maze, or blocked */
} mazecast_engine_status;

typedef struct {
    mazecast_engine_status status;
    bool optimal;       /* no path is cheaper */
    const char *reason; /* for people; "" if there is nothing to add */
    double cost;        /* INFINITY unless it was found */
    uint64_t expanded;
    const mazecast_engine_point *cells;     /* every one, from the start to a goal */
    const mazecast_engine_point *waypoints; /* those of theta-star, or the stops of tour */
    uint32_t cell_count, waypoint_count;
} mazecast_engine_path;

typedef struct {
    const double *distance; /* per cell, to the nearest goal; INFINITY if there is no way */
    /* Per cell, where to step. At a goal, or with no way, it is the cell itself. */
    const mazecast_engine_point *next;
} mazecast_engine_field;

MAZECAST_ENGINE_API const char *mazecast_engine_version(void);

/* The maze that a server gives for this recipe. Without a seed it takes "0". */
MAZECAST_ENGINE_API mazecast_engine_maze *mazecast_engine_generate(const char *query,
                                                                   mazecast_engine_error *error);

/* Copies a map of your own, with `costs` and `walls` as in a layout. `walls` and `options` may be
 * NULL. The options are `shape`, `blocks`, `moves`, `start` and `goal`, and what a recipe can add
 * to a maze, such as `loot`. */
MAZECAST_ENGINE_API mazecast_engine_maze *
mazecast_engine_from_cells(int32_t width, int32_t height, const uint8_t *costs,
                           const uint8_t *walls, const char *options, mazecast_engine_error *error);

/* Accepts NULL. Its finders may then only be freed. */
MAZECAST_ENGINE_API void mazecast_engine_maze_free(mazecast_engine_maze *map);

/* Belongs to the maze, lasts as long, and shows changes at once. */
MAZECAST_ENGINE_API const mazecast_engine_layout *
mazecast_engine_get_layout(const mazecast_engine_maze *map);

/* Where to draw a cell, on any shape. Neighbours are about 1 apart. False if there is no such cell.
 */
MAZECAST_ENGINE_API bool mazecast_engine_get_centre(const mazecast_engine_maze *map, int32_t x,
                                                    int32_t y, double centre[2]);

/* 0 blocks a cell, and 1 to 9 open it. False if there is no such cell or cost. */
MAZECAST_ENGINE_API bool mazecast_engine_set_cost(mazecast_engine_maze *map, int32_t x, int32_t y,
                                                  int32_t entry_cost);

/* Shuts or opens the thin wall between two cells. False if they share no side. */
MAZECAST_ENGINE_API bool mazecast_engine_set_wall(mazecast_engine_maze *map, int32_t x, int32_t y,
                                                  int32_t other_x, int32_t other_y, bool shut);

/* A solver and its options, as "astar:weight=2" or "solvers=astar&weight=2". NULL gives "astar". */
MAZECAST_ENGINE_API mazecast_engine_finder *
mazecast_engine_finder_new(const mazecast_engine_maze *map, const char *options,
                           mazecast_engine_error *error);

/* Accepts NULL. */
MAZECAST_ENGINE_API void mazecast_engine_finder_free(mazecast_engine_finder *finder);

/* A path to the nearest of the goals, or with none given, of the maze's own. Never NULL. It belongs
 * to the finder, and lasts until its next path. */
MAZECAST_ENGINE_API const mazecast_engine_path *
mazecast_engine_find_path(mazecast_engine_finder *finder, mazecast_engine_point start,
                          const mazecast_engine_point *goals, uint32_t goal_count);

/* The best way from every cell, with the finder's moves. It belongs to the finder, and lasts until
 * its next field. NULL if a goal is outside the maze or blocked. */
MAZECAST_ENGINE_API const mazecast_engine_field *
mazecast_engine_find_field(mazecast_engine_finder *finder, const mazecast_engine_point *goals,
                           uint32_t goal_count, mazecast_engine_error *error);

#ifdef __cplusplus
}
#endif

#endif
