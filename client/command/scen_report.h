/* What `mazecast scen` prints: a line for each query, and a table of totals. One thread. */
#ifndef CLIENT_COMMAND_SCEN_REPORT_H
#define CLIENT_COMMAND_SCEN_REPORT_H

#include "client/command/table.h"
#include "common/formats/scenario.h"
#include "common/solvers/solver.h"

/* What one solver did, on one map or on all. Starts as {0}. */
typedef struct {
    size_t rows, found, matched, wrong, skipped;
    uint64_t expanded;
    double time_us, tables_us;
    double ratio_sum, worst_ratio; /* of a found path's cost to the best */
} tally;

typedef struct {
    bool as_json;
    const char *map, *solver; /* NULL where there is only one of each */
} row_style;

void print_heading(row_style style);

/* `result` is NULL for a row that was skipped. */
void print_query(row_style style, const scenario_row *row, const solution *result,
                 const char *status);

/* Counts a row, and returns its status. */
const char *tally_row(tally *sums, const scenario_row *row, const solution *result);

table totals_new(void);
void totals_add(table *totals, const char *map, const char *solver_label, const tally *sums);

#endif
