#include "common/base/digits.h"
#include "common/base/memory.h"
#include "common/trace/earlier.h"
#include "common/trace/encode.h"
#include "common/trace/mouse_snapshot.h"

/* The most that a cell can take, and what a part's cells may take. */
enum {
    CELL_BYTES = 14,
    MORE_FOR_SHAPES = 2,
    CELL_BYTES_PER_LANE = 36,
    NUMBER_BYTES = 13,
    PART_BYTES = 480 << 10
};

/* The last part also holds a step. One that would not fit is left empty: it is only described. */
enum { LAST_STEP_BYTES = 480 << 10 };

typedef enum { VALUES_WHOLE, VALUES_AS_DIFFERENCES, VALUES_LEFT_OUT } value_form;

typedef struct {
    const maze *grid;
    const state *view;
    cell first, end;
    buffer *out;
    value_form values;
} snapshot_part;

static uint32_t cells_per_part(const state *view) {
    bool is_plain = view->shape == &square_tiling;
    return PART_BYTES /
           (CELL_BYTES + (is_plain ? 0 : MORE_FOR_SHAPES) + CELL_BYTES_PER_LANE * view->lane_count);
}

uint32_t snapshot_part_count(const state *view) {
    return (view->cell_count - 1) / cells_per_part(view) + 1;
}

/* `letters` is NULL where the values are letters already. */
static void add_letters(const snapshot_part *part, const char *opening, const void *values,
                        const char *letters) {
    buffer_add_text(part->out, opening);
    const uint8_t *value = values;
    char *end = buffer_reserve(part->out, part->end - part->first + 2);
    *end++ = '"';
    for (cell at = part->first; at < part->end; at++)
        *end++ = letters ? letters[value[at]] : (char)value[at];
    *end++ = '"';
    part->out->size = (size_t)(end - part->out->data);
}

static char *open_numbers(const snapshot_part *part, const char *opening) {
    buffer_add_text(part->out, opening);
    return buffer_reserve(part->out, (size_t)(part->end - part->first) * NUMBER_BYTES + 1);
}

static void close_numbers(const snapshot_part *part, char *end) {
    if (end[-1] == ',') end--;
    *end++ = ']';
    part->out->size = (size_t)(end - part->out->data);
}

static void add_sets(const snapshot_part *part) {
    uint32_t any = 0;
    for (cell at = part->first; at < part->end; at++)
        any |= part->view->sets[at];
    if (!any) return;
    char *end = open_numbers(part, ",\"sets\":[");
    for (cell at = part->first; at < part->end; at++)
        end = PUT_LITERAL(put_number(end, part->view->sets[at]), ",");
    close_numbers(part, end);
}

static inline char *put_amount(char *out, uint32_t amount) {
    return amount == NO_AMOUNT ? PUT_LITERAL(out, "null") : put_hundredths(out, amount);
}

static void add_amounts(const snapshot_part *part, const char *opening, const char *seen,
                        const uint32_t *amounts) {
    char *end = open_numbers(part, opening);
    for (cell at = part->first; at < part->end; at++)
        if (seen[at] != SEEN_NOT) end = PUT_LITERAL(put_amount(end, amounts[at]), ",");
    close_numbers(part, end);
}

static void add_differences(const snapshot_part *part, const char *opening, const char *seen,
                            const uint32_t *amounts) {
    char *end = open_numbers(part, opening);
    uint32_t last = 0;
    for (cell at = part->first; at < part->end; at++) {
        if (seen[at] == SEEN_NOT) continue;
        uint32_t amount = amounts[at];
        if (amount < last) *end++ = '-';
        if (amount != NO_AMOUNT) {
            amount = amount < last ? last - amount : amount - last;
            last = amounts[at];
        }
        end = PUT_LITERAL(put_amount(end, amount), ",");
    }
    close_numbers(part, end);
}

static void add_parents(const snapshot_part *part, const lane_state *lane) {
    char *end = open_numbers(part, ",\"parent\":[");
    for (cell at = part->first; at < part->end; at++) {
        if (lane->seen[at] == SEEN_NOT) continue;
        cell parent = lane->parent[at] == NO_CELL ? at : lane->parent[at];
        if (parent < at) *end++ = '-';
        end = PUT_LITERAL(put_number(end, parent < at ? at - parent : parent - at), ",");
    }
    close_numbers(part, end);
}

static void add_amount(buffer *out, const char *opening, uint32_t amount) {
    buffer_add_text(out, opening);
    char *end = put_amount(buffer_reserve(out, NUMBER_BYTES), amount);
    out->size = (size_t)(end - out->data);
}

static void add_cell(const snapshot_part *part, const char *opening, cell at) {
    if (at == NO_CELL)
        buffer_printf(part->out, "%snull", opening);
    else
        buffer_printf(part->out, "%s[%u,%u]", opening, maze_x(part->grid, at),
                      maze_y(part->grid, at));
}

