/* A program prints more than its expansions, and each print statement has a wording of its own.
 * The lines with cells are kept by wording, and the likeliest is taken for the expansions. Private
 * to this folder. */
#ifndef COMMON_LOGS_WORDINGS_H
#define COMMON_LOGS_WORDINGS_H

#include "common/logs/line.h"

enum { MAX_WORDINGS = 32 };

/* The leads of lines that have none, and yet are not worded as a bare cell is. */
#define AN_OBJECT "{"
#define A_TUPLE "("
#define LOOSE_NUMBERS " "
#define A_RESULT "~"    /* a list that is no expansions, but may be the path */
#define CHOSEN_FORM "!" /* the lines that the reading names */

typedef struct {
    char lead[WORD_SIZE];
    bool is_list; /* of cells, on one line or more */
    bool names_rows, names_axes;
    bool is_title; /* as in "Searching from (0, 0) to (4, 4)" */
    log_entry *entries;
    uint32_t count, capacity;
    uint32_t lines, first_line;
    char unknown_key[WORD_SIZE];
    problem damage; /* the first such line that could not be read */
} wording;

/* Starts as {0}. */
typedef struct {
    wording *all;
    uint32_t count, capacity;
} wording_list;

/* Valid until the next call. NULL if there are too many. */
wording *wording_for(wording_list *list, const char *lead, bool is_list);

void wording_add(wording *kind, log_entry entry);

/* Moves the likeliest into the log. Fails if one of its own lines was damaged. */
bool wordings_settle(wording_list *list, search_log *log, problem *error);

typedef enum { ANNOUNCED_LIST, BARE_LIST, ANY_LIST } path_candidates;

/* Makes a path of the first such list after the last expansion, if there is one. A list is
 * announced if it stands under the line `path_mention`. There, or if it begins at the start, it may
 * have a cell a line. */
void wordings_take_path(wording_list *list, search_log *log, uint32_t path_mention,
                        path_candidates allowed);

/* Counts the lines that are left as skipped, and frees the list. */
void wordings_finish(wording_list *list, search_log *log);

#endif
