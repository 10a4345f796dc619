/* What a user's own program printed of its search. A log never changes once read, so any thread may
 * use it. */
#ifndef COMMON_LOGS_LOG_H
#define COMMON_LOGS_LOG_H

#include "common/base/fields.h"
#include "common/base/limits.h"
#include "common/logs/convention.h"
#include "common/logs/reading.h"
#include "common/solvers/solver.h"

typedef enum { SEARCH_BFS, SEARCH_DFS, SEARCH_DIJKSTRA, SEARCH_ASTAR, SEARCH_GREEDY } search_kind;
extern const char *const search_kind_names[]; /* ends with NULL */

typedef struct {
    spot at, parent;
    bool has_parent;
    uint32_t line; /* in a text log, or 0 */
    double g, h;   /* or NaN */
} log_entry;

typedef struct {
    search_kind kind;
    heuristic heuristic; /* HEURISTIC_FOR_MOVES if none was named */
    double weight;
    axes coordinates;
    bool strict;
    char *title, *text; /* each may be NULL; `text` is the file that the log came from */
    log_entry *entries;
    uint32_t count, capacity;
    spot *path;
    uint32_t path_length, path_capacity;
    bool has_entries, has_path; /* an empty path claims that there is none */
    bool path_has_moves;        /* it came as directions, so its spots are x and y from the start */
    bool names_rows;            /* its words say that the cells are (row, column) */
    bool names_axes;            /* some cell came with words for its coordinates */
    spot source, *destinations; /* the ends that a Posthoc trace names */
    uint32_t destination_count, destination_capacity;
    bool has_source;
    uint32_t skipped_lines, first_skipped_line;
    uint32_t path_heading_line; /* the last line that announced a path, or 0 */
    json_t *unknown_keys;       /* the first few in expansions, as an object of nulls; or NULL */
    uint32_t answer_line;       /* of an answer that no word announced, or 0 */
    /* The rest is for lines of text. */
    bool is_lines;
    bool is_guess; /* nothing in the words says that the entries are expansions */
    log_reading reading;
    log_doubts doubts;
    log_entry opening; /* the cell that is called the start, or else the first; if it has a line */
} search_log;

/* Reads `algorithm`, `heuristic`, `weight`, `coordinates`, `strict`, `title`, and either `expanded`
 * and `path` or `log` (the text of a log file). NULL on a problem, which stays in `from`. Does not
 * call fields_finish. */
search_log *search_log_read(fields *from, const limits *allowed);

/* Of a log of lines. NULL if its text cannot be read in that way. */
search_log *search_log_reread(const search_log *log, const log_reading *how);

/* Of a log of lines, without its `title` and `text`. */
search_log *search_log_copy(const search_log *log);
void search_log_free(search_log *log); /* accepts NULL */

/* A new object that search_log_read turns back into the log; without `entries`, just the
 * algorithm, its options and the title. */
json_t *search_log_to_json(const search_log *log, bool entries);

/* Whether the text has a phrase such as "no solution" or "cannot be reached". */
bool says_no_path(const char *text);

/* Only for a log that is still being made. */
void log_add_to_path(search_log *log, spot at);

static inline bool uses_heuristic(search_kind kind) {
    return kind == SEARCH_ASTAR || kind == SEARCH_GREEDY;
}

static inline bool minimises_cost(search_kind kind) {
    return kind == SEARCH_ASTAR || kind == SEARCH_DIJKSTRA;
}

#endif
