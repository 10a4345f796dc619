/* Mazes in, and files out. */
#include "common/api/documents.h"
#include "common/formats/format.h"
#include "common/maze/statistics.h"
#include "common/trace/posthoc.h"
#include "server/http/routes.h"
#include "server/http/subject.h"
#include "server/runs.h"

#include <string.h>

static bool store_and_describe(exchange *call, const maze *grid, const spec *request,
                               bool with_stats) {
    char id[MAZE_ID_SIZE];
    if (!exchange_charge(call) || !runs_store_maze(call->server->database, grid, id, &call->error))
        return false;
    json_t *summary = document_maze_summary(grid, request, id);
    if (with_stats) json_object_set_new(summary, "stats", maze_statistics(grid));
    exchange_created(call, "mazes", id);
    return exchange_answer(call, summary);
}

bool post_maze(exchange *call) {
    spec request;
    bool with_stats = false;
    fields_bool(&call->query, "stats", &with_stats);
    bool read = subject_read_maze(call, &request, NULL) && fields_finish(&call->query);
    maze *grid = read ? subject_maze(call, &request) : NULL;
    bool stored = grid && store_and_describe(call, grid, &request, with_stats);
    maze_release(grid);
    spec_free(&request);
    return stored;
}

typedef struct {
    bool of_lane; /* a Posthoc trace, where the other formats are of the maze */
    uint32_t lane;
    export_options options;
} export_order;

static export_order read_order(fields *query) {
    const char *format = json_string_value(fields_get(query, "format"));
    export_order order = {.of_lane = format && strcmp(format, "posthoc") == 0};
    if (order.of_lane)
        fields_count(query, "lane", 0, MAX_LANES - 1, &order.lane);
    else
        export_options_read(query, &order.options);
    return order;
}

static void name_file(exchange *call, const char *extension) {
    char disposition[96];
    snprintf(disposition, sizeof disposition, "inline; filename=\"maze.%s\"", extension);
    exchange_add_header(call, "Content-Disposition", disposition);
}

/* Releases the maze, which may be NULL after a fault. */
static bool write_maze(exchange *call, maze *grid, const export_options *options) {
    if (!grid) return false;
    limits allowed = subject_limits(call);
    bool written =
        (grid->cell_count <= LIGHT_CELLS || exchange_needs_heavy(call)) &&
        (format_write(grid, options, &allowed, &call->out, &call->error) || subject_failed(call));
    maze_release(grid);
    if (!written) return false;
    call->media_type = options->media_type;
    name_file(call, options->extension);
    return true;
}

/* Releases the trace, which may be NULL after a fault. */
static bool write_lane(exchange *call, trace *steps, uint32_t lane) {
    if (!steps) return false;
    bool light = trace_event_count(steps, 0, steps->step_count) <= LIGHT_CELLS;
    bool written = (light || exchange_needs_heavy(call)) &&
                   posthoc_write(steps, lane, call->server->flags->max_buffered_bytes, &call->out,
                                 &call->error);
    trace_release(steps);
    if (written) name_file(call, "trace.json");
    return written;
}

bool get_maze(exchange *call) {
    export_options options;
    export_options_read(&call->query, &options);
    return fields_finish(&call->query) &&
           write_maze(call, subject_stored_maze(call, call->argument), &options);
}

bool export_spec(exchange *call) {
    spec request;
    export_order order = read_order(&call->query);
    /* Solvers are read for every format, so that any query of /solve can be exported. */
    bool written = subject_read(call, &request, NULL) && fields_finish(&call->query) &&
                   (order.of_lane ? write_lane(call, subject_trace(call, &request), order.lane)
                                  : write_maze(call, subject_maze(call, &request), &order.options));
    spec_free(&request);
    return written;
}

bool export_run(exchange *call) {
    export_order order = read_order(&call->query);
    trace *steps = fields_finish(&call->query) ? subject_named_trace(call) : NULL;
    if (!steps || order.of_lane) return write_lane(call, steps, order.lane);
    maze *grid = maze_retain(steps->maze);
    trace_release(steps);
    return write_maze(call, grid, &order.options);
}

bool get_tileset(exchange *call) {
    call->media_type = "image/png";
    format_write_tileset(&call->out);
    return true;
}
