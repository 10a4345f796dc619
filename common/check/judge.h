/* The parts of a verdict. Private to this folder.
 *
 * Correct programs differ, and a log does not say which kind wrote it. So a log is followed under
 * one set of rules after another, and is wrong only if it breaks them all. */
#ifndef COMMON_CHECK_JUDGE_H
#define COMMON_CHECK_JUDGE_H

#include "common/check/goals.h"

#include <math.h>

typedef enum {
    MISTAKE_NONE,
    MISTAKE_OUTSIDE_MAZE,
    MISTAKE_THROUGH_WALL,
    MISTAKE_CUT_CORNER,
    MISTAKE_NOT_REACHED,
    MISTAKE_WRONG_PARENT,
    MISTAKE_WRONG_G,
    MISTAKE_OUT_OF_ORDER,
    MISTAKE_OVERESTIMATES,
    MISTAKE_INCONSISTENT,
    MISTAKE_STOPPED_EARLY,
    MISTAKE_GAVE_UP,
    MISTAKE_BROKEN_PATH,
    MISTAKE_PATH_TOO_LONG,
    MISTAKE_MISSING_EXPANSIONS,
    MISTAKE_MISSING_PATH,
    MISTAKE_WRONG_HEURISTIC,
    MISTAKE_UNREADABLE,
} mistake;

#define NO_STEP UINT32_MAX

/* Starts as {0}, which means that nothing is wrong. */
typedef struct {
    mistake mistake;
    uint32_t step;       /* in the entries, or NO_STEP */
    uint32_t path_index; /* or NO_STEP */
    uint64_t progress;   /* how much of the log was right before it */
    spot cells[2];
    unsigned cell_count;
    char detail[512];
} finding;

/* A log, one way to read its cells and amounts, and the maze that it claims to search. */
typedef struct {
    const maze *grid;
    const search_log *log;
    convention habit;
    goal_tree goals;
    maze *with_log_ends; /* owned; `grid`, if the log supplied the ends; else NULL */
    cost *to_goal;       /* made on first use: see true_distance */
    double unit;         /* what the log's g and h count for a straight move on plain ground */
    double g_rounding, h_rounding; /* how far printing may have moved them */
} trial;

/* Borrows both. It starts in our own convention and unit. */
trial trial_of(const maze *grid, const search_log *log);
void trial_free(trial *given);
void trial_set_unit(trial *given, double unit);

/* The unit that the first moves of the log suggest, in its convention; or 1. */
double likely_unit(const trial *given);

/* NO_CELL outside the maze. */
static inline cell cell_at(const trial *given, spot at) {
    return cell_written(given->grid, given->habit, at);
}

static inline spot spot_of(const trial *given, cell at) {
    return spot_written(given->grid, given->habit, at);
}

/* What the coordinates of a cell may be, to follow "outside the maze: ". */
typedef struct {
    char text[80];
} bounds_text;
bounds_text bounds_in_words(const trial *given);

typedef enum { H_EXACT, H_TRUNCATED, H_ROUNDED } h_cut;
typedef enum { CORNERS_KEPT, CORNERS_BRUSHED, CORNERS_IGNORED } corner_rule;

/* One way to write a search. */
typedef struct {
    search_kind kind;
    heuristic heuristic;
    double diagonal;    /* its value for the square root of 2 */
    bool marks_on_push; /* DFS */
    bool reopens;       /* a cell listed again passes on its better g */
    bool skips_stale;   /* greedy: a superseded copy may come out first, and add no cells */
    bool counts_moves;  /* g ignores costs */
    bool own_heuristic; /* h is what the log says, and no formula */
    bool logs_raw_h;    /* without the weight */
    bool prints_whole;  /* g and h are printed as whole numbers, but not used so */
    h_cut cuts_h;       /* h is used as a whole number */
    bool allows_inconsistency;
    /* No correct program has these; they explain a mistake. */
    corner_rule corners;
    bool ignores_terrain;
    bool keeps_first_way;
    bool sums_h;    /* a cell passes on its f as if it were its g */
    unsigned moves; /* 0 for the maze's own */
} rules;

/* What following a log showed. */
typedef struct {
    finding found;
    uint32_t repeats;  /* entries for cells that were expanded before */
    bool could_reopen; /* an expanded cell was reached again more cheaply */
    double goal_g;     /* the least that reached a goal, or infinite */
} outcome;

outcome follow_log(trial *given, const rules *by);

/* The first logged h that A* must not use. */
finding judge_heuristic(trial *given, const rules *by);

/* What the rules' formula gives, in the maze's units and without the weight. */
double formula_h(const trial *given, const rules *by, cell at);

/* The first step whose logged h is not that, give or take printing unless `exactly`; or NO_STEP. */
uint32_t first_h_off_formula(const trial *given, const rules *by, bool exactly);

static inline bool h_follows_formula(const trial *given, const rules *by) {
    return first_h_off_formula(given, by, false) == NO_STEP;
}

/* How far printing may have moved an amount, given the trial's `g_rounding` or `h_rounding`. */
static inline double printing_slack(const trial *given, const rules *by, double rounding) {
    return by->prints_whole ? 0.999 / given->unit : rounding;
}

/* A logged h in the maze's units and without the weight, or NaN. */
double logged_h(const trial *given, const rules *by, const log_entry *entry);

/* A log's path, from the start to a goal. The caller frees `cells`. */
typedef struct {
    finding found; /* the rest is set only if there is no mistake */
    cell *cells;
    uint32_t length;
    cost cost;
    bool was_backwards, lacked_start, had_waypoints;
} walked_path;

/* `count` must not be 0. */
walked_path walk_path(const trial *given, const spot *listed, uint32_t count);

/* Whether a walkable path is as short as the algorithm promises. */
finding judge_length(trial *given, const walked_path *path);

/* To the nearest goal, or COST_INFINITE. */
cost true_distance(trial *given, cell from);

/* MISTAKE_NONE for a legal move, MISTAKE_NOT_REACHED if the cells are not neighbours. */
mistake move_mistake(const maze *grid, cell from, cell to);

/* Why such a move is not legal, to follow "but". */
const char *move_mistake_reason(const maze *grid, cell from, cell to);

/* The caller adds the cells; "Step N " goes before the detail unless `step` is NO_STEP. */
__attribute__((format(printf, 3, 4))) finding finding_of(mistake what, uint32_t step,
                                                         const char *format, ...);
finding with_cell(finding found, spot at);

#define XY(at) (at).x, (at).y

/* An amount as people read it; the text lasts to the end of the expression. */
typedef struct {
    char text[32];
} numeral;
numeral numeral_of(double amount);
#define SHOWN(amount) (numeral_of(amount).text)

/* Sums in single precision drift by this much on long paths, yet it stays below any real gap
 * between whole costs. */
static inline double drift(double amount) {
    double relative = 1e-9 + 3e-5 * fabs(amount);
    return relative < 0.25 ? relative : 0.25;
}

#endif
