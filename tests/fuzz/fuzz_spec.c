/* A request: the first line is its query, and the rest its body. */
#include "common/api/documents.h"
#include "common/base/memory.h"
#include "common/trace/trace.h"
#include "tests/fuzz/reader.h"

static json_t *query_of(const uint8_t *data, size_t size) {
    buffer text = {0};
    buffer_add(&text, data, size);
    buffer_text(&text);
    json_t *query = json_object();
    problem ignored;
    for (char *rest = text.data, *value; (value = strsep(&rest, "&"));) {
        const char *name = strsep(&value, "=");
        if (*name) fields_add_text(query, name, value, &ignored);
    }
    buffer_free(&text);
    return query;
}

static void run(const spec *request) {
    problem error;
    uint64_t budget = tight.work;
    maze *grid = spec_build_maze(request, &budget, NULL, &error);
    if (grid) require_json_round_trip(grid);
    maze_release(grid);

    buffer answer = {0};
    if (document_solve(request, true, &tight, NULL, &answer, &error)) {
        json_t *parsed = json_loadb(answer.data, answer.size, 0, NULL);
        if (!parsed) abort();
        json_decref(parsed);
    }
    buffer_free(&answer);

    trace *steps = trace_build(request, &tight, &error);
    if (steps) free(trace_state_at(steps, steps->step_count));
    trace_release(steps);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *newline = size ? memchr(data, '\n', size) : NULL;
    size_t query_size = newline ? (size_t)(newline - data) : size;
    size_t body_at = LESSER(query_size + 1, size);
    json_t *parameters = query_of(data, query_size);
    problem error;
    fields query = fields_of(parameters, "parameter", &error);
    spec request = {0};
    if (spec_read(&request, &query, data + body_at, size - body_at, &tight, NULL) &&
        fields_finish(&query) && !spec_needs_maze(&request))
        run(&request);
    spec_free(&request);
    json_decref(parameters);
    return 0;
}
