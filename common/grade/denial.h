/* A program may say "no path" in any words or language. One output cannot show which line does, but
 * several can: it is the one that no solved maze brought out. Any thread. */
#ifndef COMMON_GRADE_DENIAL_H
#define COMMON_GRADE_DENIAL_H

#include <stdbool.h>

enum { DENIAL_SIZE = 80 };

/* Looks among the last lines of `output` for one of words alone that is not elsewhere in it, nor in
 * `solved`, the outputs that had a path. Puts it, fit to show, in `line`. */
bool find_denial(const char *output, const char *solved, char line[DENIAL_SIZE]);

#endif
