/* Making, reading and commanding runs. */
#include "common/api/documents.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/hall/talk.h"
#include "server/http/access.h"
#include "server/http/routes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Every conflict means that another command got through, so few tries are ever needed. */
enum { MAX_ATTEMPTS = 100 };

static void add_results(json_t *lanes, const trace *steps, bool with_paths, answer *out) {
    buffer_add_text(&out->text, ",\"results\":[");
    for (uint32_t i = 0; i < steps->lane_count; i++) {
        json_t *lane = json_incref(json_array_get(lanes, i));
        if (i) buffer_add_char(&out->text, ',');
        if (with_paths)
            answer_add_result(out, lane, steps->maze, &steps->lanes[i].result);
        else
            buffer_add_json(&out->text, lane);
    }
    buffer_add_char(&out->text, ']');
}

/* `token` may be NULL. */
static bool describe(subject *about, const char *token, bool with_paths) {
    const run_record *run = &about->run;
    const trace *steps = about->steps;
    json_t *document =
        json_pack("{ss so ss* so}", "id", run->id, "url",
                  json_sprintf("%s/r/%s", about->public_url, run->id), "host_token", token,
                  "playback", playback_to_json(&run->clock, steps->step_count, monotonic_us()));
    if (*run->caption) json_object_set_new(document, "caption", json_string(run->caption));
    if (run->slide) json_object_set_new(document, "slide", json_integer(run->slide));
    json_t *description = json_loads(steps->description, 0, NULL);
    json_object_update(document, description);
    json_object_del(document, "lanes");
    buffer_open_json(&about->out->text, document);
    add_results(json_object_get(description, "lanes"), steps, with_paths, about->out);
    buffer_add_char(&about->out->text, '}');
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

static void read_caption(fields *from, subject *about) {
    const char *caption = NULL;
    caption_read(from, "caption", &caption);
    free(about->caption);
    about->caption = caption ? xstrdup(caption) : NULL;
    about->has_slide = fields_count(from, "slide", 0, MAX_SLIDES, &about->slide);
}

/* Whether the request has either. */
static bool set_caption(run_record *run, const subject *about) {
    if (about->caption) snprintf(run->caption, sizeof run->caption, "%s", about->caption);
    if (about->has_slide) run->slide = about->slide;
    return about->caption || about->has_slide;
}

static bool changes_clock(const playback_change *change) {
    return change->has_position || change->has_speed || change->has_paused;
}

bool load_run(exchange *call, store *database) {
    subject *about = &call->about;
    if (!runs_load(database, call->argument, &about->run, &call->error)) return false;
    about->steps = cache_find_run_trace(about->cache, &about->run);
    return true;
}

bool describe_run(subject *about, const limits *allowed) {
    return subject_may_work(about, allowed, run_answer_bytes(about->steps) <= LIGHT_WORK) &&
           describe(about, NULL, true);
}

bool read_new_run(subject *about, const limits *allowed) {
    playback_change_read(about->query, &about->change);
    if (!subject_read(about, allowed, true)) return false;
    if (changes_clock(&about->change) && json_object_get(about->members, "playback"))
        return fields_fail(about->query, "give playback in the query or in the body, not both");
    fields from = fields_of(about->members, "field", about->error);
    fields_get(&from, "maze"); /* read already, but valid here */
    fields_get(&from, "solvers");
    read_caption(&from, about);
    if (!finish_with_playback(&from, &about->change)) return false;
    subject_drop_members(about);
    return true;
}

bool prepare_content(subject *about, const limits *allowed) {
    about->content =
        run_content_of(&about->request, trace_retain(about->steps), allowed->trace_events);
    spec_free(&about->request);
    return true;
}

bool store_new_run(exchange *call, store *database) {
    subject *about = &call->about;
    run_record *run = &about->run;
    char token[HOST_TOKEN_SIZE];
    runs_set_content(run, &about->content);
    set_caption(run, about);
    playback_apply(&run->clock, &about->change, about->steps->step_count, run->clock.anchor_us);
    if (!runs_create(database, run, token, &call->error)) return false;
    exchange_created(call, "runs", run->id);
    return describe(about, token, true);
}

bool check_host(exchange *call) {
    return access_check_host(call, &call->about.run);
}

static json_t *member(const subject *about, const char *name) {
    json_t *value = json_object_get(about->members, name);
    return json_is_null(value) ? NULL : value;
}

bool swaps(const subject *about) {
    return about->swaps;
}

bool brings_maze(const subject *about) {
    return about->content.new_maze.size > 0;
}

bool read_command(subject *about, const limits *allowed) {
    const buffer *body = about->body;
    if (!subject_may_parse(about, allowed)) return false;
    if (!text_opens_json_object(body->data, body->size))
        return problem_set(about->error, PROBLEM_MALFORMED,
                           "the body must be a JSON object with any of maze, solvers and playback");
    about->members = text_parse_json(body->data, body->size, allowed, about->error);
    if (!about->members) return false;
    fields from = fields_of(about->members, "field", about->error);
    fields_get(&from, "maze");
    fields_get(&from, "solvers");
    about->swaps = member(about, "maze") || member(about, "solvers");
    fields_text(&from, "if_trace", &about->if_trace);
    read_caption(&from, about);
    return finish_with_playback(&from, &about->change);
}

bool needs_old_trace(const subject *about) {
    return lacks_trace(about) && (about->if_trace || !swaps(about));
}

bool check_expected_trace(exchange *call) {
    const subject *about = &call->about;
    return !about->if_trace || strcmp(about->if_trace, about->steps->id) == 0 ||
           problem_set(&call->error, PROBLEM_CONFLICT,
                       "the run's maze or solvers have changed: its trace is %s, and if_trace "
                       "names another; read the run again",
                       about->steps->id);
}

/* The run's spec, with what the command replaces. */
bool read_commanded_spec(subject *about, const limits *allowed) {
    trace_release(about->steps);
    about->steps = NULL;
    about->is_runs_spec = false;
    if (!subject_may_work(about, allowed, strlen(about->run.spec) <= SMALL_BYTES)) return false;
    json_t *envelope = json_loads(about->run.spec, 0, NULL);
    json_object_update_new(envelope, json_pack("{sO* sO*}", "maze", member(about, "maze"),
                                               "solvers", member(about, "solvers")));
    spec_free(&about->request);
    about->is_read = spec_from_json(&about->request, envelope, allowed, about->error);
    json_decref(envelope);
    if (about->is_read) subject_drop_members(about);
    return about->is_read;
}

void announce_command(http_server *server, const char *run_id) {
    pthread_mutex_lock(&server->streams_lock);
    if (server->streams) stream_expect_command(server->streams, run_id);
    pthread_mutex_unlock(&server->streams_lock);
}

static bool store_command(exchange *call, store *database) {
    subject *about = &call->about;
    run_record *run = &about->run;
    bool captioned = set_caption(run, about);
    if (swaps(about))
        runs_set_content(run, &about->content);
    else if (changes_clock(&about->change))
        announce_command(call->server, run->id);
    else if (!captioned)
        return true;
    playback_apply(&run->clock, &about->change, about->steps->step_count,
                   swaps(about) ? run->clock.anchor_us : monotonic_us());
    return store_update_run(database, run, &call->error);
}

/* While only the clock has changed, the work done so far still holds. A swap that started over
 * would lose to every playback command. */
static bool reload_if_same(exchange *call, store *database, const char *spec_text) {
    if (call->error.kind != PROBLEM_CONFLICT) return false;
    run_record *run = &call->about.run;
    run_record_free(run);
    return runs_load(database, call->argument, run, &call->error) &&
           strcmp(run->spec, spec_text) == 0;
}

bool obey_command(exchange *call, store *database) {
    char *spec_text = xstrdup(call->about.run.spec);
    bool stored;
    for (int attempt = 1; !(stored = store_command(call, database)); attempt++)
        if (attempt == MAX_ATTEMPTS || !reload_if_same(call, database, spec_text)) break;
    free(spec_text);
    if (!stored) return false;
    call->error = (problem){0};
    /* Paths can be megabytes, and a host who scrubs sends many commands a second. */
    return describe(&call->about, NULL, swaps(&call->about));
}

bool delete_run(exchange *call, store *database) {
    call->status = MHD_HTTP_NO_CONTENT;
    return store_delete_run(database, call->about.run.id, &call->error);
}

bool send_spec(exchange *call) {
    buffer_add_text(&call->out.text, call->about.run.spec);
    return true;
}
