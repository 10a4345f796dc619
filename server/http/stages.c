#include "server/http/stages.h"

#include "common/base/memory.h"
#include "server/footprint.h"

#include <string.h>

/* Every conflict means that another command got through, so few are ever needed. */
enum { MAX_STARTS = 100 };

/* A query and body that may be read on a connection's thread. */
enum { MAX_IN_PLACE_BYTES = 16 << 10 };

static bool expects_body(const exchange *call) {
    return strcmp(call->route->method, "POST") == 0 &&
           (!(call->route->traits & ROUTE_BARE_POST) || exchange_header(call, "Content-Type"));
}

void stages_begin(exchange *call) {
    subject_free(&call->about);
    call->about = (subject){.flags = call->server->flags,
                            .cache = call->server->shared->cache,
                            .public_url = call->server->public_url,
                            .query = &call->query,
                            .body = &call->body,
                            .expects_body = expects_body(call),
                            .out = &call->out,
                            .error = &call->error,
                            .media_type = "application/json"};
    call->query = fields_of(call->parameters, "parameter", &call->error);
    call->next_stage = call->route->stages;
    call->starts++;
}

static place place_for(const exchange *call, const stage *next) {
    bool in_place = call->place == ON_CONNECTION && call->route->traits & ROUTE_IN_PLACE &&
                    call->target.bytes + call->body.size <= MAX_IN_PLACE_BYTES;
    bool stays = next->act || (next->pool == POOL_LIGHT && (in_place || call->place == POOL_HEAVY));
    return stays ? call->place : (place)next->pool;
}

static limits limits_here(const exchange *call) {
    limits allowed = call->server->flags->limits;
    if (is_costly(call->place)) return allowed;
    allowed.on_trial = true;
    allowed.cells = LESSER(allowed.cells, LIGHT_CELLS);
    allowed.pixels = LESSER(allowed.pixels, LIGHT_PIXELS);
    allowed.work = LESSER(allowed.work, LIGHT_WORK);
    return allowed;
}

static bool take_memory(exchange *call, const stage *next) {
    const subject *about = &call->about;
    if (!about->flags->memory) return true;
    uint64_t bytes = subject_footprint(about);
    if (subject_is_loaded(about) &&
        !footprint_check(about->flags, bytes, "this maze and its solvers", &call->error))
        return false;
    if (next->extra_bytes) bytes += next->extra_bytes(about);
    budget_set_share(call->server->shared->work_memory, &call->work_bytes, bytes);
    return true;
}

typedef enum { STAGE_DONE, STAGE_FAILED, STAGE_IS_HEAVY, STAGE_WAS_OVERTAKEN } outcome;

static outcome run_stage(exchange *call, const stage *next) {
    if (next->act) return next->act(call) ? STAGE_DONE : STAGE_FAILED;
    if (next->use_store) {
        if (next->use_store(call, call->server->shared->database)) return STAGE_DONE;
        return call->error.kind == PROBLEM_CONFLICT ? STAGE_WAS_OVERTAKEN : STAGE_FAILED;
    }
    limits allowed = limits_here(call);
    if (!allowed.on_trial && !take_memory(call, next)) return STAGE_FAILED;
    if (next->compute(&call->about, &allowed)) return STAGE_DONE;
    return allowed.on_trial && call->error.code == CODE_OVER_LIMIT ? STAGE_IS_HEAVY : STAGE_FAILED;
}

static void forget_failure(exchange *call) {
    call->error = (problem){0};
    call->query.failed = false;
    answer_free(&call->out);
}

static bool start_over(exchange *call) {
    if (call->starts == MAX_STARTS)
        return problem_set(&call->error, PROBLEM_UNAVAILABLE,
                           "other commands keep changing this run; try again");
    forget_failure(call);
    stages_begin(call);
    return true;
}

place stages_run(exchange *call) {
    for (;;) {
        const stage *next = call->next_stage;
        if (!next->act && !next->use_store && !next->compute) return ON_CONNECTION;
        bool applies = !next->applies || next->applies(&call->about);
        if (applies && place_for(call, next) != call->place) return place_for(call, next);
        switch (applies ? run_stage(call, next) : STAGE_DONE) {
        case STAGE_DONE:
            call->next_stage++;
            break;
        case STAGE_IS_HEAVY:
            forget_failure(call);
            return POOL_HEAVY;
        case STAGE_WAS_OVERTAKEN:
            if (start_over(call)) break;
            return ON_CONNECTION;
        case STAGE_FAILED:
            return ON_CONNECTION;
        }
    }
}
