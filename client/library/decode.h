/* Turns the stream's JSON into values that state_apply can trust. No I/O; any thread. */
#ifndef CLIENT_LIBRARY_DECODE_H
#define CLIENT_LIBRARY_DECODE_H

#include "common/events/state.h"

/* Each returns whether the value was valid. */
bool decode_count(const json_t *value, uint32_t min, uint32_t max, uint32_t *count);
bool decode_cell(const json_t *value, const state *view, cell *at);

/* For these, absent and null are valid, and give NO_CELL or NO_AMOUNT. */
bool decode_cell_or_none(const json_t *value, const state *view, cell *at);
bool decode_amount(const json_t *value, uint32_t *amount);

/* The index of a string among `names`, which end with NULL; or -1. */
int decode_name(const json_t *value, const char *const *names);

/* An op that we do not know is valid, and gives OP_COUNT. */
bool decode_event(const json_t *object, const state *view, event *happened);

/* Writes one part of a snapshot into `view`, if it starts at `*next_cell`, and moves that on.
 * On failure `view` is fit only to be freed. */
bool decode_snapshot_part(const json_t *message, state *view, uint32_t *next_cell);

#endif
