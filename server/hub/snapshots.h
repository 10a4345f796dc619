/* Snapshots, built by jobs and shared by the viewers who need the same one. The hub's thread only.
 *
 * It is viewers that queue, not positions: a snapshot is made for where its viewer should be when
 * its turn comes. Once started it is sent whole, however far the clock has run on, so a viewer
 * always makes progress; but a viewer with wishes is spared one that a command has made useless. */
#ifndef SERVER_HUB_SNAPSHOTS_H
#define SERVER_HUB_SNAPSHOTS_H

#include "server/hub/parts.h"

void snapshots_init(hub *center);
job_kind job_kind_for(const trace *steps);

void snapshot_request(viewer *who);
bool snapshot_is_ready(const viewer *who);
message *snapshot_next_part(viewer *who);
void snapshot_part_sent(viewer *who);
void snapshot_drop(viewer *who);
void snapshot_drop_if_stale(viewer *who);

/* Builds for those who wait, as far as there is room. */
void snapshots_start(hub *center);

/* A viewer that has stopped reading gives way to those who wait, and starts again if it returns. */
void snapshots_reclaim(hub *center);

#endif
