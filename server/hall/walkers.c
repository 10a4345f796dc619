/* Walks under way are only in memory: a phone holds its own, and can send it again anywhere. */
#include "server/hall/parts.h"

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

static int compare_players(const void *a, const void *b) {
    return strcmp(a, b);
}

walker *walker_find(room *run, const char *player) {
    walker **found = tfind(player, &run->walkers_by_player, compare_players);
    return found ? *found : NULL;
}

static size_t bytes_of(const walk *path) {
    return path->capacity * sizeof *path->entered;
}

static walker *add_walker(room *run, const char *player, const play *moves, problem *error) {
    uint64_t most = run->owner->flags->max_players;
    walk path = {0};
    if (run->walker_count >= most) {
        problem_set(error, PROBLEM_CONFLICT, "this round is full: it takes %" PRIu64 " players",
                    most);
        return NULL;
    }
    if (!walk_extend(&path, run->grid, moves->from, moves->cells, error)) {
        walk_free(&path);
        return NULL;
    }
    walker *one = xcalloc(1, sizeof *one);
    memcpy(one->player, player, sizeof one->player);
    one->path = path;
    if (!tsearch(one, &run->walkers_by_player, compare_players)) out_of_memory();
    SLIST_INSERT_HEAD(&run->walkers, one, in_room);
    run->walker_count++;
    run->owner->walk_bytes += sizeof *one + bytes_of(&path);
    return one;
}

static bool extend(room *run, walker *one, const play *moves, problem *error) {
    size_t before = bytes_of(&one->path);
    bool valid = walk_extend(&one->path, run->grid, moves->from, moves->cells, error);
    run->owner->walk_bytes += bytes_of(&one->path) - before;
    return valid;
}

bool walkers_take(seat *place, const char *player, const play *moves, problem *error) {
    room *run = place->run;
    if (run->owner->walk_bytes > run->owner->flags->max_walk_bytes)
        return problem_set(error, PROBLEM_UNAVAILABLE,
                           "this server holds as many walks as it can: try again shortly");
    walker *one = place->walking ? place->walking : walker_find(run, player);
    if (one && !extend(run, one, moves, error)) return false;
    if (!one) one = add_walker(run, player, moves, error);
    if (!one) return false;
    one->seats += !place->walking;
    place->walking = one;
    room_change_crowd(run);
    return true;
}

void walker_unseat(seat *place) {
    if (!place->walking) return;
    place->walking->seats--;
    place->walking = NULL;
    room_change_crowd(place->run);
}

void walkers_clear(room *run) {
    seat *place;
    LIST_FOREACH(place, &run->seats, in_room) walker_unseat(place);
    for (walker *one; (one = SLIST_FIRST(&run->walkers));) {
        SLIST_REMOVE_HEAD(&run->walkers, in_room);
        tdelete(one, &run->walkers_by_player, compare_players);
        run->owner->walk_bytes -= sizeof *one + bytes_of(&one->path);
        walk_free(&one->path);
        free(one);
    }
    run->walker_count = 0;
}
