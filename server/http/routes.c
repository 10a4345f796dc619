#include "server/http/routes.h"

#include "common/base/memory.h"
#include "server/http/access.h"

#include <string.h>

#define API "/api/v1"

static bool finish_query(exchange *call) {
    return fields_finish(&call->query);
}

/* The stored maze that the spec names, if any: from the cache, or else from the store. */
#define STORED_MAZE                                                                                \
    ACT_IF(lacks_maze, find_cached_maze), READ_IF(lacks_maze, load_maze_if_small),                 \
        LOAD_IF(lacks_maze, load_maze), ACT_IF(makes_blocks, check_size)
#define BUILD_TRACE_IF(when) COMPUTE_TAKING(trace_footprint, when, build_trace)
#define EXPORT COMPUTE_TAKING(image_footprint, NULL, write_export)
#define MAZE STORED_MAZE, COMPUTE(build_maze)
#define TRACE STORED_MAZE, BUILD_TRACE_IF(lacks_trace)
/* The run that the path names, and its trace. */
#define RUN READ(load_run), COMPUTE_IF(lacks_trace, read_run_spec), TRACE

/* The run that the path names, for its host alone. */
#define HOSTED_RUN ACT(finish_query), READ(load_run), ACT(check_host)

static const stage solving[] = {COMPUTE(read_search), STORED_MAZE, COMPUTE(solve), {0}};

/* Solvers are read for every format, so that any query of /solve can be exported. */
static const stage exporting[] = {ACT(read_any_format),
                                  COMPUTE(read_spec),
                                  STORED_MAZE,
                                  COMPUTE_IF(exports_maze, build_maze),
                                  BUILD_TRACE_IF(exports_lane),
                                  EXPORT,
                                  {0}};

static const stage drawing_tiles[] = {ACT(name_tileset), COMPUTE(draw_tileset), {0}};

const route routes[] = {
    {"GET", API "/solve", ROUTE_IN_PLACE, solving},
    {"POST", API "/solve", ROUTE_IN_PLACE, solving},
    {"GET", API "/compare", 0, STAGES(HEAVY(compare))},
    {"GET", API "/book", 0,
     STAGES(HEAVY(read_book), STORED_MAZE, HEAVY_TAKING(book_footprint, write_book))},
    {"POST", API "/check", 0, STAGES(COMPUTE(read_check), MAZE, COMPUTE(judge_log))},
    {"POST", API "/mazes", ROUTE_WRITES | ROUTE_NEEDS_KEY,
     STAGES(COMPUTE(read_new_maze), MAZE, ACT(charge_for_storing), COMPUTE(describe_new_maze),
            WRITE(store_new_maze))},
    {"GET", API "/mazes/{id}", 0,
     STAGES(ACT(read_maze_format), ACT(finish_query), ACT(name_maze), MAZE, EXPORT)},
    {"GET", API "/export", 0, exporting},
    {"POST", API "/export", 0, exporting},
    {"POST", API "/runs", ROUTE_WRITES | ROUTE_NEEDS_KEY | ROUTE_BARE_POST,
     STAGES(COMPUTE(read_new_run), ACT(charge_for_storing), TRACE, COMPUTE(prepare_content),
            WRITE(store_new_run))},
    {"GET", API "/runs/{id}", 0, STAGES(ACT(finish_query), RUN, COMPUTE(describe_run))},
    {"PATCH", API "/runs/{id}", ROUTE_WRITES | ROUTE_HOST,
     STAGES(HOSTED_RUN, COMPUTE(read_command), COMPUTE_IF(needs_old_trace, read_run_spec),
            STORED_MAZE, BUILD_TRACE_IF(needs_old_trace), ACT(check_expected_trace),
            COMPUTE_IF(swaps, read_commanded_spec), TRACE, COMPUTE_IF(swaps, prepare_content),
            ACT_IF(brings_maze, charge_for_storing), WRITE(obey_command))},
    {"DELETE", API "/runs/{id}", ROUTE_WRITES | ROUTE_HOST, STAGES(HOSTED_RUN, WRITE(delete_run))},
    {"GET", API "/runs/{id}/spec", 0, STAGES(ACT(finish_query), READ(load_run), ACT(send_spec))},
    {"GET", API "/runs/{id}/steps", 0, STAGES(ACT(read_step_range), RUN, ACT(send_steps))},
    {"GET", API "/runs/{id}/export", 0,
     STAGES(ACT(read_any_format), ACT(finish_query), RUN, EXPORT)},
    {"POST", API "/runs/{id}/rounds", ROUTE_WRITES | ROUTE_HOST,
     STAGES(HOSTED_RUN, READ(load_latest_round), COMPUTE(read_question),
            COMPUTE_IF(lacks_trace, read_run_spec), TRACE, ACT(pause_for_round),
            COMPUTE(pose_question), WRITE(store_new_round))},
    {"GET", API "/runs/{id}/rounds/{n}", 0,
     STAGES(ACT(read_round_format), READ(load_run), READ(load_round), COMPUTE(describe_round))},
    {"PATCH", API "/runs/{id}/rounds/{n}", ROUTE_WRITES | ROUTE_HOST,
     STAGES(HOSTED_RUN, READ(load_round), COMPUTE(read_closing), WRITE(close_round),
            COMPUTE(describe_round))},
    {"GET", API "/runs/{id}/talk", ROUTE_HOST, STAGES(HOSTED_RUN, READ(load_talk))},
    {"PUT", API "/runs/{id}/talk", ROUTE_WRITES | ROUTE_HOST,
     STAGES(HOSTED_RUN, COMPUTE(read_talk), WRITE(store_talk))},
    {"GET", API "/runs/{id}/stream", 0,
     STAGES(ACT(read_stream_options), ACT(finish_query), ACT(access_check_origin),
            READ(find_streamed_run), ACT(accept_upgrade))},
    {"GET", API "/stream", 0,
     STAGES(ACT(access_check_origin), ACT(read_stream_options), ACT(read_own_clock),
            COMPUTE(read_spec), TRACE, ACT(lend_trace), ACT(accept_upgrade))},
    {"GET", API "/algorithms", 0, STAGES(ACT(get_algorithms))},
    {"GET", API "/server", 0, STAGES(ACT(finish_query), ACT(get_server))},
    {"GET", API "/qr", 0, STAGES(COMPUTE(draw_qr))},
    {"GET", API "/mazecast-tiles.png", ROUTE_ANY_QUERY, drawing_tiles},
    {"GET", API "/mazecast-tiles-{style}", ROUTE_ANY_QUERY, drawing_tiles},
    {"GET", API "/openapi.json", ROUTE_ANY_QUERY, STAGES(COMPUTE(write_openapi))},
    {"GET", "/", ROUTE_ANY_QUERY, STAGES(ACT(get_page))},
    {"GET", "/r/{id}", ROUTE_ANY_QUERY, STAGES(ACT(get_page))},
    {"GET", "/r/{id}/", ROUTE_ANY_QUERY, STAGES(ACT(get_page))},
    {"GET", "/static/{path}", ROUTE_ANY_QUERY, STAGES(ACT(get_static))},
    {"GET", "/healthz", ROUTE_PROBE | ROUTE_ANY_QUERY, STAGES(ACT(get_health))},
    {"GET", "/readyz", ROUTE_PROBE | ROUTE_ANY_QUERY,
     STAGES(ACT(check_serving), READ(ping_store), ACT(get_health))},
    {"GET", "/metrics", ROUTE_PROBE | ROUTE_ANY_QUERY, STAGES(ACT(get_metrics))},
};

