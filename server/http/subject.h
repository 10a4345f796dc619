/* What a request is about, as its stages find it out. This is all that a stage which computes can
 * reach: no socket, no store and nothing of the client. One thread at a time. */
#ifndef SERVER_HTTP_SUBJECT_H
#define SERVER_HTTP_SUBJECT_H

#include "common/api/pairs.h"
#include "common/base/answer.h"
#include "common/formats/format.h"
#include "common/logs/log.h"
#include "common/print/book.h"
#include "server/hall/question.h"
#include "server/runs.h"

/* A body, a stored maze or an answer up to this size is light, and counts against no limit. */
enum { SMALL_BYTES = 64 * 1024 };

/* Work within these takes a few milliseconds. */
enum {
    LIGHT_CELLS = 128 * 128,
    LIGHT_PIXELS = 16 * LIGHT_CELLS,
    LIGHT_GOALS = 8,
    LIGHT_ITEMS = 1024, /* rooms and loot */
    LIGHT_WORK = 400000
};

typedef struct {
    /* Borrowed. */
    const settings *flags;
    server_cache *cache;
    const char *public_url;
    fields *query;
    const buffer *body;
    bool expects_body;
    answer *out;
    problem *error;

    /* What was asked for. */
    spec request;
    bool is_read;
    bool is_runs_spec;     /* as stored, so under the limits of that day */
    json_t *members;       /* of the body, beside the spec; or NULL */
    uint64_t parsed_bytes; /* of the body */
    bool swaps;            /* a command replaces the maze or the solvers */
    pair_list pairs;
    search_log *log;
    playback_change change;
    const char *if_trace; /* in `members`: what a command expects the run to show; or NULL */
    bool with_stats, as_posthoc;
    char *caption; /* NULL to leave it */
    bool has_slide, as_csv;
    uint32_t slide;
    question asked;
    export_options writing;
    book_options book;
    tile_style tiles;
    uint32_t lane, from_step, to_step;

    /* What was found or made. */
    run_record run;
    uint64_t stored_bytes; /* of the maze that is to be loaded */
    maze *grid;
    trace *steps;
    run_content content;
    round_record round;
    entry_list entries;

    /* Of `out`; static. */
    const char *media_type, *extension;
} subject;

/* Lets go of what it holds. May be called again. */
void subject_free(subject *about);

/* They can be far larger than the body, so let go of them once they are read. */
void subject_drop_members(subject *about);

/* The most that the answer about a run with this trace holds. */
uint64_t run_answer_bytes(const trace *steps);

/* The memory that it holds outside the cache. */
uint64_t subject_bytes(const subject *about);

/* Whether the spec is read and has its maze, so that its size is known. */
bool subject_is_loaded(const subject *about);

/* The most memory that a stage can take, by what is known so far; and what some add to that. */
uint64_t subject_footprint(const subject *about);
uint64_t document_footprint(const subject *about);
uint64_t image_footprint(const subject *about);
uint64_t book_footprint(const subject *about);
uint64_t trace_footprint(const subject *about);

/* Fails with CODE_OVER_LIMIT if the limits are on trial and the work is not `light`. */
bool subject_may_work(subject *about, const limits *allowed, bool light);

/* The work that is allowed, less that of measuring the finished maze, which shows no events. */
uint64_t subject_work(const subject *about, const limits *allowed);

/* Whether a loaded spec is worth a trial. */
bool subject_is_small(const subject *about);

/* Whether the body may be parsed under these limits. */
bool subject_may_parse(subject *about, const limits *allowed);

/* As spec_read and spec_read_maze, on the query and the body, and then they finish the query. The
 * body may have `members` of its own only `with_members`. */
bool subject_read(subject *about, const limits *allowed, bool with_members);
bool subject_read_maze(subject *about, const limits *allowed, bool with_members);

/* Stages that many routes share, and when they apply. */
bool lacks_maze(const subject *about);
bool lacks_trace(const subject *about);
bool read_spec(subject *about, const limits *allowed);
bool load_maze(subject *about, const limits *allowed);
bool build_maze(subject *about, const limits *allowed);
bool read_run_spec(subject *about, const limits *allowed);
bool build_trace(subject *about, const limits *allowed);

#endif
