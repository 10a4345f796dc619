/* How much a grid looks like a maze that someone meant, to choose between two readings of one
 * file. Private to common/formats. Any thread. */
#ifndef COMMON_FORMATS_LIKENESS_H
#define COMMON_FORMATS_LIKENESS_H

#include "common/formats/reading.h"

typedef struct {
    double points;  /* from 0 to 14 */
    bool is_framed; /* its passages fill a wall that has at most two gaps */
    bool is_one_piece;
    bool joins_ends; /* those that it names, or else its corners */
} likeness;

/* Of an unfinished maze of blocks, with the ends that the request gives it. */
likeness likeness_of(const maze *grid, const reading *in);

#endif
