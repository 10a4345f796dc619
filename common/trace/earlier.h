/* What a step overwrote. A viewer that joins by snapshot never had the state before its last step,
 * and needs this to say what that step changed. Any thread. */
#ifndef COMMON_TRACE_EARLIER_H
#define COMMON_TRACE_EARLIER_H

#include "common/base/buffer.h"
#include "common/trace/trace.h"

/* Adds a snapshot's `earlier` member, with its leading comma, for a step of the race. */
void encode_earlier(const trace *steps, uint32_t step, buffer *out);

#endif
