/* What a user's own program printed of its search. A log never changes once read, so any thread may
 * use it. */
#ifndef COMMON_LOGS_LOG_H
#define COMMON_LOGS_LOG_H

#include "common/base/fields.h"
#include "common/base/limits.h"
#include "common/solvers/solver.h"

typedef enum { SEARCH_BFS, SEARCH_DFS, SEARCH_DIJKSTRA, SEARCH_ASTAR, SEARCH_GREEDY } search_kind;
extern const char *const search_kind_names[]; /* ends with NULL */

/* Coordinates as the user gave them, which may lie outside the maze. */
typedef struct {
    int32_t x, y;
} spot;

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
    char *title, *text; /* each may be NULL; `text` is the file that the log came from */
    log_entry *entries;
    uint32_t count, capacity;
    spot *path;
    uint32_t path_length, path_capacity;
    bool has_entries, has_path; /* an empty path claims that there is none */
    uint32_t skipped_lines, first_skipped_line;
    uint32_t path_heading_line; /* the last line that announced a path, or 0 */
    json_t *unknown_keys;       /* the first few in expansions, as an object of nulls; or NULL */
} search_log;

/* Reads `algorithm`, `heuristic`, `weight`, `title`, and either `expanded` and `path` or `log`
 * (the text of a log file). NULL on a problem, which stays in `from`. Does not call fields_finish.
 */
search_log *search_log_read(fields *from, const limits *allowed);
void search_log_free(search_log *log); /* accepts NULL */

/* A new object that search_log_read turns back into the log; without `entries`, just the
 * algorithm, its options and the title. */
json_t *search_log_to_json(const search_log *log, bool entries);

/* Only for a log that is still being made. */
void log_add_to_path(search_log *log, spot at);

/* NO_CELL outside the maze. */
static inline cell cell_at(const maze *grid, spot at) {
    bool inside = (uint32_t)at.x < grid->width && (uint32_t)at.y < grid->height;
    return inside ? maze_cell(grid, (uint32_t)at.x, (uint32_t)at.y) : NO_CELL;
}

static inline spot spot_of(const maze *grid, cell at) {
    return (spot){(int32_t)maze_x(grid, at), (int32_t)maze_y(grid, at)};
}

static inline bool uses_heuristic(search_kind kind) {
    return kind == SEARCH_ASTAR || kind == SEARCH_GREEDY;
}

static inline bool minimises_cost(search_kind kind) {
    return kind == SEARCH_ASTAR || kind == SEARCH_DIJKSTRA;
}

#endif
