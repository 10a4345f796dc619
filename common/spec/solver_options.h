/* Reads the name of a solver; options.h has its table of options. Any thread. */
#ifndef COMMON_SPEC_SOLVER_OPTIONS_H
#define COMMON_SPEC_SOLVER_OPTIONS_H

#include "common/spec/options.h"

/* NULL, and a fault that lists the valid names, if there is none such. */
const solver *solver_read(fields *from, const char *name);

#endif
