/* What can be wrong with one entry of a log, given the search so far. Private to this folder. */
#ifndef COMMON_CHECK_STEPS_H
#define COMMON_CHECK_STEPS_H

#include "common/check/retrace.h"

/* For an entry whose cell is outside the maze or was never reached. */
finding not_reached(const retrace *retraced, uint32_t step);

/* These are for an entry whose cell is waiting. The last two set `found` if they return true. */
finding out_of_order(retrace *retraced, uint32_t step, cell at);
bool has_wrong_parent(const retrace *retraced, uint32_t step, finding *found);
bool has_wrong_g(const retrace *retraced, uint32_t step, finding *found);

#endif
