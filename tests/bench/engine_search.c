/* A* and jump point search beside Boost Graph's A*, on benchmark maps. */
#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/formats/scenario.h"
#include "tests/bench/boost_peer.h"
#include "tests/bench/engine.h"
#include "tests/support/engine.h"
#include "tests/support/maze_files.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Spread evenly over a scenario file, and so over all its path lengths. */
enum { QUERIES = 200 };

static const struct {
    const char *name, *stand_in;
} maps[] = {
    {"brc202d", "generator=automaton-maze&rooms=60&room_min=20&room_max=50"},
    {"maze512-1-0", "generator=automaton-mazectric"},
    {"8room_000", "generator=automaton-maze&rooms=1500&room_min=7&room_max=7"},
    {"random512-10-0", "generator=scatter&density=0.1"},
    {"Aftershock", "generator=scatter&density=0.01"},
};

static maze *published_queries(const char *name, maze **queries) {
    char path[256];
    snprintf(path, sizeof path, "%s/movingai/%s.map", corpus_folder(), name);
    maze *map = maze_from_file(path);
    snprintf(path, sizeof path, "%s/movingai/%s.map.scen", corpus_folder(), name);
    buffer text = file_contents(path);
    scenario rows;
    problem error;
    bool valid = scenario_read(text.data, text.size, &rows, &error);
    for (size_t i = 0; i < QUERIES && valid; i++)
        valid = (queries[i] = scenario_row_maze(&rows.rows[i * rows.count / QUERIES], map, &error));
    if (!valid) {
        fprintf(stderr, "%s: %s\n", path, error.detail);
        exit(1);
    }
    scenario_free(&rows);
    buffer_free(&text);
    return map;
}

static maze *generated_queries(const char *recipe_query, maze **queries) {
    maze *map = maze_from_query("width=512&height=512&moves=8&seed=1&%s", recipe_query);
    dice random = {1};
    for (size_t i = 0; i < QUERIES;) {
        cell start = dice_below(&random, map->cell_count),
             goal = dice_below(&random, map->cell_count);
        problem error;
        i += (queries[i] = maze_with_ends(map, start, &goal, 1, 8, &error)) != NULL;
    }
    return map;
}

static double time_boost(struct boost_peer *peer, maze **queries, double *lengths) {
    double began = cpu_seconds();
    for (size_t i = 0; i < QUERIES; i++)
        lengths[i] = boost_peer_search(peer, queries[i]->start, queries[i]->goals[0]);
    return cpu_seconds() - began;
}

static double time_ours(const char *name, maze **queries, const double *lengths) {
    solver_memory *memory = solver_memory_new();
    double began = cpu_seconds();
    for (size_t i = 0; i < QUERIES; i++) {
        solution result = solver_run(solver_named(name), &(solver_options)SOLVER_OPTIONS_DEFAULT,
                                     queries[i], UINT64_MAX, memory, NULL);
        if (fabs(cost_to_double(result.cost) - lengths[i]) > 1e-6) {
            fprintf(stderr, "%s and Boost disagree on query %zu\n", name, i);
            exit(1);
        }
        solution_free(&result);
    }
    double spent = cpu_seconds() - began;
    solver_memory_free(memory);
    return spent;
}

void bench_search(void) {
    bool published = corpus_folder() != NULL;
    printf("Search: CPU microseconds a query, %d queries a map (%s)\n", QUERIES,
           published ? "Moving AI" : "generated stand-ins: CORPUS is not set");
    printf("%-16s %9s %9s %7s %9s %7s\n", "map", "Boost", "astar", "ratio", "jps", "ratio");
    double astar_product = 1, jps_product = 1, astar_least = INFINITY, map_count = 0;
    for (size_t m = 0; m < COUNT_OF(maps); m++) {
        maze *queries[QUERIES];
        maze *map = published ? published_queries(maps[m].name, queries)
                              : generated_queries(maps[m].stand_in, queries);
        struct boost_peer *peer = boost_peer_new(map->terrain, (int)map->width, (int)map->height);
        double lengths[QUERIES], boost = INFINITY, astar = INFINITY, jps = INFINITY;
        for (int round = 0; round < ROUNDS; round++) {
            boost = fmin(boost, time_boost(peer, queries, lengths));
            astar = fmin(astar, time_ours("astar", queries, lengths));
            jps = fmin(jps, time_ours("jps", queries, lengths));
        }
        printf("%-16s %9.0f %9.0f %6.1fx %9.1f %6.1fx\n", maps[m].name, boost * 1e6 / QUERIES,
               astar * 1e6 / QUERIES, boost / astar, jps * 1e6 / QUERIES, boost / jps);
        astar_product *= boost / astar;
        jps_product *= boost / jps;
        astar_least = fmin(astar_least, boost / astar);
        map_count++;
        for (size_t i = 0; i < QUERIES; i++)
            maze_release(queries[i]);
        boost_peer_free(peer);
        maze_release(map);
    }
    double astar_mean = pow(astar_product, 1 / map_count),
           jps_mean = pow(jps_product, 1 / map_count);
    printf("astar: geometric mean %.2fx (target 3: %s), least %.2fx (target 1.5: %s)\n", astar_mean,
           verdict(astar_mean >= 3), astar_least, verdict(astar_least >= 1.5));
    printf("jps: geometric mean %.1fx (target 15: %s)\n\n", jps_mean, verdict(jps_mean >= 15));
}
