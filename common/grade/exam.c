/* Some bugs show on almost any maze with loops. Others almost never do, and each has a trap. */
#include "common/grade/exam.h"

#include "common/base/memory.h"
#include "common/grade/traps.h"

/* Drawn as maze_of_pattern reads them. */
#define ROUND_THE_EDGE "S..... #####. G####. .####. ......"
#define NEXT_DOOR ".S. .G."
#define BLIND_ALLEY "S...#G .####. ......"
#define SHUT_IN "S#. ##. ..G"

/* The first is not square, so that rows and columns cannot be taken for each other. */
static const maze_order openers[] = {
    {6, 4, 0.25, false}, {4, 7, 0.15, false}, {5, 6, 0.2, true}, {6, 5, 0.1, false}};
static const maze_order closers[] = {{9, 7, 0.25, false},   {7, 10, 0.15, false},
                                     {12, 8, 0.15, true},   {10, 13, 0.3, false},
                                     {16, 11, 0.25, false}, {19, 13, 0.2, true}};

static void add(exam *paper, maze *grid) {
    paper->mazes[paper->count++] = grid;
}

static void add_patterns(const assignment *task, dice *random, exam *paper) {
    add(paper, maze_of_pattern(task, ROUND_THE_EDGE, dice_below(random, 4), 0));
    add(paper, maze_of_pattern(task, ROUND_THE_EDGE, 4 + dice_below(random, 4), 0));
    const char *const corner_cases[] = {NEXT_DOOR, BLIND_ALLEY, SHUT_IN};
    for (size_t i = 0; i < COUNT_OF(corner_cases); i++) {
        unsigned turn = dice_below(random, 8);
        add(paper, maze_of_pattern(task, corner_cases[i], turn, dice_below(random, 16)));
    }
    for (const trap *each = traps; each->pattern; each++)
        if (each->kind == task->kind && each->moves == task->moves &&
            task->costs >= each->needs_costs)
            add(paper, maze_of_pattern(task, each->pattern, each->turn, dice_below(random, 16)));
}

/* With diagonals Dijkstra lowers a key so seldom, and by so little, that a heap which is not put
 * back in order shows only on a wide field that is searched to the end. */
static maze_order filler(const assignment *task, uint32_t number) {
    if (task->kind == SEARCH_DIJKSTRA && task->moves == 8)
        return (maze_order){61, 53, 0.06 + 0.03 * (number % 3), true};
    /* Other shapes have no traps, so they get more chances. */
    if (task->shape != &square_tiling && number >= 3)
        return (maze_order){3 * number + 4, 2 * number + 3, 0.2 + 0.07 * (number % 3),
                            number % 4 == 0};
    uint32_t side = number < 5 ? 5 : 8;
    return (maze_order){side + 1, side, 0.15 + 0.1 * (number % 3), number % 2};
}

exam exam_for(const assignment *task, const char *seed) {
    exam paper = {0};
    dice random = dice_for(seed, "exam");
    for (size_t i = 0; i < COUNT_OF(openers); i++)
        add(&paper, maze_to_order(task, openers[i], &random));
    if (task->shape == &square_tiling) add_patterns(task, &random, &paper);
    for (uint32_t i = 0; paper.count < EXAM_MAZES - COUNT_OF(closers); i++)
        add(&paper, maze_to_order(task, filler(task, i), &random));
    for (size_t i = 0; i < COUNT_OF(closers); i++)
        add(&paper, maze_to_order(task, closers[i], &random));
    return paper;
}

void exam_free(exam *paper) {
    while (paper->count)
        maze_release(paper->mazes[--paper->count]);
}
