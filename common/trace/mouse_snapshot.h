/* A mouse's part of a snapshot. Any thread. */
#ifndef COMMON_TRACE_MOUSE_SNAPSHOT_H
#define COMMON_TRACE_MOUSE_SNAPSHOT_H

#include "common/base/buffer.h"
#include "common/trace/trace.h"

/* Adds its members for the cells [first, end), each with a leading comma; nothing for a lane that
 * is no mouse. */
void encode_mouse(const trace *steps, uint32_t lane, uint32_t position, cell first, cell end,
                  buffer *out);

#endif
