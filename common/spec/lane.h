/* What runs in one lane: a solver, or a recording that a user brought. Each kind has its own
 * functions, so nothing else asks which it is. Once read, an entrant is constant: any thread. */
#ifndef COMMON_SPEC_LANE_H
#define COMMON_SPEC_LANE_H

#include "common/base/fields.h"
#include "common/base/limits.h"
#include "common/solvers/solver.h"

enum { MAX_ENTRANTS = 32 };

typedef struct lane_kind lane_kind;

typedef struct {
    const lane_kind *kind;
    const solver *algorithm; /* the one that runs, or that a recording claims to follow */
    solver_options options;
    void *recording; /* owned by the kind; or NULL */
} entrant;

/* Where a lane's search lies in a trace. */
typedef struct {
    uint32_t start, steps;
} search_span;

struct lane_kind {
    const char *name;  /* in a spec; NULL where the solver's own stands */
    bool is_recording; /* it fits one maze only, and has no time of ours */

    /* Reads the members beside `name`, and leaves a fault in `from`. */
    void (*read)(entrant *who, fields *from, const limits *allowed);
    /* A new object of them; a recording itself only if `whole`. */
    json_t *(*write)(const entrant *who, bool whole);
    /* As solver_run; with a sink it records the whole lane, up to `done`. */
    solution (*run)(const entrant *who, const maze *grid, uint64_t budget, solver_memory *memory,
                    sink *out);
    /* A new object: `solver`, `title`, `options`, and whatever else its result says. */
    json_t *(*describe)(const entrant *who, const solution *result);
    /* Optional: adds what only the viewers of a trace are told. */
    void (*annotate)(const entrant *who, const maze *grid, search_span search, json_t *described);
    void (*free)(void *recording); /* optional; accepts NULL */
};

extern const lane_kind solver_lane, log_lane, mouse_lane;

typedef struct {
    entrant all[MAX_ENTRANTS];
    uint32_t count;
} entrant_list;

/* Reads `solvers` and the options that apply to all of them from the query. `listed` is a body's
 * `solvers`, or NULL; `fallback` is the comma list to use if neither names any. The caller calls
 * entrants_free either way. */
void entrants_read(entrant_list *list, fields *query, json_t *listed, const char *fallback,
                   const limits *allowed);
void entrants_free(entrant_list *list);

/* A new array that entrants_read turns back into the list, if the recordings are `whole`. */
json_t *entrants_to_json(const entrant_list *list, bool whole);

/* With its usual options. */
entrant entrant_of(const solver *algorithm);

static inline solution entrant_run(const entrant *who, const maze *grid, uint64_t budget,
                                   solver_memory *memory, sink *out) {
    return who->kind->run(who, grid, budget, memory, out);
}

/* For a recording's `describe`: takes `options`, and moves their `title` up. */
json_t *describe_recording(const char *name, const char *usual_title, json_t *options);

#endif
