/* Storing and reading a run's talk. */
#include "common/base/text.h"
#include "server/hall/talk.h"
#include "server/http/routes.h"

bool read_talk(subject *about, const limits *allowed) {
    const buffer *body = about->body;
    if (body->size > MAX_TALK_BYTES)
        return problem_set(about->error, PROBLEM_TOO_LARGE,
                           "a talk may have at most %d bytes, not %zu", MAX_TALK_BYTES, body->size);
    if (!subject_may_parse(about, allowed)) return false;
    if (!text_opens_json_object(body->data, body->size))
        return problem_set(about->error, PROBLEM_MALFORMED,
                           "a talk must be a JSON object with slides");
    about->members = text_parse_json(body->data, body->size, allowed, about->error);
    if (!about->members || !talk_check(about->members, about->error)) return false;
    buffer_add_json(&about->out->text, json_incref(about->members));
    return true;
}

bool store_talk(exchange *call, store *database) {
    uint64_t revision = 0;
    char lanes[MAX_SLIDES + 1];
    talk_list_lanes(call->about.members, lanes);
    if (!store_put_talk(database, call->argument, &call->out.text, lanes, &revision, &call->error))
        return false;
    call->out.text.size = 0;
    size_t slides = json_array_size(json_object_get(call->about.members, "slides"));
    return exchange_answer(
        call, json_pack("{sI sI}", "talk", (json_int_t)revision, "slides", (json_int_t)slides));
}

bool load_talk(exchange *call, store *database) {
    return store_get_talk(database, call->argument, &call->out.text, &call->error);
}