const size_t route_count = COUNT_OF(routes);

static bool matches(const char *pattern, exchange *call) {
    const char *path = call->target.path;
    for (char *argument = call->argument;; argument = call->second_argument) {
        size_t fixed = strcspn(pattern, "{");
        if (strncmp(pattern, path, fixed) != 0) return false;
        pattern += fixed;
        path += fixed;
        if (!*pattern) return !*path;
        size_t length = strcmp(pattern, "{path}") == 0 ? strlen(path) : strcspn(path, "/");
        if (!length || length >= PATH_ARGUMENT_SIZE) return false;
        memcpy(argument, path, length);
        argument[length] = '\0';
        pattern = strchr(pattern, '}') + 1;
        path += length;
    }
}

/* Lists the methods at the exchange's path whose routes have none of the `unwanted` traits. */
static buffer list_methods(exchange *call, unsigned unwanted) {
    buffer list = {0};
    for (size_t i = 0; i < route_count; i++) {
        if (routes[i].traits & unwanted || !matches(routes[i].pattern, call)) continue;
        buffer_printf(&list, "%s, ",
                      strcmp(routes[i].method, "GET") == 0 ? "GET, HEAD" : routes[i].method);
    }
    buffer_add_text(&list, "OPTIONS");
    return list;
}

static void add_methods_header(exchange *call, const char *name, unsigned unwanted) {
    buffer list = list_methods(call, unwanted);
    exchange_add_header(call, name, buffer_text(&list));
    buffer_free(&list);
}

static bool describe_methods(exchange *call) {
    call->status = MHD_HTTP_NO_CONTENT;
    add_methods_header(call, "Allow", 0);
    add_methods_header(call, "Access-Control-Allow-Methods", ROUTE_WRITES);
    exchange_add_header(call, "Access-Control-Allow-Headers", "Content-Type");
    exchange_add_header(call, "Access-Control-Max-Age", "86400");
    return true;
}

static const route preflight = {"OPTIONS", "*", ROUTE_ANY_QUERY, STAGES(ACT(describe_methods))};

size_t route_number(const route *found) {
    return found && found != &preflight ? (size_t)(found - routes) : route_count;
}

bool route_find(exchange *call, const char *method) {
    const char *wanted = call->is_head ? "GET" : method;
    const route *at_path = NULL;
    for (size_t i = 0; i < route_count && !call->route; i++) {
        if (!matches(routes[i].pattern, call)) continue;
        at_path = &routes[i];
        if (strcmp(at_path->method, wanted) == 0) call->route = at_path;
    }
    if (at_path && strcmp(method, "OPTIONS") == 0) call->route = &preflight;
    if (call->route) return true;
    if (!at_path)
        return problem_set(&call->error, PROBLEM_NOT_FOUND,
                           "there is nothing at \"%.60s\"; " API "/openapi.json lists the routes",
                           call->target.path);
    buffer allowed = list_methods(call, 0);
    exchange_add_header(call, "Allow", buffer_text(&allowed));
    problem_set(&call->error, PROBLEM_METHOD, "%s does not take %.20s, but it takes %s",
                at_path->pattern, method, buffer_text(&allowed));
    buffer_free(&allowed);
    return false;
}
