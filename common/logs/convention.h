/* How a program writes a cell. Plain values. */
#ifndef COMMON_LOGS_CONVENTION_H
#define COMMON_LOGS_CONVENTION_H

#include "common/maze/maze.h"

/* Coordinates as the user wrote them, which may lie outside the maze. */
typedef struct {
    int32_t x, y;
} spot;

typedef enum { AXES_AUTO, AXES_XY, AXES_ROW_COL, AXES_Y_UP } axes;
extern const char *const axes_names[]; /* ends with NULL */

typedef struct {
    axes axes;      /* never AXES_AUTO */
    int32_t origin; /* 0 or 1 */
} convention;

#define OUR_CONVENTION ((convention){AXES_XY, 0})

enum { CONVENTION_COUNT = 6 };

/* The plainest first. */
static inline convention convention_numbered(unsigned number) {
    return (convention){(axes)(AXES_XY + number % 3), (int32_t)(number / 3)};
}

static inline bool same_spot(spot a, spot b) {
    return a.x == b.x && a.y == b.y;
}

/* NO_CELL outside the maze. */
cell cell_written(const maze *grid, convention habit, spot at);
spot spot_written(const maze *grid, convention habit, cell at);

/* Such as "(row, column), from 0 at the top left". Static. */
const char *convention_in_words(convention habit);

#endif
