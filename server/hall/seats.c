#include "server/hall/parts.h"

#include <stdlib.h>

seat *seat_retain(seat *place) {
    place->references++;
    return place;
}

void seat_release(seat *place) {
    if (--place->references == 0) free(place);
}

void seat_reply(const seat *place, const char *type, uint32_t round, json_t *members) {
    json_object_set_new(members, "round", json_integer(round));
    if (place->who)
        hub_reply(place->who, type, members);
    else
        json_decref(members);
}

/* Counts come back from reads and writes in any order, and only ever grow. */
void room_count_players(room *run, uint32_t round, uint32_t players) {
    if (round != run->known.round.number || players <= run->known.round.players) return;
    run->known.round.players = players;
    room_change_crowd(run);
}
