/* Lines above or below a grid that give its size, start or goal. Private to common/formats. Any
 * thread. */
#ifndef COMMON_FORMATS_HEADINGS_H
#define COMMON_FORMATS_HEADINGS_H

#include "common/formats/lines.h"
#include "common/formats/reading.h"

enum { HEADING_NUMBERS = 6 };

/* Starts as {0}. Pairs are as written, in whichever order that is. */
typedef struct {
    uint32_t bare[HEADING_NUMBERS]; /* from lines of nothing but numbers */
    size_t bare_count;
    bool has_start, has_goal; /* after a word such as "entry" */
    point start, goal;
    span first_line;
} headings;

void headings_gather(headings *found, lines text);

/* Whether they give this size, in either order. */
bool headings_give_size(const headings *found, size_t width, size_t height);

/* Fails if they give more rows than there are. */
bool headings_check_size(const headings *found, uint32_t width, uint32_t height, problem *error);

/* Gives an unfinished maze the ends that it lacks, if they fit it. `x_first` is the format's rule;
 * otherwise the size or the walls tell. */
void headings_place_ends(const headings *found, bool x_first, maze *grid, reading *in);

#endif
