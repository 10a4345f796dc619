/* Searches as students write them, right and with planted bugs, apart from the engine. They print
 * their logs into a buffer, so that thousands can be graded in a moment. Any thread. */
#ifndef TESTS_SUPPORT_ZOO_H
#define TESTS_SUPPORT_ZOO_H

#include "common/grade/grade.h"

typedef enum {
    NO_BUG,
    NO_DECREASE_KEY,
    CLOSES_ON_PUSH,
    KEEPS_OLD_KEY,
    HEAP_NOT_SIFTED,
    KEEPS_OLD_PARENT,
    OVERWRITES_PARENT,
    STOPS_ON_SIGHT,
    IGNORES_COSTS,
    PAYS_FOR_CELL_LEFT,
    DOUBLES_H,
    SQUARES_H,
    MANHATTAN_WITH_DIAGONALS,
    ADDS_H_TO_G,
    FORGETS_G,
    FORGETS_H,
    GREEDY_ADDS_G,
    WRONG_END_OF_LIST,
    NEVER_MARKS,
    MISSES_FIRST_ROW,
    MISSES_LAST_ROW,
    MISSES_FIRST_COLUMN,
    MISSES_LAST_COLUMN,
    ASSUMES_SQUARE,
    MISSES_A_DIRECTION,
    IGNORES_WALLS,
    CUTS_CORNERS,
    CHEAP_DIAGONALS,
    SILENT_WITHOUT_PATH,
    PATH_IS_ALL_VISITED,
    BUG_COUNT,
} planted_bug;
extern const char *const bug_names[BUG_COUNT];

/* What comes first among cells of one rank. */
typedef enum {
    OLDEST,
    NEWEST,
    LOWER_H,
    LOWER_G,
    BY_X_Y,
    BY_ROW_COLUMN,
    AS_THE_HEAP_FALLS,
    TIE_COUNT
} tie_break;

typedef struct {
    search_kind kind;
    planted_bug bug;
    tie_break ties;
    bool is_euclidean, marks_on_pop, prints_details;
    convention habit;
    uint32_t order[8]; /* of the directions */
} student;

/* The rest of the style is drawn at random. */
student student_of(search_kind kind, planted_bug bug, dice *random);

/* Whether there is a maze in the assignment on which the bug makes a wrong log. */
bool bug_can_show(const student *who, const assignment *task);

/* An examiner's `run`, for a student. */
void student_run(void *who, const maze *grid, attempt *made);

/* The caller releases its claims. */
examiner zoo_examiner(search_kind kind, assignment task);

typedef struct {
    uint32_t bugs, missed, right, accused;
    uint32_t most_runs_to_decide, large_failures;
} zoo_tally;

/* Every kind of assignment on squares, and then on the other shapes. Their `kind` is not set. */
enum { ZOO_ON_SQUARES = 8, ZOO_ASSIGNMENTS = ZOO_ON_SQUARES + 6 };
assignment zoo_assignment(unsigned number);

/* Grades a right program and every bug that can show, for each algorithm, in styles drawn from the
 * seed. Prints each wrong grade. */
void zoo_grade_all(assignment task, const char *seed, zoo_tally *tally);

#endif
