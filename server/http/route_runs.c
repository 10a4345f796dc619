/* Making, reading and commanding runs. */
#include "common/api/documents.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/http/access.h"
#include "server/http/routes.h"
#include "server/http/subject.h"
#include "server/runs.h"

#include <stdlib.h>
#include <string.h>

/* Every conflict means that another command got through, so few tries are ever needed. */
enum { MAX_ATTEMPTS = 100 };

static void add_results(json_t *lanes, const trace *steps, bool with_paths, buffer *out) {
    buffer_add_text(out, ",\"results\":[");
    for (uint32_t i = 0; i < steps->lane_count; i++) {
        if (i) buffer_add_char(out, ',');
        buffer_open_json(out, json_incref(json_array_get(lanes, i)));
        if (with_paths) document_add_path(steps->maze, &steps->lanes[i].result, out);
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, ']');
}

/* `token` may be NULL. */
static bool describe(exchange *call, const run_record *run, const trace *steps, const char *token,
                     bool with_paths) {
    json_t *document =
        json_pack("{ss so ss* so}", "id", run->id, "url",
                  json_sprintf("%s/r/%s", call->server->public_url, run->id), "host_token", token,
                  "playback", playback_to_json(&run->clock, steps->step_count, monotonic_us()));
    json_t *description = json_loads(steps->description, 0, NULL);
    json_object_update(document, description);
    json_object_del(document, "lanes");
    buffer_open_json(&call->out, document);
    add_results(json_object_get(description, "lanes"), steps, with_paths, &call->out);
    buffer_add_char(&call->out, '}');
    json_decref(description);
    return true;
}

/* Reads the member `playback` over what `change` holds, and finishes `from`. */
static bool finish_with_playback(fields *from, playback_change *change) {
    json_t *given = fields_get(from, "playback");
    if (!fields_finish(from)) return false;
    if (!given) return true;
    fields members = fields_of(given, "playback field", from->error);
    playback_change_read(&members, change);
    return fields_finish(&members);
}

static bool changes_clock(const playback_change *change) {
    return change->has_position || change->has_speed || change->has_paused;
}

/* Leaves `content` alone if it fails. */
static bool make_content(exchange *call, spec *request, run_content *content) {
    trace *steps = subject_trace(call, request);
    if (steps) *content = run_content_of(request, steps, call->server->flags->limits.trace_events);
    return steps != NULL;
}

static bool create(exchange *call, spec *request, const playback_change *change) {
    run_content content;
    if (!exchange_charge(call) || !make_content(call, request, &content)) return false;
    run_record run = {0};
    char token[HOST_TOKEN_SIZE];
    runs_set_content(&run, &content);
    playback_apply(&run.clock, change, content.steps->step_count, run.clock.anchor_us);
    bool created = runs_create(call->server->database, &run, token, &call->error);
    if (created) {
        exchange_created(call, "runs", run.id);
        describe(call, &run, content.steps, token, true);
    }
    run_record_free(&run);
    run_content_free(&content);
    return created;
}

bool post_run(exchange *call) {
    spec request;
    json_t *members = NULL;
    playback_change change;
    playback_change_read(&call->query, &change);
    bool created = subject_read(call, &request, &members) && fields_finish(&call->query);
    if (created && changes_clock(&change) && json_object_get(members, "playback"))
        created = fields_fail(&call->query, "give playback in the query or in the body, not both");
    if (created) {
        fields from = fields_of(members, "field", &call->error);
        fields_get(&from, "maze"); /* read already, but valid here */
        fields_get(&from, "solvers");
        created = finish_with_playback(&from, &change) && create(call, &request, &change);
    }
    json_decref(members);
    spec_free(&request);
    return created;
}

bool get_run(exchange *call) {
    run_record run;
    if (!fields_finish(&call->query) ||
        !runs_load(call->server->database, call->argument, &run, &call->error))
        return false;
    trace *steps = subject_run_trace(call, &run);
    bool described = steps && describe(call, &run, steps, NULL, true);
    trace_release(steps);
    run_record_free(&run);
    return described;
}

