/* A route is a list of stages, and a stage's kind says both where it runs and what it is given:
 *
 *   ACT      wherever the request is; never waits, and takes microseconds   the exchange
 *   READ     a reader                                                       it, and the store
 *   WRITE    a writer; PROBLEM_CONFLICT starts the request over             it, and the store
 *   COMPUTE  a light worker, on trial; after CODE_OVER_LIMIT a heavy one    the subject, limits
 *   HEAVY    a heavy worker                                                 the same
 *   LOAD     the loader, which may wait for the store                       the same
 *
 * On a heavy worker or the loader a stage first waits for the memory that it may need.
 *
 * Each returns false with the reason in `error`, which ends the request. The exchange's thread. */
#ifndef SERVER_HTTP_STAGES_H
#define SERVER_HTTP_STAGES_H

#include "server/http/exchange.h"

typedef bool acting(exchange *call);
typedef bool storing(exchange *call, store *database);
typedef bool computing(subject *about, const limits *allowed);
typedef bool condition(const subject *about);

struct stage {
    condition *applies; /* NULL for always */
    pool_name pool;
    acting *act;
    storing *use_store;
    computing *compute;
    uint64_t (*extra_bytes)(const subject *about); /* beside subject_footprint; or NULL */
};

/* clang-format off */
#define ACT_IF(when, function) {when, .act = (function)}
#define READ_IF(when, function) {when, POOL_READERS, .use_store = (function)}
#define WRITE(function) {NULL, POOL_WRITERS, .use_store = (function)}
#define COMPUTE_IF(when, function) {when, POOL_LIGHT, .compute = (function)}
#define COMPUTE_TAKING(extra, when, function) {when, POOL_LIGHT, .compute = (function), .extra_bytes = (extra)}
#define LOAD_IF(when, function) {when, POOL_LOADER, .compute = (function), .extra_bytes = document_footprint}
#define HEAVY_TAKING(extra, function) {NULL, POOL_HEAVY, .compute = (function), .extra_bytes = (extra)}
#define ACT(function) ACT_IF(NULL, function)
#define READ(function) READ_IF(NULL, function)
#define COMPUTE(function) COMPUTE_IF(NULL, function)
#define HEAVY(function) HEAVY_TAKING(NULL, function)
#define STAGES(...) (const stage[]){__VA_ARGS__, {0}}
/* clang-format on */

/* Puts a request that has been received whole before its first stage. */
void stages_begin(exchange *call);

/* Runs the stages that belong where the request is. Returns the pool that the next one needs, or
 * ON_CONNECTION once there is an answer or an error. */
place stages_run(exchange *call);

#endif
