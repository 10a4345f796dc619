/* The options of recipes and of solvers. Faults stay in `from`. Any thread. */
#ifndef COMMON_SPEC_OPTIONS_H
#define COMMON_SPEC_OPTIONS_H

#include "common/base/limits.h"
#include "common/base/option.h"
#include "common/generators/recipe.h"
#include "common/solvers/solver.h"

/* Over a `recipe`. Beside these, its takers are the bits of a generator's `takes`. */
extern const option_table recipe_options;
enum { OF_ANY_RECIPE = 1 << 8, OF_ONE_MAZE = 1 << 9 /* not of a comparison over many */ };

/* Over a `solver_options`. Its takers are the bits of a solver's `takes`. */
extern const option_table solving_options;

/* What is not given stays 0 until recipe_settle. */
recipe recipe_blank(void);

const generator *generator_read(fields *from, const char *name);

/* Whether it adds loops, rooms, terrain, loot or edits. */
bool recipe_has_features(const recipe *plan);

/* Fills in the defaults, and checks the options against each other and the limits. */
void recipe_settle(fields *from, recipe *plan, const limits *allowed);

/* A new object, without `base` or the ends. */
json_t *recipe_to_json(const recipe *plan);

/* A new object with the options that the solver takes. */
json_t *solver_options_to_json(const solver *algorithm, const solver_options *options);

#endif
