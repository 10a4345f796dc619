/* A maze as solid and open squares, for formats that have no thin walls. One thread at a
 * time. */
#ifndef COMMON_FORMATS_BLOCKS_H
#define COMMON_FORMATS_BLOCKS_H

#include "common/base/answer.h"
#include "common/base/limits.h"
#include "common/maze/maze.h"

/* With thin walls the maze is expanded: cell x,y is square 2x+1,2y+1, and the squares between
 * are its walls and passages. Otherwise each cell is one square.
 * Hexagons expand to hexagons, of which cell x,y is 2x+1 + y%2, 2y+1. No other shape has blocks. */
typedef struct {
    const maze *grid;
    bool expanded;
    uint32_t width, height;
    uint8_t *squares; /* BLOCKED or a cost; a passage costs the lesser of its cells. Owned. */
} blocks;

/* Fails if there would be more squares than an image may have pixels. */
bool blocks_of(const maze *grid, const limits *allowed, blocks *out, problem *error);

static inline uint32_t blocks_coordinate(const blocks *view, uint32_t coordinate) {
    return view->expanded ? 2 * coordinate + 1 : coordinate;
}

static inline bool blocks_suit(const tiling *shape) {
    return shape == &square_tiling || shape == &hex_tiling;
}

/* The size of a maze's expansion. */
static inline lattice blocks_lattice(lattice cells) {
    return (lattice){cells.shape, 2 * cells.width + 1 + (cells.shape == &hex_tiling),
                     2 * cells.height + 1};
}

static inline point blocks_point(const blocks *view, cell at) {
    point place = maze_point(view->grid, at);
    if (!view->expanded) return place;
    return (point){2 * place.x + 1 + (maze_is_square(view->grid) ? 0 : place.y % 2),
                   2 * place.y + 1};
}

static inline size_t blocks_square(const blocks *view, cell at) {
    point place = blocks_point(view, at);
    return (size_t)place.y * view->width + place.x;
}

/* Whether a square on the edge is open. */
bool blocks_have_open_edge(const maze *grid);

/* The squares that a rectangle of cells covers. */
rectangle blocks_area(const blocks *view, rectangle cells);

/* A new reference to the finished maze whose cells are the squares; `grid` itself if it has no thin
 * walls. The caller has checked that 2n+1 cells a side are allowed. */
maze *maze_as_blocks(maze *grid);

/* A new maze that is the expansion, thin walls or none. */
maze *maze_doubled(const maze *grid);

/* Appends the squares as lines, in which a square of value v is `texts[v]`, with `separator`
 * between two. Takes the squares, and copies the texts. */
enum { BLOCK_TEXT_COUNT = 48, BLOCK_TEXT_SIZE = 8 };
typedef struct {
    char texts[BLOCK_TEXT_COUNT][BLOCK_TEXT_SIZE];
    char separator;  /* 0 for none */
    bool joins_rows; /* the separator also ends each line but the last */
} block_spelling;
void answer_add_blocks(answer *out, blocks view, const block_spelling *spelling);

/* An unfinished thin-walled maze whose expansion is exactly
 * `expanded`, with its ends, rooms and loot. NULL if there is none. */
maze *blocks_collapse(const maze *expanded);

#endif
