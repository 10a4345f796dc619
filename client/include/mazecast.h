/* libmazecast: follows a Mazecast run and keeps its state.
 *
 * The library starts no threads, installs no handlers, prints nothing, never aborts and never
 * raises SIGPIPE. All its work happens inside mazecast_next. Use a client from one thread at a
 * time; different clients may run on different threads.
 *
 * It is built on libwebsockets, which affects the whole process in two ways:
 * - The first connection turns libwebsockets' log off. If you use that log, call lws_set_log_level
 *   afterwards; it will then cover this library's connections too.
 * - Each attempt to connect ignores SIGPIPE for a moment and then restores your action. Another
 *   thread that gets the signal, changes its action or starts a program just then is affected.
 *
 * A pointer that a client returns belongs to it, and is valid until the next mazecast_next or
 * mazecast_close. Later releases may add members to the end of those structs and values to the
 * enums, so reach the structs only through these pointers and ignore values that you don't know.
 */
#ifndef MAZECAST_H
#define MAZECAST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define MAZECAST_API __attribute__((visibility("default")))
#else
#define MAZECAST_API
#endif

typedef struct mazecast_client mazecast_client;

/* Zero is the default of every member, now and in later releases. */
typedef struct {
    size_t size;             /* sizeof(mazecast_options) */
    uint64_t flags;          /* MAZECAST_ALL_STEPS, or 0 */
    uint64_t give_up_ms;     /* fail after this long without a server; 0 retries for ever */
    uint64_t max_state_size; /* refuse a run whose state needs more bytes; 0 for 1 GiB */
    const char *ca_file;     /* trust this PEM file in place of the system's authorities */
} mazecast_options;

/* Every step from the first, as fast as you take them, in place of the run's clock. */
enum { MAZECAST_ALL_STEPS = 1 };

typedef enum {
    MAZECAST_FAILED = -1,     /* final: mazecast_error says why */
    MAZECAST_END = 0,         /* final: the stream has finished */
    MAZECAST_TIMEOUT = 1,     /* nothing happened in time */
    MAZECAST_HELLO = 2,       /* a trace begins, at first or after a swap: the state is blank */
    MAZECAST_SNAPSHOT = 3,    /* the whole state was replaced */
    MAZECAST_STEP = 4,        /* one step was applied */
    MAZECAST_PLAYBACK = 5,    /* `paused`, `speed` or `own_clock` may have changed */
    MAZECAST_VIEWERS = 6,     /* `viewers` may have changed */
    MAZECAST_WARNING = 7,     /* the server refused something: see mazecast_error */
    MAZECAST_RECONNECTING = 8 /* the connection is down: see mazecast_error. It will be retried */
} mazecast_event;

/* From 0, with the origin at the top left. Both are -1 where there is no such cell. */
typedef struct {
    int32_t x, y;
} mazecast_point;

typedef struct {
    const char *trace; /* its id */
    const char *phase; /* of the last step, such as "generate" or "solve"; "" before the first */
    uint32_t width, height;
    uint32_t moves; /* 4 or 8 */
    uint32_t lane_count;
    mazecast_point start;
    const mazecast_point *goals;
    uint32_t goal_count;
    uint32_t position, step_count; /* steps played, of how many */
    uint32_t viewers;
    mazecast_point head;                 /* where the generator is */
    mazecast_point focus_from, focus_to; /* the corners of what it is working on */
    double speed;                        /* steps a second */
    bool paused, own_clock;
    bool connected;
    bool ready; /* false from MAZECAST_HELLO until a snapshot or step says where the run is */
    const char *shape; /* "square", "hex", "triangle" or "circle" */
} mazecast_state;

/* Here and below, an amount that is not known is NAN. */
typedef struct {
    const char *solver, *title; /* UTF-8 without control characters */
    const char *status;         /* "running", "found", "unreachable", "gave_up" or "unsupported" */
    double cost, bound;
    mazecast_point head; /* the cell expanded last */
    uint32_t expanded, frontier, peak_frontier;
} mazecast_lane;

enum { MAZECAST_NORTH = 1, MAZECAST_EAST = 2, MAZECAST_SOUTH = 4, MAZECAST_WEST = 8 };

typedef enum {
    MAZECAST_MARK_NONE,
    MAZECAST_MARK_ACTIVE,
    MAZECAST_MARK_CANDIDATE,
} mazecast_mark;

