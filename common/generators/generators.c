#include "common/generators/generator.h"

#include <string.h>

extern const generator backtracker_generator, kruskal_generator;

const generator *const generators[] = {&backtracker_generator, &kruskal_generator, NULL};

const char *const tree_pick_names[] = {"mix", "newest", "oldest", "random", NULL};

const generator *generator_named(const char *name) {
    for (const generator *const *row = generators; *row; row++)
        if (strcmp((*row)->name, name) == 0) return *row;
    return NULL;
}
