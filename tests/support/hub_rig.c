#include "tests/support/hub_rig.h"

#include "common/base/memory.h"
#include "common/trace/encode.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static void wake(void *connection) {
    rig_client *client = connection;
    assert_false(client->wanted);
    client->wanted = true;
}

static void evict(void *connection) {
    ((rig_client *)connection)->evicted = true;
}

static void submit(void *context, hub_job *job) {
    rig *test = context;
    assert_true(test->job_count < RIG_JOBS);
    test->jobs[test->job_count++] = job;
}

static rig_run *run_named(rig *test, const char *id) {
    return &test->runs[id[0] - 'a'];
}

static bool read_run(void *context, const char *id, run_record *record, problem *error) {
    const rig_run *run = run_named(context, id);
    if (((rig *)context)->store_down) return problem_set(error, PROBLEM_UNAVAILABLE, "down");
    if (!run->spec) return problem_set(error, PROBLEM_NOT_FOUND, "gone");
    *record = (run_record){.id = {id[0]}, .spec = xstrdup(run->spec), .clock = run->clock};
    return true;
}

static trace *build_trace(void *context, const run_record *record, problem *error) {
    (void)error;
    return trace_retain(run_named(context, record->id)->steps);
}

static trace *find_trace(void *context, const run_record *record) {
    (void)context, (void)record;
    return NULL;
}

/* As presence does. */
static void exchange_counts(rig *test) {
    if (test->store_down) return;
    size_t count;
    run_audience *runs = hub_list_audiences(test->center, &count);
    for (size_t i = 0; i < RIG_RUNS; i++)
        test->runs[i].reported_here = 0;
    for (size_t i = 0; i < count; i++) {
        rig_run *run = run_named(test, runs[i].run_id);
        run->reported_here = runs[i].here;
        runs[i].elsewhere = run->elsewhere;
        runs[i].revision = run->spec ? run->clock.revision : 0;
        hub_take_audience(test->center, &runs[i]);
    }
    free(runs);
}

void rig_restart(rig *test) {
    if (test->center) hub_free(test->center);
    hub_hooks hooks = {test, wake, evict, submit, read_run, find_trace, build_trace, {0}};
    test->center = hub_new(&test->flags, &hooks, test->in_cluster, test->now_us);
}

int rig_set_up(void **fixture) {
    rig *test = *fixture = xcalloc(1, sizeof *test);
    test->flags = (settings){.max_snapshot_bytes = 64 << 20,
                             .max_message_bytes = 100,
                             .max_messages_per_second = 50,
                             .idle_seconds = 30};
    test->now_us = INT64_C(1000000) * MS;
    test->runs[0].id[0] = 'a';
    test->runs[1].id[0] = 'b';
    rig_restart(test);
    return 0;
}

int rig_take_down(void **fixture) {
    rig *test = *fixture;
    for (rig_client *client = test->clients; client < test->clients + test->client_count; client++)
        rig_leave(client);
    memset(test->held, 0, sizeof test->held);
    rig_settle(test);
    hub_statistics left = hub_get_statistics(test->center);
    hub_free(test->center);
    for (size_t i = 0; i < test->client_count; i++) {
        json_decref(test->clients[i].last);
        json_decref(test->clients[i].counts);
        buffer_free(&test->clients[i].text);
        buffer_free(&test->clients[i].types);
        buffer_free(&test->clients[i].on_the_way);
    }
    for (size_t i = 0; i < RIG_RUNS; i++)
        trace_release(test->runs[i].steps);
    free(test);
    return left.runs || left.snapshot_bytes ? -1 : 0;
}

trace *rig_put(rig *test, rig_run *run, const char *spec_text) {
    limits allowed = LIMITS_DEFAULT;
    problem error = {0};
    spec request;
    json_t *envelope = json_loads(spec_text, 0, NULL);
    bool was_read = spec_from_json(&request, envelope, &allowed, &error);
    trace_release(run->steps);
    run->steps = was_read ? trace_build(&request, &allowed, &error) : NULL;
    assert_string_equal(error.detail, "");
    spec_free(&request);
    json_decref(envelope);
    run->spec = spec_text;
    run->clock = (playback){.speed = 10, .paused = true, .revision = run->clock.revision + 1};
    hub_run_changed(test->center, run->id);
    return run->steps;
}

void rig_store_clock(rig *test, rig_run *run, const char *change, int64_t ago_us) {
    problem error;
    playback_change parsed;
    fields from = fields_of(json_loads(change, 0, NULL), "field", &error);
    playback_change_read(&from, &parsed);
    assert_true(from.object && fields_finish(&from));
    json_decref(from.object);
    playback_apply(&run->clock, &parsed, run->steps->step_count, test->now_us - ago_us);
    run->clock.revision++;
}

void rig_command(rig *test, rig_run *run, const char *change) {
    rig_store_clock(test, run, change, 0);
    hub_run_changed(test->center, run->id);
    rig_settle(test);
}

rig_client *rig_join(rig *test, viewer_request request) {
    assert_true(test->client_count < RIG_CLIENTS);
    rig_client *client = &test->clients[test->client_count++];
    *client = (rig_client){.last = json_object(),
                           .counts = json_object(),
                           .next_part = 1,
                           .is_lean = request.wishes.lean};
    client->position = request.has_from || request.all ? (int64_t)request.from : -1;
    client->who = hub_join(test->center, &request, client);
    return client;
}

void rig_send(rig_client *client, const char *text) {
    hub_receive(client->who, text, strlen(text), true);
}

void rig_leave(rig_client *client) {
    if (client->who) hub_leave(client->who);
    client->who = NULL;
}

