/* Writes the stream's messages; see docs/protocol.md. Each appends to `out`. Any thread. */
#ifndef COMMON_TRACE_ENCODE_H
#define COMMON_TRACE_ENCODE_H

#include "common/base/buffer.h"
#include "common/trace/trace.h"

/* No message is longer. */
enum { MESSAGE_MAX_BYTES = 1 << 20 };

/* `run_id` is NULL for a stream with no run. */
void encode_hello(const trace *steps, const char *run_id, buffer *out);

/* One step: an array of events. */
void encode_step(const trace *steps, uint32_t step, buffer *out);

/* A `steps` message for as much of [from, to) as is sure to fit in `max_bytes`, and at least one
 * step. Returns the position that it reaches. */
uint32_t encode_steps(const trace *steps, uint32_t from, uint32_t to, size_t max_bytes,
                      buffer *out);

uint32_t snapshot_part_count(const state *view);

/* One part, counted from 0. `type` is "snapshot" or "maze". */
void encode_snapshot_part(const trace *steps, const state *view, const char *type, uint32_t number,
                          buffer *out);

/* The same with g and h as differences, which deflate to half the size; a sketch has no values. */
void encode_lean_part(const trace *steps, const state *view, bool is_sketch, uint32_t number,
                      buffer *out);

#endif
