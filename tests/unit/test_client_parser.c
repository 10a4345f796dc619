/* libmazecast's parser, against the server's own encoder and against messages that lie. */
#include "client/library/client.h"
#include "common/base/memory.h"
#include "common/trace/encode.h"
#include "tests/support/unit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define HELLO(trace, size)                                                                         \
    "{'type':'hello','protocol':1,'trace':'" trace "','step_count':9,'lanes':[{'solver':'bfs'}],"  \
    "'maze':{" size ",'moves':4,'start':[0,0],'goals':[[2,1]]}}"
#define SMALL "'width':3,'height':2"
#define STEP(ops) "{'type':'steps','from':0,'to':1,'steps':[[" ops "]]}"
#define PART(numbers, walls, lane)                                                                 \
    "{'type':'snapshot','position':4," numbers ",'count':3,'walls':'" walls "','terrain':'111',"   \
    "'marks':'...','items':'...','lanes':[{" lane ",'expanded':0,'frontier':0,"                    \
    "'peak_frontier':0,'status':'running'}]}"
#define FIRST "'part':1,'parts':2,'first':0"
#define SECOND "'part':2,'parts':2,'first':3"
#define UNSEEN "'seen':'...','path':'...'"

static mazecast_client *unconnected(void) {
    return mazecast_open("ws://unused/r/abc", NULL);
}

/* Takes JSON written with single quotes. */
static mazecast_event feed(mazecast_client *client, const char *message) {
    char *text = xstrdup(message);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    mazecast_event result = parser_feed(&client->stream, text, strlen(text), &client->error);
    free(text);
    return result;
}

static mazecast_event feed_buffer(mazecast_client *client, buffer *message) {
    size_t size = message->size;
    message->size = 0;
    return parser_feed(&client->stream, message->data, size, &client->error);
}

static trace *build(const char *generator_name, const char *solver_name, int side) {
    json_t *envelope =
        json_pack("{s{ss si si ss si si sf si} s[ss]}", "maze", "generator", generator_name,
                  "width", side, "height", side - 2, "seed", "5", "rooms", 1, "loot", 2, "loops",
                  0.3, "moves", 8, "solvers", solver_name, "bidirectional-astar");
    limits allowed = LIMITS_DEFAULT;
    spec request;
    problem error = {0};
    trace *steps = spec_from_json(&request, envelope, &allowed, &error)
                       ? trace_build(&request, &allowed, &error)
                       : NULL;
    assert_string_equal(error.detail, "");
    spec_free(&request);
    json_decref(envelope);
    return steps;
}

/* A snapshot at `from`, and then up to 300 steps, each compared with the server's. */
static void replay(const trace *steps, uint32_t from) {
    mazecast_client *client = unconnected();
    buffer message = {0}, line = {0};
    encode_hello(steps, "abc", &message);
    assert_int_equal(feed_buffer(client, &message), MAZECAST_HELLO);
    state *expected = trace_state_at(steps, from);
    for (uint32_t part = 0, parts = snapshot_part_count(expected); part < parts; part++) {
        encode_snapshot_part(steps, expected, "snapshot", part, &message);
        assert_int_equal(feed_buffer(client, &message),
                         part + 1 < parts ? MAZECAST_TIMEOUT : MAZECAST_SNAPSHOT);
    }
    assert_true(state_equal(client->stream.view, expected));
    for (uint32_t at = from, end = LESSER(from + 300, steps->step_count); at < end;) {
        encode_steps(steps, at, end, MESSAGE_MAX_BYTES, &message);
        for (mazecast_event result = feed_buffer(client, &message); result != MAZECAST_TIMEOUT;
             result = parser_next(&client->stream, &client->error)) {
            assert_int_equal(result, MAZECAST_STEP);
            line.size = 0;
            encode_step(steps, at, &line);
            assert_string_equal(mazecast_json(client), buffer_text(&line));
            free(client->json);
            client->json = NULL;
            trace_advance(steps, expected, ++at);
        }
        assert_true(state_equal(client->stream.view, expected));
    }
    free(expected);
    buffer_free(&message);
    buffer_free(&line);
    mazecast_close(client);
}

static void every_algorithm_gives_the_servers_state(void **unused) {
    (void)unused;
    for (size_t maker = 0, search = 0; generators[maker] || solvers[search];) {
        trace *steps = build(generators[maker] ? generators[maker++]->name : "scatter",
                             solvers[search] ? solvers[search++]->name : "jps", 11);
        uint32_t race = steps->generation.step_count;
        const uint32_t starts[] = {0,
                                   race / 2,
                                   race,
                                   (race + steps->step_count) / 2,
                                   steps->step_count - 9,
                                   steps->step_count};
        for (size_t i = 0; i < COUNT_OF(starts); i++)
            replay(steps, starts[i]);
        trace_release(steps);
    }
}

static void a_snapshot_in_many_parts_is_put_together(void **unused) {
    (void)unused;
    trace *steps = build("kruskal", "bfs", 250);
    state *view = trace_state_at(steps, 0);
    assert_true(snapshot_part_count(view) > 1);
    replay(steps, steps->step_count - 20);
    free(view);
    trace_release(steps);
}

