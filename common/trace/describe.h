/* What `hello` says of a trace. Any thread. */
#ifndef COMMON_TRACE_DESCRIBE_H
#define COMMON_TRACE_DESCRIBE_H

#include "common/trace/trace.h"

/* JSON text that the caller frees. */
char *describe_trace(const trace *steps, const spec *request, const char *final_maze_id);

#endif
