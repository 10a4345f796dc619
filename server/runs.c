#include "server/runs.h"

#include "common/base/memory.h"
#include "common/formats/format.h"

#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* No punctuation, so that an id is never taken for a flag or cut from the end of a link. */
static const char id_letters[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
static const char token_letters[] = "0123456789abcdef";

static bool draw_text(char *text, size_t size, const char *letters) {
    size_t count = strlen(letters), drawn = 0;
    while (drawn + 1 < size) {
        unsigned char byte;
        if (RAND_bytes(&byte, 1) != 1) return false;
        if (byte < 256 - 256 % count) text[drawn++] = letters[byte % count];
    }
    text[drawn] = '\0';
    return true;
}

static void hash_secret(const char *secret, uint8_t hash[TOKEN_HASH_SIZE]) {
    SHA256((const unsigned char *)secret, strlen(secret), hash);
}

static bool hashes_to(const char *given, const uint8_t expected[TOKEN_HASH_SIZE]) {
    uint8_t hash[TOKEN_HASH_SIZE];
    hash_secret(given, hash);
    return CRYPTO_memcmp(hash, expected, TOKEN_HASH_SIZE) == 0;
}

bool runs_is_host(const run_record *run, const char *token) {
    return hashes_to(token, run->token_hash);
}

bool secrets_match(const char *given, const char *secret) {
    uint8_t expected[TOKEN_HASH_SIZE];
    hash_secret(secret, expected);
    return hashes_to(given, expected);
}

bool runs_load(store *database, const char *id, run_record *run, problem *error) {
    *run = (run_record){0};
    size_t length = strspn(id, id_letters);
    if (length != RUN_ID_SIZE - 1 || id[length])
        return problem_set(error, PROBLEM_NOT_FOUND,
                           "there is no run \"%.60s\"; a run's id has %d letters and digits", id,
                           RUN_ID_SIZE - 1);
    return store_get_run(database, id, run, error);
}

run_content run_content_of(const spec *request, trace *steps, uint64_t event_budget) {
    run_content content = {
        .spec = cache_spec_text(request), .event_budget = event_budget, .steps = steps};
    memcpy(content.maze_id, request->maze_id, MAZE_ID_SIZE);
    if (request->given && !request->maze_id[0]) {
        maze_id(request->given, content.maze_id);
        format_write_stored(request->given, &content.new_maze);
    }
    return content;
}

void run_content_free(run_content *content) {
    free(content->spec);
    buffer_free(&content->new_maze);
    trace_release(content->steps);
    *content = (run_content){0};
}

void runs_set_content(run_record *run, const run_content *content) {
    free(run->spec);
    run->spec = xstrdup(content->spec);
    memcpy(run->maze_id, content->maze_id, MAZE_ID_SIZE);
    run->new_maze = content->new_maze.size ? &content->new_maze : NULL;
    run->event_budget = content->event_budget;
    run->is_swapped = true;
    run->clock = (playback){.speed = content->steps->default_speed,
                            .anchor_us = monotonic_us(),
                            .revision = run->clock.revision};
}

bool runs_create(store *database, run_record *run, char token[HOST_TOKEN_SIZE], problem *error) {
    if (!draw_text(run->id, RUN_ID_SIZE, id_letters) ||
        !draw_text(token, HOST_TOKEN_SIZE, token_letters))
        return problem_set(error, PROBLEM_INTERNAL, "the system gave no random bytes");
    hash_secret(token, run->token_hash);
    return store_create_run(database, run, error);
}
