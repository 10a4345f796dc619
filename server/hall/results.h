/* A round as its players and its host are told of it. Pure functions, so any thread. */
#ifndef SERVER_HALL_RESULTS_H
#define SERVER_HALL_RESULTS_H

#include "server/hall/question.h"

enum { LEADER_COUNT = 10 };

/* A new object: its number, its question, `open` and `players`. */
json_t *round_to_json(const round_record *round);

/* The same for a closed one, with `solution`, `right`, `tally` and `leaders`. The entries are in
 * the order of store_list_entries. */
json_t *results_to_json(const round_record *round, const entry_list *entries);

/* A row for each player. */
void results_to_csv(const round_record *round, const entry_list *entries, buffer *out);

/* A new object: the player's name, what they answered or how they walked, and their time. */
json_t *entry_to_json(round_kind kind, uint32_t width, const round_entry *item);

#endif
