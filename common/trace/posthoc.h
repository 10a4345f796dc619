/* Exports a lane as a trace for the Posthoc visualizer. Any thread. */
#ifndef COMMON_TRACE_POSTHOC_H
#define COMMON_TRACE_POSTHOC_H

#include "common/base/answer.h"
#include "common/trace/trace.h"

/* Appends the document, which retains the trace. Fails if there is no such lane. */
bool posthoc_answer(trace *steps, uint32_t lane, answer *out, problem *error);

#endif
