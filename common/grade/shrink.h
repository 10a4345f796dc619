/* Looks for a smaller maze on which a program still fails. Private to this folder. */
#ifndef COMMON_GRADE_SHRINK_H
#define COMMON_GRADE_SHRINK_H

#include "common/grade/exam.h"

typedef struct {
    const assignment *task;
    dice random;
    /* Runs the program. On true the maze has become the one to beat. */
    bool (*fails)(void *context, maze *grid);
    bool (*may_go_on)(void *context);
    void *context;
} shrinker;

/* Borrows `failed`. */
void shrink(shrinker *how, maze *failed);

#endif