int64_t rig_last(const rig_client *client, const char *type, const char *field) {
    json_t *value = json_object_get(json_object_get(client->last, type), field);
    if (json_is_boolean(value)) return json_is_true(value);
    return json_is_integer(value) ? json_integer_value(value) : -1;
}

int64_t rig_count(const rig_client *client, const char *type) {
    return json_integer_value(json_object_get(client->counts, type));
}

static void take_part(rig_client *client, const char *type) {
    int64_t part = rig_last(client, type, "part");
    if (part != 1) assert_int_equal(part, client->next_part);
    bool whole = part == rig_last(client, type, "parts");
    client->next_part = whole ? 1 : (uint32_t)part + 1;
    client->snapshots += whole;
    if (whole) client->position = rig_last(client, type, "position");
}

static json_t *parse_message(const buffer *text, bool is_deflated) {
    static char inflated[MESSAGE_MAX_BYTES];
    uLongf size = sizeof inflated;
    assert_true(text->size <= MESSAGE_MAX_BYTES);
    if (!is_deflated) return json_loadb(text->data, text->size, 0, NULL);
    assert_int_equal(uncompress((Bytef *)inflated, &size, (Bytef *)text->data, text->size), Z_OK);
    return json_loadb(inflated, size, 0, NULL);
}

static void take_message(rig_client *client, bool is_deflated) {
    json_t *whole = parse_message(&client->text, is_deflated);
    const char *type = json_string_value(json_object_get(whole, "type"));
    assert_non_null(type);
    json_object_set_new(client->last, type, whole);
    json_object_set_new(client->counts, type, json_integer(rig_count(client, type) + 1));
    buffer_add_char(&client->types, strcmp(type, "snapshot") == 0 ? 'S' : type[0]);

    if (strcmp(type, "hello") == 0) {
        client->next_part = 1;
        if (rig_count(client, type) > 1) client->position = -1;
    } else if (strcmp(type, "snapshot") == 0 || strcmp(type, "maze") == 0) {
        take_part(client, type);
    } else if (strcmp(type, "rewind") == 0) {
        assert_in_range(rig_last(client, type, "position"), 0, client->position - 1);
        client->position = rig_last(client, type, "position");
        client->next_part = 1;
    } else if (strcmp(type, "steps") == 0) {
        if (client->is_lean) client->next_part = 1;
        assert_int_equal(client->next_part, 1);
        assert_int_equal(rig_last(client, type, "from"), client->position);
        client->position += (int64_t)json_array_size(json_object_get(whole, "steps"));
        assert_int_equal(rig_last(client, type, "to"), client->position);
    }
}

static void take_piece(rig_client *client, delivery next, const char *piece) {
    if (next.kind == SEND_PING && !client->ignores_pings) hub_pong(client->who, piece, next.size);
    if (next.kind == SEND_CLOSE) {
        client->close_code = next.close_code;
        rig_leave(client);
    }
    if (next.kind != SEND_TEXT && next.kind != SEND_BINARY) return;
    assert_int_equal(next.first, client->text.size == 0);
    buffer_add(&client->text, piece, next.size);
    client->bytes += next.size;
    if (!next.last) return;
    take_message(client, next.kind == SEND_BINARY);
    client->text.size = 0;
}

void rig_read(rig_client *client) {
    if (!client->who || !client->wanted) return;
    static char piece[HUB_PIECE_BYTES];
    delivery next = hub_next(client->who, piece);
    client->wanted = next.more;
    if (!client->has_slow_link) {
        take_piece(client, next, piece);
        return;
    }
    buffer_add(&client->on_the_way, &next, sizeof next);
    buffer_add(&client->on_the_way, piece, next.size);
}

void rig_carry(rig_client *client, size_t bytes) {
    buffer *queue = &client->on_the_way;
    client->carried += bytes;
    for (delivery next; queue->size;) {
        memcpy(&next, queue->data, sizeof next);
        if (client->carried < next.size) return;
        client->carried -= next.size;
        take_piece(client, next, queue->data + sizeof next);
        queue->size -= sizeof next + next.size;
        memmove(queue->data, queue->data + sizeof next + next.size, queue->size);
    }
    client->carried = 0;
}

static bool run_a_job(rig *test) {
    for (size_t i = 0; i < test->job_count; i++) {
        hub_job *job = test->jobs[i];
        if (test->held[job->kind]) continue;
        memmove(&test->jobs[i], &test->jobs[i + 1], (--test->job_count - i) * sizeof job);
        test->jobs_run[job->kind]++;
        if (!test->refused[job->kind]) job->work(job);
        job->finish(job);
        return true;
    }
    return false;
}

void rig_settle(rig *test) {
    for (bool busy = true; busy;) {
        test->due_us = hub_turn(test->center);
        busy = run_a_job(test);
        for (size_t i = 0; i < test->client_count; i++) {
            rig_client *client = &test->clients[i];
            if (client->evicted && client->who) {
                rig_leave(client);
                busy = true;
            }
            if (!client->who || !client->wanted || client->stalled) continue;
            rig_read(client);
            busy = true;
        }
    }
}

void rig_wait(rig *test, int64_t duration_us) {
    int64_t end_us = test->now_us + duration_us;
    rig_settle(test);
    while (LESSER(test->due_us, test->exchange_us) <= end_us) {
        test->now_us = GREATER(test->now_us, LESSER(test->due_us, test->exchange_us));
        hub_set_time(test->center, test->now_us);
        if (test->now_us >= test->exchange_us) {
            exchange_counts(test);
            test->exchange_us = test->now_us + 1000 * MS;
        }
        rig_settle(test);
        assert_true(test->due_us > test->now_us);
    }
    test->now_us = end_us;
    hub_set_time(test->center, end_us);
}
