#include "common/api/compare.h"
#include "client/command/command.h"
#include "client/command/files.h"
#include "client/command/results.h"
#include "client/command/terminal.h"

static void show_progress(void *bar, uint32_t mazes_done, uint32_t maze_count) {
    progress_update(bar, mazes_done, maze_count);
}

/* Adds two cells: the mean and the standard deviation. */
static void add_spread(table *rows, const json_t *figures, double scale, int decimals) {
    if (json_is_object(figures)) {
        table_add(rows, "%.*f", decimals, number_member(figures, "mean") * scale);
        table_add(rows, "%.*f", decimals, number_member(figures, "stddev") * scale);
    } else {
        table_add_all(rows, (const char *[]){"-", "-", NULL});
    }
}

static void print_comparison(const json_t *reply) {
    printf("%.0fx%.0f, the mean of %.0f seeds\n\n", number_member(reply, "width"),
           number_member(reply, "height"), number_member(reply, "seeds"));
    table rows = {.alignment = "llrrrrrr"};
    table_add_all(&rows, (const char *[]){"generator", "solver", "found", "explored %", "sd",
                                          "cost/best", "sd", "time", NULL});
    const json_t *results = json_object_get(reply, "results");
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *pair = json_array_get(results, i), *time = json_object_get(pair, "time_us");
        table_add(&rows, "%s", text_member(pair, "generator"));
        table_add(&rows, "%s", text_member(pair, "solver"));
        table_add(&rows, "%.0f", number_member(pair, "found"));
        add_spread(&rows, json_object_get(pair, "explored_share"), 100, 1);
        add_spread(&rows, json_object_get(pair, "cost_ratio"), 1, 2);
        if (json_is_object(time))
            table_add_time(&rows, number_member(time, "mean"));
        else
            table_add(&rows, "-");
    }
    table_print(&rows);
}

static exit_code compare(invocation *call) {
    progress bar = {.unit = "mazes"};
    json_t *reply = compare_run(&call->query, &call->allowed, show_progress, &bar);
    progress_erase(&bar);
    if (!reply) return EXIT_BAD_INPUT;
    if (call->json)
        print_json(json_incref(reply));
    else
        print_comparison(reply);
    json_decref(reply);
    return EXIT_OK;
}

const command compare_command = {
    .name = "compare",
    .operands = "",
    .summary = "Run generators against solvers over many seeds",
    .help = "Options:\n"
            "  --generators LIST       every perfect generator by default\n"
            "  --solvers LIST          dfs,bfs,astar by default\n"
            "  --seeds N               mazes from each generator; 10 by default\n"
            "  --max-work N            the budget of events, for a large comparison\n"
            "  --json                  the answer of /api/v1/compare\n"
            "The other recipe and solver options of `mazecast solve` apply too.\n",
    .examples = "  mazecast compare --solvers bfs,astar --width 50 --height 50 --seeds 100\n"
                "  mazecast compare --generators prim,empty --loops 0.5 --terrain 0.3 --json\n",
    .run = compare,
};
