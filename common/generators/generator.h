/* The table of generators. Constant, so any thread. */
#ifndef COMMON_GENERATORS_GENERATOR_H
#define COMMON_GENERATORS_GENERATOR_H

#include <stdbool.h>

typedef enum { PICK_MIX, PICK_NEWEST, PICK_OLDEST, PICK_RANDOM } tree_pick;
extern const char *const tree_pick_names[]; /* ends with NULL */

typedef struct {
    tree_pick pick;
    double density;
} generator_options;

#define GENERATOR_OPTIONS_DEFAULT                                                                  \
    { .pick = PICK_MIX, .density = 0.25 }

enum { TAKES_PICK = 1, TAKES_DENSITY = 2 };

struct builder;

typedef struct {
    const char *name, *title, *summary;
    const char *pseudocode; /* lines, each ending in " @cues": see static/model/cues.js */
    void (*generate)(struct builder *build);
    /* Or NULL: for a maze with too few dead ends to make loops of. */
    void (*add_loops)(struct builder *build, double share);
    unsigned usual_side; /* or 0 */
    unsigned extra_work; /* events a cell beyond the one that all are charged; an event is 30 ns */
    unsigned takes;
    const char *squares_only; /* why it runs on no other shape; or NULL */
    bool needs_rectangle;     /* and, for the same reason, under no mask */
    bool perfect;             /* exactly one route between any two cells */
} generator;

extern const generator *const generators[];         /* ends with NULL */
const generator *generator_named(const char *name); /* or NULL */

#endif
