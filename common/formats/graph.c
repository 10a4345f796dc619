/* Any maze as a directed graph, in the node-link JSON that NetworkX reads. A node is an open cell,
 * and an edge a legal move, whose weight is what it costs. */
#include "common/base/digits.h"
#include "common/base/memory.h"
#include "common/formats/codec.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    maze *grid;
    bool begun; /* the next item needs a comma */
} cell_list;

static void add_id(const maze *grid, const char *before, cell at, buffer *out) {
    buffer_add_text(out, before);
    char *end = buffer_reserve(out, PAIR_MAX_BYTES), *first = end;
    end = put_pair(end, maze_x(grid, at), maze_y(grid, at));
    *first = end[-1] = '"';
    out->size = (size_t)(end - out->data);
}

/* To eight decimals, as costs are elsewhere. It is not negative. */
static void add_number(const char *before, double number, buffer *out) {
    enum { UNIT = 100000000 };
    uint64_t units = (uint64_t)llround(fmax(number, 0) * UNIT);
    buffer_add_text(out, before);
    char *end = put_number(buffer_reserve(out, 2 * sizeof "4294967295"), (uint32_t)(units / UNIT));
    if (units % UNIT) {
        char *point_at = end;
        end = put_number(end, UNIT + units % UNIT);
        *point_at = '.';
        while (end[-1] == '0')
            end--;
    }
    out->size = (size_t)(end - out->data);
}

static void begin_item(cell_list *list, buffer *out) {
    buffer_add_text(out, list->begun ? ",\n" : "\n");
    list->begun = true;
}

static void write_node(void *source, uint64_t index, buffer *out) {
    cell_list *list = source;
    cell at = (cell)index;
    if (list->grid->terrain[at] == BLOCKED) return;
    xy centre = maze_centre(list->grid, at);
    begin_item(list, out);
    add_id(list->grid, "{\"id\":", at, out);
    add_number(",\"x\":", centre.x, out);
    add_number(",\"y\":", centre.y, out);
    buffer_add_char(out, '}');
}

static void write_edges(void *source, uint64_t index, buffer *out) {
    cell_list *list = source;
    const maze *grid = list->grid;
    for (unsigned ways = maze_exits(grid, (cell)index); ways;) {
        direction way = take_direction(&ways);
        cell next = maze_neighbour(grid, (cell)index, way);
        begin_item(list, out);
        add_id(grid, "{\"source\":", (cell)index, out);
        add_id(grid, ",\"target\":", next, out);
        add_number(",\"weight\":", cost_to_double(maze_entry_cost(grid, next, way)), out);
        buffer_add_char(out, '}');
    }
}

static void release_list(void *source) {
    maze_release(((cell_list *)source)->grid);
    free(source);
}

static void add_cells(const maze *grid, void (*write)(void *, uint64_t, buffer *), answer *out) {
    cell_list list = {maze_retain((maze *)grid), false};
    answer_add_list(out, (item_list){grid->cell_count, write, xmemdup(&list, 1, sizeof list),
                                     release_list, maze_bytes(grid)});
}

static bool write_graph(const maze *grid, const export_options *options, const limits *allowed,
                        answer *out, problem *error) {
    (void)options, (void)allowed, (void)error;
    buffer_printf(&out->text, "{\"directed\":true,\"multigraph\":false,\"graph\":{\"shape\":\"%s\"",
                  grid->shape->name);
    add_id(grid, ",\"start\":", grid->start, &out->text);
    for (uint32_t i = 0; i < grid->goal_count; i++)
        add_id(grid, i ? "," : ",\"goals\":[", grid->goals[i], &out->text);
    buffer_add_text(&out->text, "]},\n\"nodes\":[");
    add_cells(grid, write_node, out);
    buffer_add_text(&out->text, "],\n\"edges\":[");
    add_cells(grid, write_edges, out);
    buffer_add_text(&out->text, "]}\n");
    return true;
}

const codec graph_codec = {
    .name = "graph",
    .title = "a graph for NetworkX",
    .media_type = "application/json",
    .extension = "graph.json",
    .drops = DROPS_ROOMS | DROPS_LOOT,
    .other_shapes = ANY_SHAPE,
    .stream = write_graph,
};
