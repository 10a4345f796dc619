#include "client/command/scen_report.h"

#include "client/command/files.h"
#include "client/command/results.h"
#include "common/base/memory.h"
#include "common/maze/distances.h"

#include <inttypes.h>
#include <stdio.h>

void print_heading(row_style style) {
    if (style.as_json) return;
    printf("line,bucket,start_x,start_y,goal_x,goal_y,expected,found,expanded,time_us,status%s\n",
           style.map ? ",map,solver" : "");
}

static void print_csv(row_style style, const scenario_row *row, const solution *result,
                      const char *status) {
    printf("%u,%u,%u,%u,%u,%u,%.15g,", row->line, row->bucket, row->start.x, row->start.y,
           row->goal.x, row->goal.y, row->length);
    if (result && result->status == SOLVE_FOUND) printf("%.12g", cost_to_double(result->cost));
    if (result)
        printf(",%" PRIu64 ",%.1f,%s", result->expanded, result->time_us, status);
    else
        printf(",,,%s", status);
    if (style.map) {
        putchar(',');
        csv_print_text(style.map);
        putchar(',');
        csv_print_text(style.solver);
    }
    putchar('\n');
}

static void print_object(row_style style, const scenario_row *row, const solution *result,
                         const char *status) {
    bool found = result && result->status == SOLVE_FOUND;
    print_json(json_pack(
        "{sI sI s[II] s[II] so so so? so? ss ss* ss*}", "line", (json_int_t)row->line, "bucket",
        (json_int_t)row->bucket, "start", (json_int_t)row->start.x, (json_int_t)row->start.y,
        "goal", (json_int_t)row->goal.x, (json_int_t)row->goal.y, "expected",
        number_to_json(row->length), "found", cost_to_json(found ? result->cost : COST_INFINITE),
        "expanded", result ? json_integer((json_int_t)result->expanded) : NULL, "time_us",
        result ? number_to_json(result->time_us) : NULL, "status", status, "map", style.map,
        "solver", style.solver));
}

void print_query(row_style style, const scenario_row *row, const solution *result,
                 const char *status) {
    (style.as_json ? print_object : print_csv)(style, row, result, status);
}

/* A solver is wrong only where it breaks its own promise. */
static const char *tally_path(tally *sums, const scenario_row *row, const solution *result) {
    bool matches = scenario_row_matches(row, result->cost);
    double length = cost_to_double(result->cost),
           ratio = matches || row->length <= 0 ? 1 : length / row->length;
    sums->found++;
    sums->matched += matches;
    sums->ratio_sum += ratio;
    sums->worst_ratio = GREATER(sums->worst_ratio, ratio);
    if (matches) return "match";
    bool promised = result->optimal && result->objective == OBJECTIVE_GOAL;
    if (length > row->length && !promised) return "longer";
    if (result->objective == OBJECTIVE_ANY_ANGLE) return "shorter";
    sums->wrong++;
    return "mismatch";
}

const char *tally_row(tally *sums, const scenario_row *row, const solution *result) {
    if (!result) {
        sums->skipped++;
        return "skipped";
    }
    sums->rows++;
    sums->expanded += result->expanded;
    sums->time_us += result->time_us;
    if (!result->landmarks_cached) sums->tables_us += result->landmarks_time_us;
    if (result->status == SOLVE_FOUND) return tally_path(sums, row, result);
    sums->wrong += result->status == SOLVE_UNREACHABLE || result->optimal;
    return solve_status_names[result->status];
}

table totals_new(void) {
    table totals = {.alignment = "llrrrrrrrr", .is_aside = true};
    table_add_all(&totals, (const char *[]){"map", "solver", "rows", "found", "wrong", "time",
                                            "expanded", "cost/best", "worst", "landmarks", NULL});
    return totals;
}

void totals_add(table *totals, const char *map, const char *solver_label, const tally *sums) {
    table_add_all(totals, (const char *[]){map, solver_label, NULL});
    table_add(totals, "%zu", sums->rows);
    table_add(totals, "%zu", sums->found);
    table_add(totals, "%zu", sums->wrong);
    if (sums->rows) {
        table_add_time(totals, sums->time_us / (double)sums->rows);
        table_add(totals, "%.0f", (double)sums->expanded / (double)sums->rows);
    } else {
        table_add_all(totals, (const char *[]){"-", "-", NULL});
    }
    if (sums->found) {
        table_add(totals, "%.4f", sums->ratio_sum / (double)sums->found);
        table_add(totals, "%.4f", sums->worst_ratio);
    } else {
        table_add_all(totals, (const char *[]){"-", "-", NULL});
    }
    if (sums->tables_us > 0)
        table_add_time(totals, sums->tables_us);
    else
        table_add(totals, "-");
}
