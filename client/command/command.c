#include "client/command/command.h"

#include "client/command/files.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

exit_code refuse(invocation *call, const char *format, ...) {
    char detail[sizeof call->error.detail];
    va_list values;
    va_start(values, format);
    vsnprintf(detail, sizeof detail, format, values);
    va_end(values);
    problem_set(&call->error, PROBLEM_INVALID, "%s", detail);
    return EXIT_BAD_INPUT;
}

/* Keeps `maze` and `base`, which only a server can load, out of the list of valid options. */
static bool finish_without_store(fields *query) {
    size_t kept = 0;
    for (size_t i = 0; i < query->asked_count; i++) {
        const char *name = query->asked[i];
        bool needs_store = strcmp(name, "maze") == 0 || strcmp(name, "base") == 0;
        if (!needs_store || json_object_get(query->object, name)) query->asked[kept++] = name;
    }
    query->asked_count = kept;
    return fields_finish(query);
}

bool read_request(invocation *call, const char *path, bool with_solvers, spec *request) {
    *request = (spec){0};
    if (call->query.failed) return false;
    path = file_of_request(call->query.object, path);
    buffer body = {0};
    bool valid = !path || file_read(path, &body, &call->error);
    if (valid && path && !body.size)
        valid = problem_set(&call->error, PROBLEM_MALFORMED, "%s is empty", file_label(path));
    valid = valid &&
            (with_solvers ? spec_read : spec_read_maze)(request, &call->query, body.data, body.size,
                                                        &call->allowed, NULL) &&
            finish_without_store(&call->query);
    buffer_free(&body);
    if (valid && spec_needs_maze(request))
        return problem_set(&call->error, PROBLEM_INVALID,
                           "maze %s is stored on a server: download /api/v1/mazes/%s, and give "
                           "that file",
                           request->maze_id, request->maze_id);
    return valid;
}

maze *build_maze(invocation *call, const spec *request) {
    uint64_t budget = call->allowed.work;
    return spec_build_maze(request, &budget, NULL, &call->error);
}