typedef struct {
    json_t *body;
    json_t *maze, *solvers; /* in the body, or NULL */
    playback_change change;
    run_content content; /* what a swap brings */
    char *replaced;      /* the spec that `content` was made from, or NULL */
} command;

static bool read_command(exchange *call, command *order) {
    if (!subject_may_parse(call)) return false;
    if (!text_opens_json_object(call->body.data, call->body.size))
        return problem_set(&call->error, PROBLEM_MALFORMED,
                           "the body must be a JSON object with any of maze, solvers and playback");
    order->body = text_parse_json(call->body.data, call->body.size, &call->server->flags->limits,
                                  &call->error);
    if (!order->body) return false;
    fields from = fields_of(order->body, "field", &call->error);
    order->maze = fields_get(&from, "maze");
    order->solvers = fields_get(&from, "solvers");
    return finish_with_playback(&from, &order->change);
}

/* The run's spec with what the command replaces. */
static bool read_swap(exchange *call, const run_record *run, const command *order, spec *request) {
    json_t *envelope = json_loads(run->spec, 0, NULL);
    if (order->maze) json_object_set(envelope, "maze", order->maze);
    if (order->solvers) json_object_set(envelope, "solvers", order->solvers);
    limits allowed = subject_limits(call);
    bool read = spec_from_json(request, envelope, &allowed, &call->error) || subject_failed(call);
    json_decref(envelope);
    return read;
}

/* Kept between attempts, since a swap that started over would lose to every playback command. */
static bool prepare_swap(exchange *call, const run_record *run, command *order) {
    if (order->replaced && strcmp(order->replaced, run->spec) == 0) return true;
    free(order->replaced);
    order->replaced = xstrdup(run->spec);
    run_content_free(&order->content);
    spec request = {0};
    bool made =
        read_swap(call, run, order, &request) && make_content(call, &request, &order->content);
    spec_free(&request);
    /* A swap that brings a whole maze stores it, which is not free for anyone. */
    return made && (!order->content.new_maze.size || exchange_charge(call));
}

/* Puts the new spec in the record, and returns its trace. */
static trace *swap(exchange *call, run_record *run, command *order) {
    if (!prepare_swap(call, run, order)) return NULL;
    runs_set_content(run, &order->content);
    return trace_retain(order->content.steps);
}

/* Keeps viewers from running past a pause while it is being stored. */
static void announce_command(http_server *server, const char *run_id) {
    pthread_mutex_lock(&server->streams_lock);
    if (server->streams) stream_expect_command(server->streams, run_id);
    pthread_mutex_unlock(&server->streams_lock);
}

static bool obey(exchange *call, run_record *run, command *order) {
    bool swaps = order->maze || order->solvers;
    trace *steps = swaps ? swap(call, run, order) : subject_run_trace(call, run);
    if (!steps) return false;
    bool obeyed = true;
    if (swaps || changes_clock(&order->change)) {
        if (!swaps) announce_command(call->server, run->id);
        playback_apply(&run->clock, &order->change, steps->step_count,
                       swaps ? run->clock.anchor_us : monotonic_us());
        obeyed = store_update_run(call->server->database, run, &call->error);
    }
    /* Paths can be megabytes, and a host who scrubs sends many commands a second. */
    if (obeyed) describe(call, run, steps, NULL, swaps);
    trace_release(steps);
    return obeyed;
}

bool patch_run(exchange *call) {
    if (!fields_finish(&call->query)) return false;
    command order = {0};
    bool obeyed = false, conflicted = true;
    for (int attempt = 0; conflicted && attempt < MAX_ATTEMPTS; attempt++) {
        run_record run;
        call->error.kind = PROBLEM_NONE;
        obeyed = runs_load(call->server->database, call->argument, &run, &call->error) &&
                 access_check_host(call, &run) && (order.body || read_command(call, &order)) &&
                 obey(call, &run, &order);
        conflicted = call->error.kind == PROBLEM_CONFLICT;
        run_record_free(&run);
    }
    json_decref(order.body);
    run_content_free(&order.content);
    free(order.replaced);
    if (conflicted)
        problem_set(&call->error, PROBLEM_UNAVAILABLE,
                    "other commands keep changing this run; try again");
    return obeyed;
}
