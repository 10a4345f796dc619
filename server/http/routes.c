#include "server/http/routes.h"

#include "common/base/memory.h"
#include "common/formats/format.h"

#include <string.h>

#define API "/api/v1"

const route routes[] = {
    {"GET", API "/solve", solve, ON_CONNECTION, 0},
    {"POST", API "/solve", solve, ON_CONNECTION, 0},
    {"GET", API "/compare", get_comparison, ON_HEAVY, 0},
    {"POST", API "/check", post_check, ON_QUICK, 0},
    {"POST", API "/mazes", post_maze, ON_WRITE, ROUTE_WRITES | ROUTE_NEEDS_KEY},
    {"GET", API "/mazes/{id}", get_maze, ON_QUICK, 0},
    {"GET", API "/export", export_spec, ON_QUICK, 0},
    {"POST", API "/export", export_spec, ON_QUICK, 0},
    {"POST", API "/runs", post_run, ON_WRITE, ROUTE_WRITES | ROUTE_NEEDS_KEY | ROUTE_BARE_POST},
    {"GET", API "/runs/{id}", get_run, ON_QUICK, 0},
    {"PATCH", API "/runs/{id}", patch_run, ON_COMMAND, ROUTE_WRITES | ROUTE_HOST},
    {"GET", API "/runs/{id}/steps", get_steps, ON_QUICK, 0},
    {"GET", API "/runs/{id}/export", export_run, ON_QUICK, 0},
    {"GET", API "/runs/{id}/stream", get_run_stream, ON_QUICK, 0},
    {"GET", API "/stream", get_own_stream, ON_QUICK, 0},
    {"GET", API "/algorithms", get_algorithms, ON_CONNECTION, 0},
    {"GET", API "/server", get_server, ON_CONNECTION, 0},
    {"GET", API "/qr", get_qr, ON_QUICK, 0},
    {"GET", API "/" TILESET_FILE_NAME, get_tileset, ON_QUICK, ROUTE_ANY_QUERY},
    {"GET", API "/openapi.json", get_openapi, ON_CONNECTION, ROUTE_ANY_QUERY},
    {"GET", "/", get_page, ON_CONNECTION, ROUTE_ANY_QUERY},
    {"GET", "/r/{id}", get_run_page, ON_CONNECTION, ROUTE_ANY_QUERY},
    {"GET", "/static/{path}", get_static, ON_CONNECTION, ROUTE_ANY_QUERY},
    {"GET", "/healthz", get_health, ON_CONNECTION, ROUTE_PROBE | ROUTE_ANY_QUERY},
    {"GET", "/readyz", get_readiness, ON_PROBE, ROUTE_PROBE | ROUTE_ANY_QUERY},
    {"GET", "/metrics", get_metrics, ON_CONNECTION, ROUTE_PROBE | ROUTE_ANY_QUERY},
};

const size_t route_count = COUNT_OF(routes);

static bool matches(const char *pattern, const char *path, char argument[PATH_ARGUMENT_SIZE]) {
    size_t fixed = strcspn(pattern, "{");
    if (strncmp(pattern, path, fixed) != 0) return false;
    pattern += fixed;
    path += fixed;
    if (!*pattern) return !*path;
    size_t length = strcmp(pattern, "{path}") == 0 ? strlen(path) : strcspn(path, "/");
    if (!length || length >= PATH_ARGUMENT_SIZE ||
        strcmp(strchr(pattern, '}') + 1, path + length) != 0)
        return false;
    memcpy(argument, path, length);
    argument[length] = '\0';
    return true;
}

/* Lists the methods at the exchange's path whose routes have none of the `unwanted` traits. */
static buffer list_methods(exchange *call, unsigned unwanted) {
    buffer list = {0};
    for (size_t i = 0; i < route_count; i++) {
        if (routes[i].traits & unwanted || !matches(routes[i].pattern, call->path, call->argument))
            continue;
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

static const route preflight = {"OPTIONS", "*", describe_methods, ON_CONNECTION, ROUTE_ANY_QUERY};

size_t route_number(const route *found) {
    return found && found != &preflight ? (size_t)(found - routes) : route_count;
}

bool route_find(exchange *call, const char *method) {
    const char *wanted = call->is_head ? "GET" : method;
    const route *at_path = NULL;
    for (size_t i = 0; i < route_count && !call->route; i++) {
        if (!matches(routes[i].pattern, call->path, call->argument)) continue;
        at_path = &routes[i];
        if (strcmp(at_path->method, wanted) == 0) call->route = at_path;
    }
    if (at_path && strcmp(method, "OPTIONS") == 0) call->route = &preflight;
    if (call->route) return true;
    if (!at_path)
        return problem_set(&call->error, PROBLEM_NOT_FOUND,
                           "there is nothing at \"%.60s\"; " API "/openapi.json lists the routes",
                           call->path);
    buffer allowed = list_methods(call, 0);
    exchange_add_header(call, "Allow", buffer_text(&allowed));
    problem_set(&call->error, PROBLEM_METHOD, "%s does not take %.20s, but it takes %s",
                at_path->pattern, method, buffer_text(&allowed));
    buffer_free(&allowed);
    return false;
}