typedef enum {
    MAZECAST_SEEN_NOT,
    MAZECAST_SEEN_NUMBERED,
    MAZECAST_SEEN_SCANNED,
    MAZECAST_SEEN_FRONTIER,
    MAZECAST_SEEN_EXPLORED,
    MAZECAST_SEEN_DROPPED,
} mazecast_seen;

typedef struct {
    uint32_t walls;   /* a sum of 1 << side; on squares, MAZECAST_NORTH and the like */
    uint32_t terrain; /* the cost of entering; 0 if blocked */
    uint32_t set;     /* the generator's; 0 for none */
    mazecast_mark mark;
    bool in_room, has_loot;
    /* As the lane sees it: */
    bool on_path;
    bool backward; /* seen by the half of the search that began at the goal */
    mazecast_seen seen;
    mazecast_point parent;
    mazecast_point next; /* along the path, towards the goal */
    double g, h;
    /* The same in every lane: */
    bool absent;               /* outside the mask, or past the end of a ring */
    double centre_x, centre_y; /* where to draw it; neighbours are about 1 apart */
} mazecast_cell;

/* One thing that an algorithm did in a step. */
typedef struct {
    const char *name; /* the protocol's `op`: "carve", "reach", "expand", "path", "done", … */
    int32_t lane;     /* -1 while the maze is built */
    mazecast_point at, to, parent;
    double g, h;
    double value;      /* its `cost`, `set` or `bound` */
    const char *label; /* its `mark` or `status`; or "" */
    bool backward;
} mazecast_op;

/* The release of the library, such as "1.0.0". */
MAZECAST_API const char *mazecast_version(void);

/* `url` is a stream's ws:// or wss:// address, or the http:// or https:// link of a run's page.
 * `options` may be NULL; neither is kept. Returns NULL only if there is no memory: any other
 * fault is reported by mazecast_next, which also does the connecting. */
MAZECAST_API mazecast_client *mazecast_open(const char *url, const mazecast_options *options);

/* Accepts NULL. */
MAZECAST_API void mazecast_close(mazecast_client *client);

/* Waits for the next event and applies it to the state. A timeout of 0 only looks, and a negative
 * one waits for ever. A signal that you handle ends the wait with MAZECAST_TIMEOUT. Looking up a
 * host's name is the one thing that can outlast the timeout.
 * The result is above MAZECAST_END while there is more to come. */
MAZECAST_API mazecast_event mazecast_next(mazecast_client *client, int timeout_ms);

/* The latest trouble in words, as UTF-8 without control characters; "" if there has been none. */
MAZECAST_API const char *mazecast_error(const mazecast_client *client);

/* The last event as one line of JSON: a step's array of ops, or the server's message for a hello,
 * playback, viewers or warning. NULL for other events, or if there is no memory. */
MAZECAST_API const char *mazecast_json(mazecast_client *client);

/* Each is NULL before the first MAZECAST_HELLO, and for what does not exist. */
MAZECAST_API const mazecast_state *mazecast_get_state(mazecast_client *client);
MAZECAST_API const mazecast_lane *mazecast_get_lane(mazecast_client *client, uint32_t lane);

/* Each call of these two overwrites its last answer. Lane 0 is valid even if there are no lanes.
 * The ops are those of the MAZECAST_STEP just returned, from 0 until NULL. */
MAZECAST_API const mazecast_cell *mazecast_get_cell(mazecast_client *client, uint32_t lane,
                                                    int32_t x, int32_t y);
MAZECAST_API const mazecast_op *mazecast_get_op(mazecast_client *client, uint32_t index);

/* The cell beyond a side from 0 to 7, wall or no wall, on any shape. */
MAZECAST_API mazecast_point mazecast_get_neighbour(mazecast_client *client, int32_t x, int32_t y,
                                                   uint32_t side);

/* Leaves the run's clock for one of your own; nobody else is affected. A negative position, or a
 * speed of 0, stays as it is. It is sent by mazecast_next, and lasts across reconnections.
 * False with MAZECAST_ALL_STEPS, for a speed that is negative or not finite, or after the end. */
MAZECAST_API bool mazecast_set_playback(mazecast_client *client, int64_t position, double speed,
                                        bool paused);

/* Returns to the run's clock. False with MAZECAST_ALL_STEPS, or after the end. */
MAZECAST_API bool mazecast_follow(mazecast_client *client);

#ifdef __cplusplus
}
#endif

#endif
