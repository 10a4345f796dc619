#include "tests/support/zoo.h"

#include "common/base/memory.h"

#include <stdio.h>

#define NAMED(bug) [bug] = #bug
const char *const bug_names[BUG_COUNT] = {
    NAMED(NO_BUG),
    NAMED(NO_DECREASE_KEY),
    NAMED(CLOSES_ON_PUSH),
    NAMED(KEEPS_OLD_KEY),
    NAMED(HEAP_NOT_SIFTED),
    NAMED(KEEPS_OLD_PARENT),
    NAMED(OVERWRITES_PARENT),
    NAMED(STOPS_ON_SIGHT),
    NAMED(IGNORES_COSTS),
    NAMED(PAYS_FOR_CELL_LEFT),
    NAMED(DOUBLES_H),
    NAMED(SQUARES_H),
    NAMED(MANHATTAN_WITH_DIAGONALS),
    NAMED(ADDS_H_TO_G),
    NAMED(FORGETS_G),
    NAMED(FORGETS_H),
    NAMED(GREEDY_ADDS_G),
    NAMED(WRONG_END_OF_LIST),
    NAMED(NEVER_MARKS),
    NAMED(MISSES_FIRST_ROW),
    NAMED(MISSES_LAST_ROW),
    NAMED(MISSES_FIRST_COLUMN),
    NAMED(MISSES_LAST_COLUMN),
    NAMED(ASSUMES_SQUARE),
    NAMED(MISSES_A_DIRECTION),
    NAMED(IGNORES_WALLS),
    NAMED(CUTS_CORNERS),
    NAMED(CHEAP_DIAGONALS),
    NAMED(SILENT_WITHOUT_PATH),
    NAMED(PATH_IS_ALL_VISITED),
};

student student_of(search_kind kind, planted_bug bug, dice *random) {
    student who = {kind, bug, .order = {0, 1, 2, 3, 4, 5, 6, 7}};
    who.ties = dice_below(random, TIE_COUNT);
    who.is_euclidean = dice_coin(random);
    who.marks_on_pop = dice_coin(random);
    who.prints_details = dice_coin(random);
    who.habit.axes = AXES_XY + dice_below(random, 3);
    who.habit.origin = dice_below(random, 4) == 0;
    dice_shuffle(random, who.order, COUNT_OF(who.order));
    return who;
}

/* A move costs what the cell that it enters does, so Dijkstra's first way to a cell is the best
 * unless there are diagonals. On plain squares A* finds a better one only among ties. */
static bool finds_better_ways(const student *who, const assignment *task) {
    if (task->moves == 8) return minimises_cost(who->kind);
    bool never_ties =
        who->ties == LOWER_G || (task->shape == &triangle_tiling && who->is_euclidean);
    return who->kind == SEARCH_ASTAR && (task->costs || !never_ties);
}

bool bug_can_show(const student *who, const assignment *task) {
    bool is_astar = who->kind == SEARCH_ASTAR, by_cost = minimises_cost(who->kind);
    switch (who->bug) {
    case NO_DECREASE_KEY:
    case CLOSES_ON_PUSH:
    case KEEPS_OLD_KEY:
    case HEAP_NOT_SIFTED:
    case KEEPS_OLD_PARENT:
        return finds_better_ways(who, task);
    case OVERWRITES_PARENT:
        return by_cost ? finds_better_ways(who, task) || task->costs
                       : who->kind == SEARCH_BFS && task->moves == 8;
    case STOPS_ON_SIGHT:
        return is_astar ? task->costs && task->thin_walls : by_cost;
    case IGNORES_COSTS:
    case PAYS_FOR_CELL_LEFT:
        return by_cost && task->costs;
    case DOUBLES_H:
    case SQUARES_H:
    case ADDS_H_TO_G:
    case FORGETS_G:
        return is_astar;
    case FORGETS_H:
        return uses_heuristic(who->kind);
    case MANHATTAN_WITH_DIAGONALS:
        return is_astar && task->moves == 8;
    case GREEDY_ADDS_G:
        return who->kind == SEARCH_GREEDY;
    case NEVER_MARKS:
    case SILENT_WITHOUT_PATH:
        return true;
    case CUTS_CORNERS:
        return task->moves == 8;
    case CHEAP_DIAGONALS:
        return by_cost && task->moves == 8;
    default:
        return who->bug != NO_BUG;
    }
}

assignment zoo_assignment(unsigned number) {
    if (number >= ZOO_ON_SQUARES)
        return (assignment){.shape = tilings[1 + (number - ZOO_ON_SQUARES) / 2],
                            .moves = 4,
                            .costs = number & 1,
                            .thin_walls = true};
    return (assignment){.shape = &square_tiling,
                        .moves = number & 1 ? 8 : 4,
                        .costs = number & 2,
                        .thin_walls = !(number & 4)};
}

examiner zoo_examiner(search_kind kind, assignment task) {
    json_t *claims = json_pack("{ss sb}", "algorithm", search_kind_names[kind], "strict", true);
    task.kind = kind;
    return (examiner){task, claims, LIMITS_DEFAULT, student_run};
}

static void grade_one(const examiner *by, student who, const char *seed, zoo_tally *tally) {
    grade result = grade_program(by, &who, seed);
    bool passed = !result.grid, is_right = who.bug == NO_BUG;
    *(is_right ? &tally->right : &tally->bugs) += 1;
    *(is_right ? &tally->accused : &tally->missed) += passed != is_right;
    tally->most_runs_to_decide = GREATER(tally->most_runs_to_decide, result.passed + !passed);
    tally->large_failures += !passed && result.grid->present_count > SMALL_MAZE_CELLS;
    if (passed != is_right)
        printf("%s with %s, ties %d, %s h, %s details, seed %s: %s\n", search_kind_names[who.kind],
               bug_names[who.bug], who.ties, who.is_euclidean ? "Euclidean" : "tight",
               who.prints_details ? "with" : "no", seed,
               passed ? "passed" : json_string_value(json_object_get(result.verdict, "detail")));
    grade_free(&result);
}

void zoo_grade_all(assignment task, const char *seed, zoo_tally *tally) {
    dice random = dice_for(seed, "students");
    for (search_kind kind = 0; search_kind_names[kind]; kind++) {
        examiner by = zoo_examiner(kind, task);
        for (planted_bug bug = NO_BUG; bug < BUG_COUNT; bug++) {
            student who = student_of(kind, bug, &random);
            if (bug == NO_BUG || bug_can_show(&who, &task)) grade_one(&by, who, seed, tally);
        }
        json_decref(by.claims);
    }
}
