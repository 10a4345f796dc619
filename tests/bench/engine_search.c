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

typedef struct {
    const char *solver_name;
    heuristic estimate;
    double seconds, expanded, table_seconds; /* on the latest map; the first is the best so far */
} contender;

static void time_ours(contender *who, maze **queries, const double *lengths) {
    solver_memory *memory = solver_memory_new();
    solver_options options = SOLVER_OPTIONS_DEFAULT;
    options.heuristic = who->estimate;
    who->expanded = 0;
    double began = cpu_seconds();
    for (size_t i = 0; i < QUERIES; i++) {
        solution result = solver_run(solver_named(who->solver_name), &options, queries[i],
                                     UINT64_MAX, memory, NULL);
        if (fabs(cost_to_double(result.cost) - lengths[i]) > 1e-6) {
            fprintf(stderr, "%s and Boost disagree on query %zu\n", who->solver_name, i);
            exit(1);
        }
        who->expanded += (double)result.expanded;
        who->table_seconds = result.landmarks_time_us / 1e6;
        solution_free(&result);
    }
    who->seconds = fmin(who->seconds, cpu_seconds() - began);
    solver_memory_free(memory);
}

/* Ratios on one map, or their geometric means. */
enum { ASTAR_TO_BOOST, JPS_TO_BOOST, LANDMARKS_TO_ASTAR, FEWER_EXPANDED, RATIO_COUNT };

static void race_on(size_t number, bool published, double ratios[RATIO_COUNT]) {
    maze *queries[QUERIES];
    maze *map = published ? published_queries(maps[number].name, queries)
                          : generated_queries(maps[number].stand_in, queries);
    struct boost_peer *peer = boost_peer_new(map->terrain, (int)map->width, (int)map->height);
    contender astar = {"astar", HEURISTIC_OCTILE, .seconds = INFINITY}, jps = astar, guided = astar;
    jps.solver_name = "jps";
    guided.estimate = HEURISTIC_LANDMARKS;
    double lengths[QUERIES], boost = INFINITY, per_query = 1e6 / QUERIES;
    for (int round = 0; round < ROUNDS; round++) {
        boost = fmin(boost, time_boost(peer, queries, lengths));
        time_ours(&astar, queries, lengths);
        time_ours(&jps, queries, lengths);
        time_ours(&guided, queries, lengths);
    }
    ratios[ASTAR_TO_BOOST] = boost / astar.seconds;
    ratios[JPS_TO_BOOST] = boost / jps.seconds;
    ratios[LANDMARKS_TO_ASTAR] = astar.seconds / guided.seconds;
    ratios[FEWER_EXPANDED] = astar.expanded / guided.expanded;
    printf("%-16s %7.0f %7.0f %6.1fx %7.1f %6.1fx %9.0f %8.1fx %6.1fx %5.0f ms\n",
           maps[number].name, boost * per_query, astar.seconds * per_query, ratios[ASTAR_TO_BOOST],
           jps.seconds * per_query, ratios[JPS_TO_BOOST], guided.seconds * per_query,
           ratios[LANDMARKS_TO_ASTAR], ratios[FEWER_EXPANDED], guided.table_seconds * 1e3);
    for (size_t i = 0; i < QUERIES; i++)
        maze_release(queries[i]);
    boost_peer_free(peer);
    maze_release(map);
}

void bench_search(void) {
    bool published = corpus_folder() != NULL;
    printf("Search: CPU microseconds a query, %d queries a map (%s)\n", QUERIES,
           published ? "Moving AI" : "generated stand-ins: CORPUS is not set");
    printf("%-16s %7s %7s %7s %7s %7s %9s %9s %7s %8s\n", "map", "Boost", "astar", "ratio", "jps",
           "ratio", "landmarks", "to astar", "fewer", "table");
    double means[RATIO_COUNT] = {1, 1, 1, 1}, astar_least = INFINITY;
    size_t map_count = COUNT_OF(maps);
    for (size_t m = 0; m < map_count; m++) {
        double ratios[RATIO_COUNT];
        race_on(m, published, ratios);
        for (int i = 0; i < RATIO_COUNT; i++)
            means[i] *= pow(ratios[i], 1 / (double)map_count);
        astar_least = fmin(astar_least, ratios[ASTAR_TO_BOOST]);
    }
    printf("astar: geometric mean %.2fx (target 3: %s), least %.2fx (target 1.5: %s)\n",
           means[ASTAR_TO_BOOST], verdict(means[ASTAR_TO_BOOST] >= 3), astar_least,
           verdict(astar_least >= 1.5));
    printf("jps: geometric mean %.1fx (target 22: %s)\n", means[JPS_TO_BOOST],
           verdict(means[JPS_TO_BOOST] >= 22));
    printf("landmarks: %.1fx fewer expansions (target 6: %s), %.1fx faster (target 4: %s)\n\n",
           means[FEWER_EXPANDED], verdict(means[FEWER_EXPANDED] >= 6), means[LANDMARKS_TO_ASTAR],
           verdict(means[LANDMARKS_TO_ASTAR] >= 4));
}
