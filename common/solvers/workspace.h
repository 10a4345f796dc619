/* The arrays and queues of a search, kept between searches. One thread at a time. */
#ifndef COMMON_SOLVERS_WORKSPACE_H
#define COMMON_SOLVERS_WORKSPACE_H

#include "common/solvers/open_list.h"
#include "common/solvers/solver.h"

enum { MAX_TABLES = 24 };

typedef struct {
    cell *cells;
    uint32_t count, capacity;
} cell_list;

struct solver_memory {
    struct {
        void *entries;
        size_t bytes;
    } tables[MAX_TABLES];
    int tables_in_use;
    open_list open_lists[2];
    cell_list path, notable;
    double deadline_us; /* in this thread's CPU time, or 0 */
};

/* Makes everything available to a new search. */
void workspace_reset(solver_memory *memory);

/* The next array, not initialised. */
void *workspace_table(solver_memory *memory, size_t bytes);

/* Allocates now the queues and lists for searches of so many cells, which would otherwise grow with
 * each search that is longer than those before. What a search does not touch takes no memory. */
void workspace_reserve(solver_memory *memory, uint32_t cells);

/* Frees it all if it is too large to keep for a search that may never come. */
void workspace_trim(solver_memory *memory);

static inline void cell_list_add(cell_list *list, cell at) {
    GROW(list->cells, list->capacity, list->count + 1);
    list->cells[list->count++] = at;
}

/* Turns round the cells from `first` on. */
void cell_list_reverse(cell_list *list, uint32_t first);

#endif
