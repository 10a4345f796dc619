#include "client/command/files.h"
#include "client/command/remote.h"

static bool read_body(invocation *call, const char *path, buffer *body) {
    if (!path) return true;
    return file_read(path, body, &call->error) &&
           (body->size ||
            problem_set(&call->error, PROBLEM_MALFORMED, "%s is empty", file_label(path)));
}

/* The server judges the options, so that they are exactly those of its own release. */
static exit_code share(invocation *call) {
    const char *path = file_of_request(call->query.object, call->operands[0]);
    json_t *forwarded = json_copy(call->query.object);
    json_object_del(forwarded, "json");
    remote host = {0};
    buffer body = {0};
    exit_code code = EXIT_BAD_INPUT;
    json_t *run = NULL;
    if (remote_read(call, forwarded, &host) && read_body(call, path, &body))
        code = remote_start_run(&host, forwarded, &body, &run, &call->error);
    if (run && call->json) print_json(json_incref(run));
    if (run && !call->json) remote_print_links(&host, run);
    json_decref(run);
    remote_free(&host);
    buffer_free(&body);
    json_decref(forwarded);
    return code;
}

const command share_command = {
    .name = "share",
    .operands = "[FILE]",
    .summary = "Start a run on a server, and print its links",
    .help = "Anyone with the watch link can watch. Whoever has the host link controls the run.\n\n"
            "Options:\n" REMOTE_HELP
            "  --paused, --speed N, --position N|end       how the run starts\n"
            "  --json                  the answer of POST /api/v1/runs\n",
    .tables = {&solving_options, &reading_options, &legend_options, &block_options, &end_options,
               &recipe_options},
    .examples = "  mazecast share maze.txt --solvers dfs,bfs,astar --paused\n"
                "  mazecast share --generator kruskal --server https://example.org/mazes\n",
    .run = share,
    .max_operands = 1,
    .uses_server = true,
};
