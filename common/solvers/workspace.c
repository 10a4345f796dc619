#include "common/solvers/workspace.h"

#include "common/solvers/clock.h"

#include <assert.h>
#include <stdlib.h>

enum { KEEP_TABLES_UP_TO_BYTES = 20 << 20, SMALLEST_TABLE_BYTES = 4096, SPARE_ITEMS = 1024 };

solver_memory *solver_memory_new(void) {
    return xcalloc(1, sizeof(solver_memory));
}

static void empty(solver_memory *memory) {
    for (int i = 0; i < MAX_TABLES; i++)
        free(memory->tables[i].entries);
    open_list_free(&memory->open_lists[0]);
    open_list_free(&memory->open_lists[1]);
    free(memory->path.cells);
    free(memory->notable.cells);
    *memory = (solver_memory){.deadline_us = memory->deadline_us};
}

void solver_memory_free(solver_memory *memory) {
    if (memory) empty(memory);
    free(memory);
}

void solver_memory_set_deadline(solver_memory *memory, double seconds) {
    memory->deadline_us = thread_time_us() + seconds * 1e6;
}

bool solver_memory_is_late(const solver_memory *memory) {
    return memory->deadline_us > 0 && thread_time_us() > memory->deadline_us;
}

void workspace_reset(solver_memory *memory) {
    memory->tables_in_use = 0;
    memory->path.count = memory->notable.count = 0;
}

void *workspace_table(solver_memory *memory, size_t bytes) {
    int slot = memory->tables_in_use++;
    assert(slot < MAX_TABLES);
    bytes = GREATER(bytes, SMALLEST_TABLE_BYTES);
    if (memory->tables[slot].bytes < bytes) {
        free(memory->tables[slot].entries);
        memory->tables[slot].entries = xmalloc(bytes, 1);
        memory->tables[slot].bytes = bytes;
    }
    return memory->tables[slot].entries;
}

void workspace_reserve(solver_memory *memory, uint32_t cells) {
    for (size_t i = 0; i < COUNT_OF(memory->open_lists); i++)
        open_list_reserve(&memory->open_lists[i], cells + SPARE_ITEMS);
    GROW(memory->path.cells, memory->path.capacity, cells + SPARE_ITEMS);
    GROW(memory->notable.cells, memory->notable.capacity, cells);
}

void workspace_trim(solver_memory *memory) {
    size_t bytes = 0;
    for (int i = 0; i < MAX_TABLES; i++)
        bytes += memory->tables[i].bytes;
    if (bytes > KEEP_TABLES_UP_TO_BYTES) empty(memory);
}

void cell_list_reverse(cell_list *list, uint32_t first) {
    cell *cells = list->cells;
    for (uint32_t front = first, back = list->count; front + 1 < back; front++, back--) {
        cell swapped = cells[front];
        cells[front] = cells[back - 1];
        cells[back - 1] = swapped;
    }
}
