/* The hall's data. Its live files each call only those before them in this list:
 *
 *   seats, walkers, entering, telling, loading, hall
 *
 * The websocket thread only. */
#ifndef SERVER_HALL_PARTS_H
#define SERVER_HALL_PARTS_H

#include "common/base/memory.h"
#include "server/hall/hall.h"
#include "server/hall/results.h"
#include "server/hall/walk.h"
#include "server/hub/message.h"

#include <sys/queue.h>

#define HALL_NEVER INT64_MAX

/* Of each, a viewer is only ever owed the latest. */
enum { NOTE_CAPTION, NOTE_ROUND, NOTE_CROWD };

typedef struct room room;

/* A player in an open walk. It outlives their connection, which may come back. */
typedef struct walker {
    char player[PLAYER_KEY_SIZE]; /* first, so that a walker is its own key */
    SLIST_ENTRY(walker) in_room;
    walk path;
    uint32_t seats;
} walker;

/* A viewer of a run. */
typedef struct seat {
    room *run;
    viewer *who; /* NULL once it has left */
    LIST_ENTRY(seat) in_room;
    size_t references;            /* the hub's, and one for each of its messages in hand */
    char player[PLAYER_KEY_SIZE]; /* empty until it first plays */
    walker *walking;              /* or NULL */
    bool plays;                   /* in this round */
    bool greeted;                 /* with the caption and the round */
    uint32_t early_count;
    uint64_t told_crowd;  /* the version */
    int64_t crowd_due_us; /* the earliest for its next one */
} seat;

/* Entries of one round on their way to the store, and who sent each. */
typedef struct {
    entry_list entries;
    seat **senders;
    size_t capacity;
} entry_queue;

/* A message about a round that has not been read from the store yet. */
typedef struct early_message {
    STAILQ_ENTRY(early_message) in_room;
    seat *sender;
    json_t *content;
    uint64_t after_load; /* how many loads had begun when it came */
} early_message;

/* A run that has viewers here. */
struct room {
    char id[RUN_ID_SIZE]; /* first, so that a room is its own key */
    hall *owner;
    LIST_ENTRY(room) in_hall;
    LIST_HEAD(, seat) seats;
    size_t jobs; /* away: the room outlives them */

    /* The run as the hub last showed it. */
    trace *steps; /* NULL until then */
    uint64_t revision;

    /* The run as it was last read. */
    hall_record known;
    maze *grid;          /* of the open round; or NULL */
    uint32_t lane_count; /* of the same */
    message *caption;    /* or NULL */
    message *results;    /* of a closed round; or NULL */
    bool loading;
    uint64_t loads;
    int64_t load_us; /* when to read it again */
    STAILQ_HEAD(, early_message) early;

    entry_queue unwritten;
    bool writing;
    int64_t write_us; /* the earliest for the next write */

    SLIST_HEAD(, walker) walkers;
    void *walkers_by_player; /* a tsearch tree */
    size_t walker_count;

    uint64_t crowd_version; /* raised by any change to the crowd */
    int64_t tell_us, exchange_us;
    bool exchanging;
    buffer elsewhere; /* the other servers' crowds, as they wrote them */
};

struct hall {
    job_runner *runner;
    const settings *flags;
    store *database; /* for jobs */
    LIST_HEAD(, room) rooms;
    void *rooms_by_id; /* a tsearch tree */
    int64_t due_us;
    size_t walk_bytes; /* held by all walkers */
};

/* Has hall_turn look at the rooms at that time, or at once for 0. */
static inline void hall_wake_at(hall *whole, int64_t time_us) {
    whole->due_us = LESSER(whole->due_us, time_us);
}

/* Whether that time has come. If not, there will be a turn when it does. */
static inline bool hall_is_time(hall *whole, int64_t time_us, int64_t now_us) {
    if (now_us < time_us) hall_wake_at(whole, time_us);
    return now_us >= time_us;
}

static inline void room_submit(room *run, hub_job *job) {
    run->jobs++;
    jobs_submit(run->owner->runner, job);
}

static inline void room_job_done(room *run) {
    run->jobs--;
    hall_wake_at(run->owner, 0);
}

static inline void room_change_crowd(room *run) {
    run->crowd_version++;
    hall_wake_at(run->owner, run->tell_us);
}

/* seats.c */
seat *seat_retain(seat *place);
void seat_release(seat *place);
/* Takes `members`, and adds the round's number. Does nothing if the viewer has left. */
void seat_reply(const seat *place, const char *type, uint32_t round, json_t *members);
void room_count_players(room *run, uint32_t round, uint32_t players);

/* walkers.c */
walker *walker_find(room *run, const char *player); /* or NULL */
/* Extends the player's walk, and seats them. If it fails, nothing has changed. */
bool walkers_take(seat *place, const char *player, const play *moves, problem *error);
void walker_unseat(seat *place);
void walkers_clear(room *run);

/* entering.c */
/* Acts on a play, or sends the reason why not. */
void room_take_play(seat *place, const play *given);
void room_write_if_due(room *run, int64_t now_us);
void room_refuse_unwritten(room *run);

/* telling.c */
void seat_tell_round(seat *place);
void room_tell_crowd_if_due(room *run, int64_t now_us);
void room_exchange_if_due(room *run, int64_t now_us);

/* loading.c */
/* Keeps a message until the store has been read again. False if its sender has too many kept. */
bool room_keep_early(seat *place, json_t *content, problem *error);
void room_refuse_early(room *run, const problem *reason);
void room_load_if_due(room *run, int64_t now_us);

#endif
