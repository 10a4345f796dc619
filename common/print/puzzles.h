/* Chooses a book's puzzles. Private to this folder. */
#ifndef COMMON_PRINT_PUZZLES_H
#define COMMON_PRINT_PUZZLES_H

#include "common/print/book.h"

typedef struct {
    shape_number shape;
    uint32_t width, height;
    uint32_t number; /* which follows the book's seed in its own */
    uint32_t difficulty;
} puzzle;

/* A book that is being made. */
typedef struct {
    const spec *request;
    const book_options *options;
    const limits *allowed;
    book_watcher *watcher;
    uint64_t budget, done, total;
    problem *error;
    puzzle puzzles[MAX_BOOK_PUZZLES];
} book;

/* Fills in the puzzles, each strictly harder than the last, and sets `total` for the whole book. */
bool book_choose(book *made);

/* The spec that gives a puzzle. It borrows from the book's, so do not free it. */
spec puzzle_spec(const book *made, const puzzle *chosen);

void book_advance(book *made);

#endif
