/* All that knows what a neighbour is: one row of functions for each shape of cell. docs/shapes.md
 * has the pictures, and static/model/shapes.js is the twin in the page. Allocates nothing and never
 * aborts, so libmazecast can use it. Plain values; any thread. */
#ifndef COMMON_SHAPES_SHAPE_H
#define COMMON_SHAPES_SHAPE_H

#include <stdbool.h>
#include <stdint.h>

/* A set of directions is a mask of 1 << direction, and so is a cell's byte of walls. A square's
 * sides are the first four, and the rest its diagonals. On other shapes every one is a side. */
typedef enum { NORTH, EAST, SOUTH, WEST, NORTH_EAST, SOUTH_EAST, SOUTH_WEST, NORTH_WEST } direction;
enum { ALL_SIDES = 0x0f, ALL_DIRECTIONS = 0xff }; /* of a square */

static const int8_t direction_dx[8] = {0, 1, 0, -1, 1, 1, -1, -1};
static const int8_t direction_dy[8] = {-1, 0, 1, 0, -1, 1, 1, -1};

/* The way back, on every shape. */
static inline direction opposite(direction way) {
    return way ^ 2;
}

/* Removes and returns the lowest direction of a non-empty set. */
static inline direction take_direction(unsigned *ways) {
    direction way = (direction)__builtin_ctz(*ways);
    *ways &= *ways - 1;
    return way;
}

/* A cell's column and row; on a circle, its place in its ring and the ring. */
typedef struct {
    uint32_t x, y;
} point;

/* A place in the drawing, with y downwards. The centres of neighbours are about 1 apart. */
typedef struct {
    double x, y;
} xy;

/* One side of a cell as it is drawn, going clockwise round the cell. An arc goes round the middle
 * of the drawing, between two angles in turns clockwise from the top; either may be the larger. */
typedef struct {
    direction side;
    xy from, to;
    double radius; /* 0 for a straight line */
    double from_turn, to_turn;
} cell_edge;

typedef struct tiling tiling;

/* So many cells of one shape. */
typedef struct {
    const tiling *shape;
    uint32_t width, height;
} lattice;

struct tiling {
    const char *name;
    uint8_t sides; /* those that any cell has */
    bool repeats;  /* a side leads the same way from every cell of the even rows, and of the odd */
    uint8_t after[8];    /* the next of `sides` clockwise; a cell may lack it */
    double longest_step; /* between the centres of neighbours */
    uint32_t (*row_length)(lattice cells, uint32_t y); /* the cells after these are absent */
    unsigned (*sides_of)(point at);                    /* those on the outer edge too */
    const char *(*side_name)(point at, direction side);
    point (*beyond)(point at, direction side);  /* may lie outside; the cell must have the side */
    uint32_t (*distance)(point from, point to); /* moves through sides, with nothing in the way */
    xy (*extent)(lattice cells);                /* the drawing runs from (0, 0) to here */
    xy (*centre)(lattice cells, point at);
    cell_edge (*edge)(lattice cells, point at, direction side);
};

extern const tiling square_tiling, hex_tiling, triangle_tiling, circle_tiling;

typedef enum { SHAPE_SQUARE, SHAPE_HEX, SHAPE_TRIANGLE, SHAPE_CIRCLE } shape_number;
extern const tiling *const tilings[];         /* by number; ends with NULL */
extern const char *const shape_names[];       /* the same */
const tiling *tiling_named(const char *name); /* or NULL */

/* The cells in a circle's ring. Its `width` is that of its last. */
uint32_t ring_length(uint32_t ring);

static inline bool lattice_has(lattice cells, point at) {
    return at.y < cells.height && at.x < cells.shape->row_length(cells, at.y);
}

/* The sides of a cell that have a cell beyond them. */
unsigned lattice_inner_sides(lattice cells, point at);

/* The direction from a cell to an adjacent one, a square's diagonals included; -1 if not so. */
int lattice_direction_to(lattice cells, point from, point to);

/* Lists a cell's sides clockwise, each starting where the last one ends, and returns how many. */
enum { MAX_CELL_SIDES = 6 };
unsigned lattice_outline(lattice cells, point at, cell_edge edges[MAX_CELL_SIDES]);

/* The first of a non-empty set of sides that comes after `side`, turning that way; `side` itself
 * comes last. */
direction side_after(const tiling *shape, direction side, unsigned sides, bool clockwise);

/* The place at distance 1 from (0, 0), so many turns clockwise from the top. Unlike sin and cos it
 * gives the same bits on every machine. */
xy unit_at_turn(double turn);

#endif
