/* What a run keeps for its hall: a talk, rounds, and the players' entries. Threads and failures are
 * as in store.h. A host's change raises the run's revision, which is how servers learn of it. */
#ifndef SERVER_STORE_HALL_H
#define SERVER_STORE_HALL_H

#include "common/base/digest.h"
#include "server/store/store.h"

enum { PLAYER_KEY_SIZE = DIGEST_TEXT_SIZE };

typedef struct {
    uint32_t number; /* from 1; 0 for no round */
    bool open;
    uint64_t revision; /* the run's, when the host opened or closed it */
    int64_t opened_us; /* on this process's monotonic clock; only while it is open */
    uint32_t players;  /* who have an round_entry */
    uint32_t width;    /* of its maze */
    json_t *question;  /* what everyone is told; owned: see round_record_free */
    json_t *solution;  /* what they are told once it is closed; owned */
} round_record;

void round_record_free(round_record *round); /* leaves it all zeros */

/* A player's answer, or their finished walk. */
typedef struct {
    char player[PLAYER_KEY_SIZE];
    uint32_t choice; /* a cell or a lane; 0 for a walk */
    cost cost;
    uint32_t moves;
    int64_t time_ms; /* since the round opened */
    char *trail;     /* from walk_trail, or NULL; owned by the list */
    bool refused;    /* by store_add_entries: the round is full */
} round_entry;

typedef struct {
    round_entry *all;
    size_t count, capacity;
} entry_list;

void entry_list_add(entry_list *list, const round_entry *item); /* takes its trail */
void entry_list_free(entry_list *list);

/* `number` 0 is the latest, and leaves `round` all zeros if there has been none. */
bool store_get_round(store *database, const char *run_id, uint32_t number, round_record *round,
                     problem *error);

/* Stores the run as store_update_run does, and with it a round that has the number after the
 * latest. The revision's check is also the check that none has been opened meanwhile. */
bool store_open_round(store *database, run_record *run, round_record *round, problem *error);

/* Closing one that is closed changes nothing. */
bool store_close_round(store *database, const char *run_id, uint32_t number, problem *error);

/* One transaction, in order. A different choice replaces a player's entry; otherwise the stored one
 * stands, and is copied into the list. Sets `*players`. PROBLEM_CONFLICT if the round is closed. */
bool store_add_entries(store *database, const char *run_id, uint32_t number, entry_list *entries,
                       uint64_t max_players, uint32_t *players, problem *error);

/* Appends them, the cheapest first and then the quickest. */
bool store_list_entries(store *database, const char *run_id, uint32_t number, entry_list *entries,
                        problem *error);

/* For a shared store. Publishes this server's walkers, as any text, and appends a line for each
 * other server's; those of a server that stops calling lapse in seconds. Sets `*players`. */
bool store_exchange_walkers(store *database, const char *run_id, uint32_t number, const char *here,
                            buffer *elsewhere, uint32_t *players, problem *error);

/* `lanes` has a letter for each slide: 'a' + the lane that it is about, or '-'. Sets `*revision` to
 * the run's new one. */
bool store_put_talk(store *database, const char *run_id, const buffer *document, const char *lanes,
                    uint64_t *revision, problem *error);
/* Appends the document to `out`. */
bool store_get_talk(store *database, const char *run_id, buffer *out, problem *error);

/* All that a run's viewers are told beside its trace and clock, as of one moment. */
typedef struct {
    uint64_t revision, talk_revision; /* the latter is 0 with no talk */
    uint32_t slide;
    int lane;           /* that the slide is about, or -1 */
    char *caption;      /* owned: see hall_record_free */
    round_record round; /* the latest */
} hall_record;

bool store_get_hall(store *database, const char *run_id, hall_record *hall, problem *error);
void hall_record_free(hall_record *hall);

#endif
