/* Follows a stream: messages in, events and state out. It has no I/O and trusts nothing.
 * Starts as {.max_state_size}; the owner calls parser_free. One thread at a time. */
#ifndef CLIENT_LIBRARY_PARSER_H
#define CLIENT_LIBRARY_PARSER_H

#include "client/library/fault.h"
#include "common/events/state.h"

#include <mazecast.h>

enum { PARSER_ID_SIZE = 65, PARSER_NAME_SIZE = 256, PARSER_MAX_PHASES = 16 };

/* What a hello says. */
typedef struct {
    char trace[PARSER_ID_SIZE];  /* letters and digits */
    char seed[PARSER_NAME_SIZE]; /* the recipe's, or empty */
    uint32_t step_count, moves, goal_count, phase_count;
    mazecast_point start, *goals;
    struct {
        char solver[PARSER_NAME_SIZE], title[PARSER_NAME_SIZE];
    } lanes[MAX_LANES];
    struct {
        char name[PARSER_NAME_SIZE];
        uint32_t from, to;
    } phases[PARSER_MAX_PHASES];
} greeting;

typedef struct {
    uint64_t max_state_size;
    greeting hello;
    state *view;  /* NULL before the first hello */
    bool greeted; /* on this connection */
    bool ready;   /* the view is one of the trace's states, so a stream can resume from it */
    bool paused, own_clock;
    double speed;
    uint32_t viewers;

    state *arriving; /* a snapshot that lacks some parts, or NULL */
    uint32_t parts_read, part_count, cells_read;

    json_t *message;
    const json_t *steps; /* in `message`, or NULL */
    size_t steps_played;
    const json_t *subject; /* of the last event: a step, the message, or NULL */
} parser;

/* Both return MAZECAST_TIMEOUT when there is nothing to report, and fill `error` for
 * MAZECAST_WARNING and MAZECAST_FAILED. A message or step that fails leaves the view as it was.
 * Call parser_next until it has nothing, before feeding the next message. */
mazecast_event parser_feed(parser *from, const char *text, size_t size, fault *error);
mazecast_event parser_next(parser *from, fault *error);

/* The next message will be the first of a new connection. */
void parser_disconnect(parser *from);
void parser_free(parser *from);

static inline mazecast_point point_of(const state *view, cell at) {
    if (at == NO_CELL) return (mazecast_point){-1, -1};
    return (mazecast_point){(int32_t)(at % view->width), (int32_t)(at / view->width)};
}

#endif
