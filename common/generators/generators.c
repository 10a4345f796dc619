#include "common/generators/generator.h"

#include <string.h>

extern const generator backtracker_generator, kruskal_generator, prim_generator,
    prim_cells_generator, wilson_generator, aldous_broder_generator, division_generator,
    tessellation_generator, eller_generator, sidewinder_generator, binary_tree_generator,
    hunt_and_kill_generator, growing_tree_generator, automaton_maze_generator,
    automaton_mazectric_generator, empty_generator, scatter_generator, caves_generator,
    dungeon_generator, micromouse_generator;

const generator *const generators[] = {
    &backtracker_generator,  &kruskal_generator,        &prim_generator,
    &prim_cells_generator,   &wilson_generator,         &aldous_broder_generator,
    &division_generator,     &tessellation_generator,   &eller_generator,
    &sidewinder_generator,   &binary_tree_generator,    &hunt_and_kill_generator,
    &growing_tree_generator, &automaton_maze_generator, &automaton_mazectric_generator,
    &empty_generator,        &scatter_generator,        &caves_generator,
    &dungeon_generator,      &micromouse_generator,     NULL,
};

const char *const tree_pick_names[] = {"mix", "newest", "oldest", "random", NULL};

const generator *generator_named(const char *name) {
    for (const generator *const *row = generators; *row; row++)
        if (strcmp((*row)->name, name) == 0) return *row;
    return NULL;
}
