#include "common/trace/posthoc.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* The views tell Posthoc to draw each event as a square, in our viewer's colours. */
static const char opening[] =
    "{\"version\":\"1.4.0\",\n"
    "\"views\":{\"main\":[{\"$\":\"rect\",\"x\":\"${{ $.x }}\",\"y\":\"${{ $.y }}\",\"width\":1,"
    "\"height\":1,\"fill\":\"${{ ({source: '#f59e0b', destination: '#9333ea', generating: "
    "'#22c55e', path: '#2563eb'})[$.type] || '#ef4444' }}\"}]},\n"
    "\"pivot\":{\"x\":\"${{ $.x + 0.5 }}\",\"y\":\"${{ $.y + 0.5 }}\",\"scale\":1},\n"
    "\"events\":[";

typedef struct {
    trace *steps;
    const trace_lane *lane;
    const maze *grid;
    buffer *out;
    cell open;     /* being expanded */
    event *latest; /* per cell: an event leaves out what has not changed */
    bool ranks_by_h;
    const char *separator;
} writer;

static void add_amount(buffer *out, const char *name, uint64_t hundredths) {
    buffer_printf(out, ",\"%s\":%.12g", name, (double)hundredths / 100);
}

/* Ids start at 1, since Posthoc takes a parent of 0 for none. */
static void write_event(writer *to, const char *type, event happened) {
    buffer_printf(to->out, "%s{\"type\":\"%s\",\"id\":%u,\"x\":%u,\"y\":%u", to->separator, type,
                  happened.at + 1U, maze_x(to->grid, happened.at), maze_y(to->grid, happened.at));
    to->separator = ",\n";
    if (happened.value != NO_CELL) buffer_printf(to->out, ",\"pId\":%u", happened.value + 1U);
    uint64_t h = happened.h == NO_AMOUNT ? 0 : happened.h;
    if (happened.g != NO_AMOUNT) add_amount(to->out, "g", happened.g);
    if (happened.h != NO_AMOUNT) add_amount(to->out, "h", h);
    if (happened.g != NO_AMOUNT) add_amount(to->out, "f", to->ranks_by_h ? h : happened.g + h);
    buffer_add_char(to->out, '}');
}

static event completed(writer *to, event happened) {
    event *latest = &to->latest[happened.at];
    if (latest->op == OP_REACH || latest->op == OP_EXPAND) {
        if (happened.value == NO_CELL) happened.value = latest->value;
        if (happened.g == NO_AMOUNT) happened.g = latest->g;
        if (happened.h == NO_AMOUNT) happened.h = latest->h;
    }
    return *latest = happened;
}

static void write_search_event(writer *to, event happened) {
    if (to->open != NO_CELL && (happened.op == OP_EXPAND || happened.op == OP_DONE))
        write_event(to, "closing", to->latest[to->open]);
    if (happened.op == OP_REACH) write_event(to, "generating", completed(to, happened));
    if (happened.op != OP_EXPAND) return;
    write_event(to, "expanding", completed(to, happened));
    to->open = happened.at;
}

/* The items are the goals, then the lane's events, then its path. */
static void write_item(void *source, uint64_t index, buffer *out) {
    writer *to = source;
    const cell *path = to->lane->result.path;
    uint64_t first_event = to->grid->goal_count;
    uint64_t first_of_path = first_event + to->lane->steps.event_count, i = index - first_of_path;
    to->out = out;
    if (index < first_event)
        write_event(to, "destination", event_of(OP_REACH, to->grid->goals[index], NO_CELL));
    else if (index < first_of_path)
        write_search_event(to, to->lane->steps.events[index - first_event]);
    else
        write_event(to, "path", event_of(OP_PATH, path[i], i ? path[i - 1] : NO_CELL));
}

static void free_writer(void *source) {
    writer *to = source;
    trace_release(to->steps);
    free(to->latest);
    free(to);
}

static bool is_greedy(const trace *steps, uint32_t lane) {
    json_t *description = json_loads(steps->description, 0, NULL);
    json_t *about = json_array_get(json_object_get(description, "lanes"), lane);
    const char *name = json_string_value(json_object_get(about, "solver"));
    bool greedy = name && strcmp(name, "greedy") == 0;
    json_decref(description);
    return greedy;
}

bool posthoc_answer(trace *steps, uint32_t lane, answer *out, problem *error) {
    if (lane >= steps->lane_count)
        return problem_set(error, PROBLEM_INVALID, "lane must be below %u, the number of solvers",
                           steps->lane_count);
    const maze *grid = steps->maze;
    writer *to = xmalloc(1, sizeof *to);
    *to = (writer){.steps = trace_retain(steps),
                   .lane = &steps->lanes[lane],
                   .grid = grid,
                   .out = &out->text,
                   .open = NO_CELL,
                   .latest = xcalloc(grid->cell_count, sizeof(event)),
                   .ranks_by_h = is_greedy(steps, lane),
                   .separator = "\n"};
    buffer_add_text(&out->text, opening);
    write_event(to, "source", event_of(OP_REACH, grid->start, NO_CELL));
    uint64_t count =
        (uint64_t)grid->goal_count + to->lane->steps.event_count + to->lane->result.path_length;
    answer_add_list(
        out, (item_list){count, write_item, to, free_writer, grid->cell_count * sizeof(event)});
    buffer_add_text(&out->text, "\n]}\n");
    return true;
}
