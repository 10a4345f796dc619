/* Writes the maze document. Its long lists are written only as they are sent. */
#include "common/base/digits.h"
#include "common/base/memory.h"
#include "common/formats/document.h"
#include "common/maze/distances.h"
#include "common/maze/statistics.h"

#include <stdlib.h>

static void write_row(const maze *grid, const uint8_t *values, const char *digits, uint64_t y,
                      buffer *out) {
    buffer_add_text(out, y ? ",\"" : "\"");
    char *row = buffer_reserve(out, grid->width);
    for (uint32_t x = 0; x < grid->width; x++)
        row[x] = digits[values[y * grid->width + x]];
    out->size += grid->width;
    buffer_add_char(out, '"');
}

static void write_walls(void *source, uint64_t y, buffer *out) {
    const maze *grid = source;
    if (maze_is_square(grid)) {
        write_row(grid, grid->walls, WALL_DIGITS, y, out);
        return;
    }
    buffer_add_text(out, y ? ",\"" : "\"");
    for (uint32_t x = 0; x < grid->width; x++) {
        unsigned walls = grid->walls[y * grid->width + x];
        buffer_add(out, (char[]){WALL_DIGITS[walls >> 4], WALL_DIGITS[walls & 15]}, 2);
    }
    buffer_add_char(out, '"');
}

static void write_absent(void *source, uint64_t y, buffer *out) {
    const maze *grid = source;
    write_row(grid, (const uint8_t *)grid->absent, ABSENT_DIGITS, y, out);
}

static void write_terrain(void *source, uint64_t y, buffer *out) {
    const maze *grid = source;
    write_row(grid, grid->terrain, TERRAIN_DIGITS, y, out);
}

static void write_cell(const maze *grid, const char *before, cell at, buffer *out) {
    buffer_add_text(out, before);
    char *end = put_pair(buffer_reserve(out, PAIR_MAX_BYTES), maze_x(grid, at), maze_y(grid, at));
    out->size = (size_t)(end - out->data);
}

static void write_ends(const maze *grid, buffer *out) {
    write_cell(grid, ",\"start\":", grid->start, out);
    for (uint32_t i = 0; i < grid->goal_count; i++)
        write_cell(grid, i ? "," : ",\"goals\":[", grid->goals[i], out);
    buffer_add_char(out, ']');
    bool start = grid->start_assumed, goals = grid->goals_assumed;
    if (start || goals)
        buffer_printf(out, ",\"assumed\":[%s%s%s]", start ? "\"start\"" : "",
                      start && goals ? "," : "", goals ? "\"goals\"" : "");
}

static void write_room(void *source, uint64_t i, buffer *out) {
    rectangle room = ((const maze *)source)->rooms[i];
    buffer_printf(out, "%s{\"x\":%u,\"y\":%u,\"width\":%u,\"height\":%u}", i ? "," : "", room.x,
                  room.y, room.width, room.height);
}

/* All but the loot and the closing brace. */
static void open_document(const maze *grid, answer *out) {
    char id[MAZE_ID_SIZE];
    maze_id(grid, id);
    buffer_printf(&out->text, "{\"id\":\"%s\",\"width\":%u,\"height\":%u,\"moves\":%u", id,
                  grid->width, grid->height, grid->moves);
    if (!maze_is_square(grid)) buffer_printf(&out->text, ",\"shape\":\"%s\"", grid->shape->name);
    buffer_add_text(&out->text, ",\"walls\":[");
    answer_add_parts(out, grid, grid->height, write_walls);
    if (grid->has_costs || grid->open_count < grid->cell_count) {
        buffer_add_text(&out->text, "],\"terrain\":[");
        answer_add_parts(out, grid, grid->height, write_terrain);
    }
    if (grid->is_masked) {
        buffer_add_text(&out->text, "],\"absent\":[");
        answer_add_parts(out, grid, grid->height, write_absent);
    }
    buffer_add_char(&out->text, ']');
    write_ends(grid, &out->text);
    buffer_add_text(&out->text, ",\"rooms\":[");
    answer_add_parts(out, grid, grid->room_count, write_room);
    buffer_add_char(&out->text, ']');
}

typedef struct {
    maze *grid;
    cost *distances; /* of each item */
} loot_list;

static void write_item(void *source, uint64_t i, buffer *out) {
    const loot_list *list = source;
    write_cell(list->grid, i ? ",{\"at\":" : "{\"at\":", list->grid->loot[i], out);
    buffer_add_text(out, ",\"distance\":");
    cost distance = list->distances[i];
    if (distance == COST_INFINITE || distance % COST_STRAIGHT) {
        buffer_add_json(out, cost_to_json(distance));
    } else {
        char *end = buffer_reserve(out, sizeof "4294967295");
        out->size = (size_t)(put_number(end, (uint32_t)(distance / COST_STRAIGHT)) - out->data);
    }
    buffer_add_char(out, '}');
}

static void release_loot(void *source) {
    loot_list *list = source;
    maze_release(list->grid);
    free(list->distances);
    free(list);
}

static void add_loot(const maze *grid, answer *out) {
    buffer_add_text(&out->text, ",\"loot\":[");
    if (grid->loot_count) {
        loot_list list = {maze_retain((maze *)grid), xmalloc(grid->loot_count, sizeof(cost))};
        cost *distances = maze_distances_from_start(grid);
        for (uint32_t i = 0; i < grid->loot_count; i++)
            list.distances[i] = distances[grid->loot[i]];
        free(distances);
        answer_add_list(out, (item_list){grid->loot_count, write_item,
                                         xmemdup(&list, 1, sizeof list), release_loot,
                                         maze_bytes(grid) + grid->loot_count * sizeof(cost)});
    }
    buffer_add_char(&out->text, ']');
}

static void add_document(const maze *grid, bool with_stats, answer *out) {
    open_document(grid, out);
    add_loot(grid, out);
    if (with_stats) {
        buffer_add_text(&out->text, ",\"stats\":");
        buffer_add_json(&out->text, maze_statistics(grid));
    }
    buffer_add_char(&out->text, '}');
}

void format_write_json(const maze *grid, bool with_stats, buffer *out) {
    answer document = {0};
    add_document(grid, with_stats, &document);
    answer_take(&document, out);
}

void format_write_stored(const maze *grid, buffer *out) {
    if (grid->loot_count <= MOST_LISTED_LOOT) {
        format_write_json(grid, false, out);
        return;
    }
    answer document = {0};
    open_document(grid, &document);
    answer_take(&document, out);
    buffer_add_text(out, ",\"packed_loot\":\"");
    char *end = buffer_reserve(out, (size_t)grid->loot_count * PACKED_DIGITS + sizeof "\"}");
    for (uint32_t i = 0; i < grid->loot_count; i++)
        for (int place = PACKED_DIGITS - 1; place >= 0; place--)
            *end++ = packed_digit((grid->loot[i] >> place * PACKED_BITS) % (1 << PACKED_BITS));
    out->size = (size_t)(end - out->data);
    buffer_add_text(out, "\"}");
}

bool write_json(const maze *grid, const export_options *options, const limits *allowed, answer *out,
                problem *error) {
    (void)allowed, (void)error;
    add_document(grid, options->stats, out);
    buffer_add_char(&out->text, '\n');
    return true;
}
