/* The mazes on which a program is graded. Any thread. */
#ifndef COMMON_GRADE_EXAM_H
#define COMMON_GRADE_EXAM_H

#include "common/base/random.h"
#include "common/logs/log.h"

/* What the program was asked to handle. */
typedef struct {
    search_kind kind;
    const tiling *shape;
    unsigned moves;
    bool costs;
    bool thin_walls; /* or else blocked cells, and ends that cost 1, as a text file has them */
    bool border;     /* of blocked cells */
} assignment;

enum { EXAM_MAZES = 26, SMALL_MAZE_CELLS = 30 };

/* The small ones come first. They have no border: see maze_as_handed_out. */
typedef struct {
    maze *mazes[EXAM_MAZES];
    uint32_t count;
} exam;

/* The same seed gives the same mazes. The owner calls exam_free. */
exam exam_for(const assignment *task, const char *seed);
void exam_free(exam *paper);

/* Each of these returns a finished maze that the caller releases. */

typedef struct {
    uint32_t width, height;
    double walls; /* the share of walls that stand */
    bool has_no_path;
} maze_order;

/* One with loops, whose best path is a detour. On other shapes the size is only near. */
maze *maze_to_order(const assignment *task, maze_order order, dice *random);

/* From rows of '.', '#', 'S', 'G' and costs, parted by spaces. The three bits of `turn` mirror it
 * each way and swap its axes. Bits 0 to 3 of `margins` add blocked cells on those sides. */
maze *maze_of_pattern(const assignment *task, const char *pattern, unsigned turn, unsigned margins);

maze *maze_as_handed_out(const assignment *task, maze *grid);

#endif
