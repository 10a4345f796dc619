/* What is inside a search_log, and the readers that fill one in. Private to this folder. */
#ifndef COMMON_CHECK_LOG_H
#define COMMON_CHECK_LOG_H

#include "common/check/check.h"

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

struct search_log {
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
};

log_entry log_entry_blank(void);
void log_add_entry(search_log *log, log_entry entry);
void log_add_to_path(search_log *log, spot at);
void log_add_unknown_key(search_log *log, const char *key);

/* Fails unless both are whole numbers of a sane size. */
bool spot_from_numbers(double x, double y, spot *at);

/* Each appends to the log. Either list may be NULL. */
bool log_read_lists(search_log *log, json_t *expanded, json_t *path, problem *error);
bool log_read_posthoc(search_log *log, json_t *events, problem *error);
bool log_read_yaml(search_log *log, const char *text, const limits *allowed, problem *error);
bool log_read_lines(search_log *log, char *text, problem *error); /* overwrites the text */

/* Whether a line of the text opens the events of a Posthoc trace in YAML. */
bool log_is_yaml(const char *text);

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
