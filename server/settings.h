/* The server's flags. Read once at the start, then constant, so any thread. */
#ifndef SERVER_SETTINGS_H
#define SERVER_SETTINGS_H

#include "common/base/limits.h"
#include "common/base/problem.h"

#include <stdio.h>

typedef struct {
    const char *host, *database, *public_url;
    const char *api_key, *allowed_origins, *log_level;
    uint64_t port;
    uint64_t trusted_proxies; /* how many hops of X-Forwarded-For to believe */
    uint64_t workers;

    limits limits;
    uint64_t max_body_bytes;
    uint64_t max_buffered_bytes; /* all the request bodies and answers in memory */
    uint64_t max_parsed_bytes;   /* what one JSON body may swell to */
    uint64_t max_queued_jobs;
    uint64_t max_cache_bytes;    /* traces and decoded mazes */
    uint64_t max_snapshot_bytes; /* all the snapshots on their way to viewers */
    uint64_t max_store_bytes;
    uint64_t max_connections;                            /* HTTP */
    uint64_t max_viewers;                                /* websockets */
    uint64_t max_players;                                /* in one round */
    uint64_t max_message_bytes, max_messages_per_second; /* inbound, on one websocket */
    uint64_t max_costly_per_minute;                      /* requests from one address */

    uint64_t idle_seconds; /* until a slow, stalled or half-open connection is closed */
    uint64_t shutdown_seconds;
    uint64_t retention_days; /* 0 keeps everything */

    uint64_t memory; /* for the whole process: the flag's, the container's, or 0 */
    /* These have no flags, and follow from it. */
    uint64_t max_work_bytes;   /* all the heavy work in progress */
    uint64_t max_answer_bytes; /* what the buffers may reach for one large answer */
    uint64_t max_small_bytes;  /* all the small bodies and answers */
    uint64_t max_walk_bytes;   /* all the walks in open rounds */
    uint64_t remembered_cells; /* in the search tables that a thread keeps */
    uint64_t planned_bytes;    /* what all the limits add up to */

    uint64_t given;                   /* a bit for each flag */
    bool help, version, health_check; /* to do instead of serving */
} settings;

/* Defaults, then MAZECAST_* variables, then arguments. Text is borrowed from those. */
bool settings_read(settings *flags, int argc, char **argv, problem *error);
void settings_print_help(FILE *out);

#endif