static void add_lane(const snapshot_part *part, const lane_state *lane) {
    add_letters(part, "{\"seen\":", lane->seen, NULL);
    add_letters(part, ",\"path\":", lane->path, NULL);
    if (part->values == VALUES_WHOLE) {
        add_amounts(part, ",\"g\":[", lane->seen, lane->g);
        add_amounts(part, ",\"h\":[", lane->seen, lane->h);
    } else if (part->values == VALUES_AS_DIFFERENCES) {
        add_differences(part, ",\"dg\":[", lane->seen, lane->g);
        add_differences(part, ",\"dh\":[", lane->seen, lane->h);
    }
    if (part->values != VALUES_LEFT_OUT) add_parents(part, lane);
    add_cell(part, ",\"head\":", lane->head);
    buffer_printf(part->out,
                  ",\"expanded\":%u,\"frontier\":%u,\"peak_frontier\":%u,\"status\":\"%s\"",
                  lane->expanded, lane->frontier, lane->peak_frontier,
                  lane->status == LANE_RUNNING ? "running" : solve_status_names[lane->status]);
    add_amount(part->out, ",\"bound\":", lane->bound);
    add_amount(part->out, ",\"cost\":", lane->cost);
}

static void add_walls(const snapshot_part *part) {
    static const char digits[] = "0123456789abcdef";
    if (maze_is_square(part->grid)) {
        add_letters(part, ",\"walls\":", part->view->walls, digits);
        return;
    }
    buffer_add_text(part->out, ",\"walls\":\"");
    char *end = buffer_reserve(part->out, 2 * (size_t)(part->end - part->first) + 1);
    for (cell at = part->first; at < part->end; at++) {
        *end++ = digits[part->view->walls[at] >> 4];
        *end++ = digits[part->view->walls[at] & 15];
    }
    *end++ = '"';
    part->out->size = (size_t)(end - part->out->data);
}

static void add_absent(const snapshot_part *part) {
    const uint8_t *items = part->view->items;
    if (memchr(items + part->first, ITEM_ABSENT, part->end - part->first))
        add_letters(part, ",\"absent\":", items, "....x");
}

static void add_maze(const snapshot_part *part) {
    const state *view = part->view;
    add_walls(part);
    add_letters(part, ",\"terrain\":", view->terrain, "#123456789");
    add_letters(part, ",\"marks\":", view->marks, ".ac");
    add_letters(part, ",\"items\":", view->items, ".rlb.");
    add_absent(part);
    add_sets(part);
    add_cell(part, ",\"head\":", view->head);
    if (view->focus_from == NO_CELL) {
        buffer_add_text(part->out, ",\"focus\":null");
        return;
    }
    add_cell(part, ",\"focus\":[", view->focus_from);
    add_cell(part, ",", view->focus_to);
    buffer_add_char(part->out, ']');
}

static void add_last_step(const trace *steps, uint32_t position, bool is_lean, buffer *out) {
    buffer_add_text(out, ",\"last_step\":");
    size_t begin = out->size;
    if (position) encode_step(steps, position - 1, out);
    if (position && is_lean) encode_earlier(steps, position - 1, out);
    if (position && out->size - begin <= LAST_STEP_BYTES) return;
    out->size = begin;
    buffer_add_text(out, "[]");
}

static void encode_part(const trace *steps, const state *view, const char *type, value_form values,
                        uint32_t number, buffer *out) {
    snapshot_part part = {steps->maze, view, number * cells_per_part(view), 0, out, values};
    part.end = LESSER(part.first + cells_per_part(view), view->cell_count);
    buffer_printf(out,
                  "{\"type\":\"%s\",\"position\":%u,\"part\":%u,\"parts\":%u,\"first\":%u,"
                  "\"count\":%u",
                  type, view->position, number + 1, snapshot_part_count(view), part.first,
                  part.end - part.first);
    if (values == VALUES_LEFT_OUT) buffer_add_text(out, ",\"sketch\":true");
    add_maze(&part);
    buffer_add_text(out, ",\"lanes\":[");
    for (uint32_t i = 0; i < view->lane_count; i++) {
        if (i) buffer_add_char(out, ',');
        add_lane(&part, &view->lanes[i]);
        encode_mouse(steps, i, view->position, part.first, part.end, out);
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, ']');
    if (part.end == view->cell_count)
        add_last_step(steps, view->position, values != VALUES_WHOLE, out);
    buffer_add_char(out, '}');
}

void encode_snapshot_part(const trace *steps, const state *view, const char *type, uint32_t number,
                          buffer *out) {
    encode_part(steps, view, type, VALUES_WHOLE, number, out);
}

void encode_lean_part(const trace *steps, const state *view, bool is_sketch, uint32_t number,
                      buffer *out) {
    encode_part(steps, view, "snapshot", is_sketch ? VALUES_LEFT_OUT : VALUES_AS_DIFFERENCES,
                number, out);
}
