/* Steps built with jansson, from docs/protocol.md: the oracle and the yardstick for the direct
 * writer. Any thread. */
#ifndef TESTS_SUPPORT_EVENT_JSON_H
#define TESTS_SUPPORT_EVENT_JSON_H

#include "common/trace/trace.h"

/* A new array. */
json_t *step_by_jansson(const trace *steps, uint32_t step);

#endif
