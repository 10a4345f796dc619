/* A recipe gives the same maze on every machine and in every release. Any thread. */
#ifndef COMMON_GENERATORS_RECIPE_H
#define COMMON_GENERATORS_RECIPE_H

#include "common/base/random.h"
#include "common/events/sink.h"
#include "common/generators/generator.h"
#include "common/generators/mask.h"
#include "common/maze/ends.h"

typedef enum { LOOT_ANYWHERE, LOOT_IN_ROOMS, LOOT_IN_DEAD_ENDS } loot_place;
extern const char *const loot_place_names[]; /* ends with NULL */

typedef struct {
    const generator *generator; /* NULL when it adds to a base maze */
    generator_options options;
    shape_number shape;
    uint32_t width, height;
    char mask[MAZE_ID_SIZE]; /* one of mask_names, the id of the stencil, or empty */
    const maze *stencil;     /* borrowed: the picture or maze that is the mask; or NULL */
    mask_part mask_inside;
    char seed[SEED_SIZE];
    double loops, terrain;
    uint32_t rooms, room_min, room_max;
    uint32_t loot;
    double loot_density;
    loot_place loot_in;
    char *edits; /* owned by whoever holds the recipe; or NULL */
} recipe;

/* Whether its generator runs on its shape and mask. recipe_build asks this too. */
bool recipe_check_generator(const recipe *plan, problem *error);

/* The finished maze, which the caller releases. Takes what it spends from `*budget`.
 * `base` is NULL unless the recipe has no generator; `out` may be NULL. */
maze *recipe_build(const recipe *plan, const maze *base, const maze_ends *ends, uint64_t *budget,
                   sink *out, problem *error);

#endif
