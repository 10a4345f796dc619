/* zoo [SEEDS [shapes]]   grades the zoo of planted bugs and right programs under many seeds. */
#include "tests/support/zoo.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    long seeds = argc > 1 ? strtol(argv[1], NULL, 10) : 100;
    bool is_sound = true;
    for (unsigned number = argc > 2 ? ZOO_ON_SQUARES : 0; number < ZOO_ASSIGNMENTS; number++) {
        assignment task = zoo_assignment(number);
        zoo_tally tally = {0};
        for (long i = 0; i < seeds; i++) {
            char seed[24];
            snprintf(seed, sizeof seed, "%ld", i);
            zoo_grade_all(task, seed, &tally);
        }
        printf(
            "%s, %u moves, %s, %s: %u of %u bugs missed, %u of %u right programs accused, at most "
            "%u runs to "
            "decide, %u failures left above %d cells\n",
            task.shape->name, task.moves, task.costs ? "costs" : "no costs",
            task.thin_walls ? "thin walls" : "blocks", tally.missed, tally.bugs, tally.accused,
            tally.right, tally.most_runs_to_decide, tally.large_failures, SMALL_MAZE_CELLS);
        is_sound &= !tally.accused && (!tally.missed || number >= ZOO_ON_SQUARES);
    }
    return !is_sound;
}