static void lies_fail_and_leave_the_state_alone(void **unused) {
    (void)unused;
    static const char *const lies[] = {
        "",
        "[]",
        "{'type':7}",
        HELLO("b", "'width':0,'height':2"),
        HELLO("b", "'width':65535,'height':65535"),
        HELLO("b", "'width':8000,'height':8000"),
        HELLO("b", "'width':2,'height':2"),
        HELLO("b&from=1", SMALL),
        "{'type':'hello','protocol':2}",
        "{'type':'steps','from':1,'to':2,'steps':[[]]}",
        "{'type':'steps','from':0,'to':2,'steps':[[]]}",
        "{'type':'steps','from':0,'to':1,'steps':[{}]}",
        STEP("{'op':'loot','at':[0,0]},{'op':'loot','at':[3,0]}"),
        STEP("{'op':'loot','at':[-1,0]}"),
        STEP("{'op':'carve','at':[2,0],'to':[0,1]}"),
        STEP("{'op':'clear','at':[2,0],'to':[0,1]}"),
        STEP("{'op':'scan','lane':0,'at':[0,0],'to':[2,1]}"),
        STEP("{'op':'path','lane':0,'at':[0,0],'to':[2,0]}"),
        STEP("{'op':'terrain','at':[0,0],'cost':10}"),
        STEP("{'op':'expand','lane':1,'at':[0,0]}"),
        STEP("{'op':'expand','at':[0,0]}"),
        STEP("{'op':'reach','lane':0,'at':[0,0],'parent':[0,2]}"),
        STEP("{'op':'reach','lane':0,'at':[0,0],'g':-1}"),
        STEP("{'op':'done','lane':0}"),
        PART(SECOND, "fff", UNSEEN),
        PART("'part':1,'parts':1,'first':0", "fff", UNSEEN),
        PART("'part':1,'parts':2,'first':4", "fff", UNSEEN),
        PART(FIRST, "ff", UNSEEN),
        PART(FIRST, "ffg", UNSEEN),
        PART(FIRST, "fff", "'seen':'...','path':'0..'"),
        PART(FIRST, "fff", "'seen':'e..','path':'...'"),
        PART(FIRST, "fff", "'seen':'e..','path':'...','g':[0],'h':[0],'parent':[-1]"),
        PART(FIRST, "fff", "'seen':'e..','path':'...','g':[0],'h':[0],'parent':[6]"),
    };
    state *blank = state_new(3, 2, 1);
    for (size_t i = 0; i < COUNT_OF(lies); i++) {
        mazecast_client *client = unconnected();
        assert_int_equal(feed(client, HELLO("a", SMALL)), MAZECAST_HELLO);
        if (feed(client, lies[i]) != MAZECAST_FAILED) fail_msg("accepted %s", lies[i]);
        assert_true(state_equal(client->stream.view, blank));
        mazecast_close(client);
    }
    free(blank);
}

static void what_is_unknown_is_passed_over(void **unused) {
    (void)unused;
    mazecast_client *client = unconnected();
    assert_int_equal(feed(client, "{'type':'news'}"), MAZECAST_TIMEOUT);
    feed(client, HELLO("a", SMALL));
    assert_int_equal(feed(client, STEP("{'op':'glow','at':[1,1]},{'op':'reach','lane':0,'at':[1,0],"
                                       "'parent':[0,0],'g':1.41,'mood':'fine'}")),
                     MAZECAST_STEP);
    assert_string_equal(mazecast_get_op(client, 0)->name, "glow");
    assert_int_equal(mazecast_get_op(client, 0)->lane, -1);
    assert_int_equal(mazecast_get_op(client, 1)->at.x, 1);
    assert_null(mazecast_get_op(client, 2));
    const mazecast_cell *shown = mazecast_get_cell(client, 0, 1, 0);
    assert_int_equal(shown->seen, MAZECAST_SEEN_FRONTIER);
    assert_true(shown->g == 1.41 && isnan(shown->h) && shown->parent.x == 0 && shown->next.x == -1);
    assert_null(mazecast_get_cell(client, 0, -1, 0));
    assert_null(mazecast_get_cell(client, 1, 0, 0));
    mazecast_close(client);
}

static void a_hello_resets_only_for_another_trace(void **unused) {
    (void)unused;
    mazecast_client *client = unconnected();
    feed(client, HELLO("a", SMALL));
    assert_int_equal(feed(client, PART(FIRST, "d53", UNSEEN)), MAZECAST_TIMEOUT);
    assert_false(mazecast_get_state(client)->ready);
    assert_int_equal(feed(client, PART(SECOND, "d56", UNSEEN)), MAZECAST_SNAPSHOT);

    feed(client, PART(FIRST, "fff", UNSEEN));
    assert_int_equal(feed(client, HELLO("a", SMALL)), MAZECAST_TIMEOUT);
    assert_int_equal(feed(client, PART(SECOND, "fff", UNSEEN)), MAZECAST_FAILED);
    assert_int_equal(mazecast_get_state(client)->position, 4);
    assert_int_equal(mazecast_get_cell(client, 0, 1, 0)->walls, MAZECAST_NORTH | MAZECAST_SOUTH);

    assert_int_equal(feed(client, HELLO("b", SMALL)), MAZECAST_HELLO);
    assert_int_equal(mazecast_get_state(client)->position, 0);
    assert_false(mazecast_get_state(client)->ready);
    mazecast_close(client);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_algorithm_gives_the_servers_state),
        cmocka_unit_test(a_snapshot_in_many_parts_is_put_together),
        cmocka_unit_test(lies_fail_and_leave_the_state_alone),
        cmocka_unit_test(what_is_unknown_is_passed_over),
        cmocka_unit_test(a_hello_resets_only_for_another_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
