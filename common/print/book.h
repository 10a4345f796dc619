/* A book of puzzles that grow harder, as a PDF. Any thread. */
#ifndef COMMON_PRINT_BOOK_H
#define COMMON_PRINT_BOOK_H

#include "common/base/buffer.h"
#include "common/spec/spec.h"

enum { MAX_BOOK_PUZZLES = 100, MAX_BOOK_TITLE_BYTES = 300, MAX_BOOK_SHAPES = 4 };

/* Plain values. */
typedef struct {
    uint32_t count;
    char title[MAX_BOOK_TITLE_BYTES + 1];
    int paper;
    shape_number shapes[MAX_BOOK_SHAPES];
    uint32_t shape_count; /* 0 for the recipe's own */
    bool has_size;        /* the recipe's was given, and is that of the largest puzzles */
} book_options;

extern const option_table book_table;

/* Call it before the recipe is read, which finishes the query. Faults stay in `query`. */
void book_options_read(fields *query, book_options *options);

/* Both members are optional. */
typedef struct {
    void (*advance)(void *context, uint64_t done, uint64_t total);
    void *context;
    bool lacked_font; /* set if no installed font has some letter of the title */
} book_watcher;

/* Appends the PDF. The same options and recipe, with its seed, give the same book. */
bool book_write(const spec *request, const book_options *options, const limits *allowed,
                book_watcher *watcher, buffer *out, problem *error);

#endif
