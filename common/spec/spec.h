/* What a request is about: a maze, and the solvers to run on it. REST, the stream and the command
 * all read it here. One thread at a time; call spec_free after any attempt to read one. */
#ifndef COMMON_SPEC_SPEC_H
#define COMMON_SPEC_SPEC_H

#include "common/base/fields.h"
#include "common/base/limits.h"
#include "common/generators/recipe.h"
#include "common/spec/lane.h"

/* The value of `mask` which says that the body is the mask's file. */
#define MASK_IN_BODY "body"

/* Describes `blocks`. */
extern const option_table block_options;

typedef struct {
    bool has_recipe;
    bool is_unspecified; /* there was no body, and the query says nothing of which maze */
    bool seed_drawn;     /* the recipe came without one */
    recipe recipe;
    char maze_id[MAZE_ID_SIZE]; /* a stored maze: alone, or the recipe's base or mask; or empty */
    maze *given; /* owned: the maze in the request, or the stored one, which the caller puts here */
    json_t *reading;  /* owned: how the file in the request was read; or NULL */
    bool legend_used; /* on that file, so it does not also spell an export */
    bool blocks;      /* thin walls become blocked cells */
    maze_ends ends;   /* in the cells of the maze before that */
    entrant_list entrants;
} spec;

/* Reads the maze and the solvers from a query and a body (size 0 for none). The body is a recipe,
 * a maze, a file, or an envelope: {"maze": …, "solvers": […]}, both optional.
 *
 * The query is not finished, so read your own parameters before or after, then call fields_finish.
 * If `rest` is not NULL it receives a new object with the envelope's other members, such as
 * `playback`, or NULL; otherwise those are faults. A recipe with no seed gets a random one.
 * Faults are kept in `query`. */
bool spec_read(spec *request, fields *query, const void *body, size_t size, const limits *allowed,
               json_t **rest);

/* The same, where `solvers` and their options are not valid. */
bool spec_read_maze(spec *request, fields *query, const void *body, size_t size,
                    const limits *allowed, json_t **rest);

/* Reads a parsed envelope with no other members, such as spec_to_json makes. */
bool spec_from_json(spec *request, json_t *envelope, const limits *allowed, problem *error);

/* A new envelope with every default and seed written out: what to store, and a cache key. A maze
 * that came whole appears as its id, so store `given` too. `whole` keeps users' recordings. */
json_t *spec_to_json(const spec *request, bool whole);
json_t *spec_maze_to_json(const spec *request); /* just its `maze` */

/* Whether the caller must load `maze_id` into `given` before the spec is used. */
bool spec_needs_maze(const spec *request);

/* The maze that the steps of building begin from, borrowed; NULL for a blank one or with `blocks`.
 */
maze *spec_base(const spec *request);

/* Whether the maze is within the limit once it is blocks. Reading checks that, so this is for when
 * a stored maze has been put in place. */
bool spec_check_size(const spec *request, const limits *allowed, problem *error);

/* Whether the same request would give another maze next time. */
bool spec_is_random(const spec *request);

/* The number of cells, at most, once `given` is in place: a guide to how long the work will take.
 */
uint64_t spec_cell_count(const spec *request);

/* The finished maze, which the caller releases. Takes what it spends from `*budget`.
 * `out` may be NULL, and with `blocks` it is told nothing. */
maze *spec_build_maze(const spec *request, uint64_t *budget, sink *out, problem *error);

void spec_free(spec *request);

#endif
