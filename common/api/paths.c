/* A path waits to be sent as runs of equal moves. A byte holds which move, of the first 15 that the
 * path makes, and how often. Any other move is spelled out after its byte. */
#include "common/api/paths.h"

#include "common/base/digits.h"
#include "common/base/memory.h"

#include <stdlib.h>

enum { MAX_MOVES = 15, SPELLED_OUT = MAX_MOVES, MAX_RUN = 16, CELLS_AN_ITEM = 256 };

typedef struct {
    uint32_t width, length;
    uint32_t moves[MAX_MOVES]; /* each as what it adds to a cell */
    uint32_t move_count;
    buffer runs;

    /* How far it has been written. */
    const uint8_t *next;
    cell at;
    uint32_t move, repeats;
} packed_path;

static unsigned number_of_move(packed_path *packed, uint32_t move) {
    unsigned number = 0;
    while (number < packed->move_count && packed->moves[number] != move)
        number++;
    if (number == packed->move_count && number < MAX_MOVES)
        packed->moves[packed->move_count++] = move;
    return number;
}

static void pack(packed_path *packed, const cell *path) {
    for (uint32_t i = 0, run; i < packed->length; i += run) {
        uint32_t move = path[i] - (i ? path[i - 1] : 0);
        unsigned number = number_of_move(packed, move);
        run = 1;
        while (number != SPELLED_OUT && run < MAX_RUN && i + run < packed->length &&
               path[i + run] - path[i + run - 1] == move)
            run++;
        buffer_add_char(&packed->runs, (char)(number * MAX_RUN + run - 1));
        if (number == SPELLED_OUT) buffer_add(&packed->runs, &move, sizeof move);
    }
    packed->next = (const uint8_t *)packed->runs.data;
}

static cell next_cell(packed_path *packed) {
    if (!packed->repeats) {
        unsigned run = *packed->next++;
        packed->repeats = run % MAX_RUN + 1;
        if (run / MAX_RUN != SPELLED_OUT) {
            packed->move = packed->moves[run / MAX_RUN];
        } else {
            memcpy(&packed->move, packed->next, sizeof packed->move);
            packed->next += sizeof packed->move;
        }
    }
    packed->repeats--;
    return packed->at += packed->move;
}

static void write_cells(void *source, uint64_t index, buffer *out) {
    packed_path *packed = source;
    uint64_t first = index * CELLS_AN_ITEM, last = LESSER(first + CELLS_AN_ITEM, packed->length);
    char *end = buffer_reserve(out, (size_t)CELLS_AN_ITEM * PAIR_MAX_BYTES);
    for (uint64_t i = first; i < last; i++) {
        cell at = next_cell(packed);
        if (i) *end++ = ',';
        end = put_pair(end, at % packed->width, at / packed->width);
    }
    out->size = (size_t)(end - out->data);
}

static void free_path(void *source) {
    buffer_free(&((packed_path *)source)->runs);
    free(source);
}

void answer_add_path(answer *out, const maze *grid, const cell *path, uint32_t length) {
    packed_path *packed = xmalloc(1, sizeof *packed);
    *packed = (packed_path){.width = grid->width, .length = length};
    pack(packed, path);
    buffer_add_char(&out->text, '[');
    answer_add_list(out,
                    (item_list){.count = (length + (uint64_t)CELLS_AN_ITEM - 1) / CELLS_AN_ITEM,
                                .write = write_cells,
                                .source = packed,
                                .release = free_path,
                                .bytes = sizeof *packed + packed->runs.size});
    buffer_add_char(&out->text, ']');
}
