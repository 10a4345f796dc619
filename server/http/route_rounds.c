/* Opening, closing and reading rounds. */
#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/hall/results.h"
#include "server/http/routes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ROUNDS = 2000, SMALL_SOLUTION_BYTES = 4096, MAX_NUMBER_DIGITS = 9 };

static bool read_object(subject *about, const limits *allowed, const char *example) {
    const buffer *body = about->body;
    if (!subject_may_parse(about, allowed)) return false;
    if (!text_opens_json_object(body->data, body->size))
        return problem_set(about->error, PROBLEM_MALFORMED,
                           "the body must be a JSON object, such as %s", example);
    about->members = text_parse_json(body->data, body->size, allowed, about->error);
    return about->members != NULL;
}

bool read_question(subject *about, const limits *allowed) {
    return read_object(about, allowed, "{\"kind\": \"winner\"}") &&
           question_read(about->members, &about->asked, about->error);
}

bool load_latest_round(exchange *call, store *database) {
    return store_get_round(database, call->argument, 0, &call->about.round, &call->error);
}

bool pause_for_round(exchange *call) {
    subject *about = &call->about;
    if (about->round.open)
        return problem_set(&call->error, PROBLEM_CONFLICT, "round %u is still open: close it first",
                           about->round.number);
    if (about->round.number >= MAX_ROUNDS)
        return problem_set(&call->error, PROBLEM_INVALID, "a run may have at most %d rounds",
                           MAX_ROUNDS);
    announce_command(call->server, about->run.id);
    playback *clock = &about->run.clock;
    playback_apply(clock, &(playback_change){.has_paused = true, .paused = true},
                   about->steps->step_count, monotonic_us());
    /* Every question is about the finished maze. */
    clock->position = GREATER(clock->position, about->steps->generation.step_count);
    return true;
}

bool pose_question(subject *about, const limits *allowed) {
    const trace *steps = about->steps;
    bool light = (uint64_t)steps->maze->cell_count * steps->lane_count <= LIGHT_CELLS &&
                 trace_event_count(steps, 0, steps->step_count) <= LIGHT_WORK;
    return subject_may_work(about, allowed, light) &&
           question_pose(&about->asked, steps, about->run.clock.position, &about->round,
                         about->error);
}

bool store_new_round(exchange *call, store *database) {
    subject *about = &call->about;
    bool large = json_dumpb(about->round.solution, NULL, 0, JSON_COMPACT) > SMALL_SOLUTION_BYTES;
    if (large && !charge_for_storing(call)) return false;
    if (about->run.slide)
        json_object_set_new(about->round.question, "slide", json_integer(about->run.slide));
    if (!store_open_round(database, &about->run, &about->round, &call->error)) return false;
    char path[RUN_ID_SIZE + sizeof "/rounds/4294967295"];
    snprintf(path, sizeof path, "%s/rounds/%u", about->run.id, about->round.number);
    exchange_created(call, "runs", path);
    return exchange_answer(call, round_to_json(&about->round));
}

bool read_round_format(exchange *call) {
    static const char *const formats[] = {"json", "csv", NULL};
    int format = 0;
    fields_choice(&call->query, "format", formats, &format);
    call->about.as_csv = format == 1;
    return fields_finish(&call->query);
}

bool load_round(exchange *call, store *database) {
    const char *text = call->second_argument;
    size_t digits = strspn(text, "0123456789");
    if (text[digits] || digits > MAX_NUMBER_DIGITS || *text == '0')
        return problem_set(&call->error, PROBLEM_NOT_FOUND,
                           "there is no round \"%.60s\"; rounds are counted from 1", text);
    subject *about = &call->about;
    uint32_t number = (uint32_t)strtoul(text, NULL, 10);
    round_record_free(&about->round);
    if (!store_get_round(database, call->argument, number, &about->round, &call->error))
        return false;
    return about->round.open ||
           store_list_entries(database, call->argument, number, &about->entries, &call->error);
}

bool read_closing(subject *about, const limits *allowed) {
    if (!read_object(about, allowed, "{\"open\": false}")) return false;
    fields from = fields_of(about->members, "field", about->error);
    bool open = true;
    fields_bool(&from, "open", &open);
    return fields_finish(&from) &&
           (!open ||
            problem_set(about->error, PROBLEM_INVALID,
                        "send {\"open\": false}: a round can be closed, but never opened again"));
}

bool close_round(exchange *call, store *database) {
    const round_record *round = &call->about.round;
    return !round->open ||
           (store_close_round(database, call->argument, round->number, &call->error) &&
            load_round(call, database));
}

bool describe_round(subject *about, const limits *allowed) {
    enum { LIGHT_TALLY = 4 << 20 };
    const round_record *round = &about->round;
    const entry_list *entries = &about->entries;
    size_t cells = entries->count && entries->all->trail ? 4 * strlen(entries->all->trail) : 1;
    if (!subject_may_work(about, allowed, entries->count * cells <= LIGHT_TALLY)) return false;
    if (!about->as_csv) {
        buffer_add_json(&about->out->text,
                        round->open ? round_to_json(round) : results_to_json(round, entries));
        return true;
    }
    if (round->open)
        return problem_set(about->error, PROBLEM_CONFLICT,
                           "round %u is still open, and its answers are secret until it is closed",
                           round->number);
    about->media_type = "text/csv; charset=utf-8";
    results_to_csv(round, entries, &about->out->text);
    return true;
}
