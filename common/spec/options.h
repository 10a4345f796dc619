/* The options of recipes and solvers: how they are read, written and described. Readers change only
 * what is given, and leave faults in `from`. Any thread. */
#ifndef COMMON_SPEC_OPTIONS_H
#define COMMON_SPEC_OPTIONS_H

#include "common/spec/spec.h"

enum { DEFAULT_SIDE = 20, DEFAULT_ROOM_MIN = 3, DEFAULT_ROOM_MAX = 6, EDITS_MAX_LENGTH = 16000 };
#define MAX_WEIGHT 100.0
#define MAX_DENSITY 0.9

/* Any text; a number stands for its digits. Returns whether it was there. */
bool seed_read(fields *from, const char *name, char seed[SEED_SIZE]);

/* What is not given stays 0 until recipe_settle. */
recipe recipe_blank(void);

/* Reads all but `generator`, `base` and `seed`. */
void recipe_read_options(fields *from, recipe *plan);
const generator *generator_read(fields *from, const char *name);

/* Whether it adds loops, rooms, terrain, loot or edits. */
bool recipe_has_features(const recipe *plan);

/* Fills in the defaults, and checks the options against each other and the limits. */
void recipe_settle(fields *from, recipe *plan, const limits *allowed);

/* A new object, without `base` or the ends. */
json_t *recipe_to_json(const recipe *plan);

/* Reads `solvers` and the options that apply to all of them from the query. `listed` is a body's
 * `solvers`, or NULL; `fallback` is the comma list to use if neither names any. */
void entrants_read(spec *request, fields *query, json_t *listed, const char *fallback,
                   const limits *allowed);

/* New objects: the options that a solver takes, and those with its name. */
json_t *solver_options_to_json(const solver *algorithm, const solver_options *options);
json_t *entrant_to_json(const entrant *who, bool with_logs);

#endif
