/* The solvers, their options and their results. Any thread; a solver_memory serves one at a time.
 */
#ifndef COMMON_SOLVERS_SOLVER_H
#define COMMON_SOLVERS_SOLVER_H

#include "common/base/random.h"
#include "common/events/sink.h"
#include "common/maze/maze.h"

typedef enum {
    HEURISTIC_MANHATTAN,
    HEURISTIC_EUCLIDEAN,
    HEURISTIC_OCTILE,
    HEURISTIC_CHEBYSHEV,
    HEURISTIC_ZERO,
    HEURISTIC_SHAPE, /* the moves on open ground: on squares, Manhattan or octile */
    HEURISTIC_LANDMARKS,
    HEURISTIC_FOR_MOVES, /* none was named, so the shape's */
} heuristic;
typedef enum { TIES_LOW_H, TIES_HIGH_H, TIES_NEWEST, TIES_OLDEST } tie_rule;
typedef enum { HAND_LEFT, HAND_RIGHT } wall_hand;
typedef enum { VISIT_LOOT, VISIT_GOALS } tour_stops;

/* What a path is for. Costs can be compared only within one. */
typedef enum { OBJECTIVE_GOAL, OBJECTIVE_LOOT, OBJECTIVE_GOALS, OBJECTIVE_ANY_ANGLE } objective;

/* Each ends with NULL. */
extern const char *const heuristic_names[],
    *const tie_rule_names[], *const wall_hand_names[], *const tour_stops_names[],
                                                           *const objective_names[];

static inline bool is_for_squares(heuristic named) {
    return named == HEURISTIC_MANHATTAN || named == HEURISTIC_OCTILE ||
           named == HEURISTIC_CHEBYSHEV;
}

typedef struct {
    heuristic heuristic;
    double weight;
    tie_rule ties;
    wall_hand hand;
    tour_stops visit;
    unsigned moves; /* 0 for the maze's own */
    char seed[SEED_SIZE];
} solver_options;

#define MAX_WEIGHT 100.0
#define SOLVER_OPTIONS_DEFAULT                                                                     \
    { .heuristic = HEURISTIC_FOR_MOVES, .weight = 1, .seed = "0" }

enum {
    TAKES_HEURISTIC = 1,
    TAKES_WEIGHT = 2,
    TAKES_TIES = 4,
    TAKES_HAND = 8,
    TAKES_SEED = 16,
    TAKES_MOVES = 32, /* the others walk, and never take a diagonal */
    TAKES_VISIT = 64,
    ANY_SOLVER_TAKES = 0xffff,
};

typedef enum { PROMISES_NOTHING, PROMISES_FEWEST_MOVES, PROMISES_LEAST_COST } solver_promise;

struct search;

typedef struct {
    const char *name, *title, *summary;
    const char *pseudocode; /* lines, each ending in " @cues": see static/model/cues.js */
    solve_status (*solve)(struct search *run);
    unsigned takes;
    solver_promise promise;   /* given a heuristic that never overestimates */
    objective objective;      /* with its usual options */
    const char *squares_only; /* why it runs on no other shape; or NULL */
    bool learns_walls;
    bool ignores_g; /* it ranks cells by h alone */
} solver;

extern const solver *const solvers[];         /* ends with NULL */
const solver *solver_named(const char *name); /* or NULL */

typedef struct {
    solve_status status;
    char reason[200]; /* for gave_up and unsupported, and for a tour that is not proven best */
    solver_options options; /* with heuristic and moves settled */
    bool optimal;           /* these options guarantee the best path on this maze */
    objective objective;
    cost cost;
    cell *path; /* every cell from the start to a goal; owned: see solution_free */
    uint32_t path_length;
    struct {
        const char *name; /* "stops", "waypoints", "landmarks", or NULL */
        cell *cells;      /* owned, as the path is */
        uint32_t count;
    } notable;
    uint64_t expanded;
    uint32_t explored; /* distinct cells among the expanded */
    uint32_t peak_frontier;
    uint64_t work;            /* what it spent of the budget */
    double time_us;           /* thread CPU time, without that for the landmarks */
    double landmarks_time_us; /* what making their table took, now or earlier */
    bool landmarks_cached;
    json_t *extra; /* owned: more members for its result; or NULL */
} solution;

/* Keeps a search's tables between calls, which spares small queries most of their time. */
typedef struct solver_memory solver_memory;
solver_memory *solver_memory_new(void);
void solver_memory_free(solver_memory *memory);

/* Searches with this memory give up once this thread has used that much more CPU time. An event
 * takes from 20 to 150 ns, by the solver and by how much of the maze the processor's cache holds.
 */
void solver_memory_set_deadline(solver_memory *memory, double seconds);
bool solver_memory_is_late(const solver_memory *memory);

/* Gives up after `budget` events, whether or not they are recorded.
 * `kept` and `out` may be NULL. */
solution solver_run(const solver *algorithm, const solver_options *options, const maze *grid,
                    uint64_t budget, solver_memory *kept, sink *out);
void solution_free(solution *result);

/* The same with no sink and no timing, for many queries. The result's cells stay in `memory` until
 * its next search, so do not free them. Allocates only to outgrow the searches before it. */
solution solver_query(const solver *algorithm, const solver_options *options, const maze *grid,
                      uint64_t budget, solver_memory *memory);

static inline bool is_tour(objective aim) {
    return aim == OBJECTIVE_LOOT || aim == OBJECTIVE_GOALS;
}

/* Records the last steps of a lane: the path, traced back from the goal or for a tour walked from
 * the start, and then `done`. */
void solution_record(const solution *result, const maze *grid, sink *out);

#endif
