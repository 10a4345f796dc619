#include "common/spec/solver_options.h"

#include "common/base/buffer.h"

#define AT(member) offsetof(solver_options, member)

/* In a query, `seed` and `moves` are the maze's. */
enum { IN_QUERY_ONLY = 1 << 16, IN_QUERY = ~(TAKES_SEED | TAKES_MOVES) };

static const option rows[] = {
    {"solvers", OPTION_TEXT, .placeholder = "LIST", .takers = IN_QUERY_ONLY,
     .traits = OPTION_READ_APART,
     .summary = "A comma list, each as name or name:option=value, such as bfs,astar:weight=2"},
    {"heuristic", OPTION_CHOICE, AT(heuristic), .choices = heuristic_names,
     .takers = TAKES_HEURISTIC,
     .summary = "How the rest is estimated; by default manhattan with 4 moves, octile with 8, "
                "shape off squares"},
    {"weight", OPTION_NUMBER, AT(weight), 0, MAX_WEIGHT, .takers = TAKES_WEIGHT,
     .traits = OPTION_ALWAYS_WRITTEN,
     .summary = "Multiplies the estimate; above 1 it may miss the best path"},
    {"ties", OPTION_CHOICE, AT(ties), .choices = tie_rule_names, .takers = TAKES_TIES,
     .traits = OPTION_ALWAYS_WRITTEN, .summary = "Which cell goes first when f is equal"},
    {"hand", OPTION_CHOICE, AT(hand), .choices = wall_hand_names, .takers = TAKES_HAND,
     .traits = OPTION_ALWAYS_WRITTEN, .summary = "The hand that stays on the wall"},
    {"visit", OPTION_CHOICE, AT(visit), .choices = tour_stops_names, .takers = TAKES_VISIT,
     .traits = OPTION_ALWAYS_WRITTEN,
     .summary = "All the loot and then a goal, or every goal in any order"},
    {"seed", OPTION_WORD, AT(seed), 0, SEED_SIZE - 1, .takers = TAKES_SEED,
     .traits = OPTION_ALWAYS_WRITTEN, .summary = "Settles its random choices"},
    {"solver_seed", OPTION_WORD, AT(seed), 0, SEED_SIZE - 1, .takers = IN_QUERY_ONLY,
     .summary = "Settles the solvers' random choices"},
    {"moves", OPTION_LISTED, AT(moves), .choices = move_counts, .takers = TAKES_MOVES,
     .advice = MOVES_ADVICE, .summary = "8 allows diagonals; by default as the maze says"},
    {0},
};

static const solver_options usual = SOLVER_OPTIONS_DEFAULT;

const option_table solving_options = {"Solvers", rows, &usual, (unsigned)IN_QUERY};

const solver *solver_read(fields *from, const char *name) {
    const solver *found = solver_named(name);
    if (found) return found;
    buffer valid = {0};
    for (const solver *const *row = solvers; *row; row++)
        buffer_printf(&valid, "%s%s", valid.size ? ", " : "", (*row)->name);
    fields_fail(from, "unknown solver \"%.60s\"; valid: %s", name, buffer_text(&valid));
    buffer_free(&valid);
    return NULL;
}

json_t *solver_options_to_json(const solver *algorithm, const solver_options *options) {
    json_t *object = json_object();
    options_write(&solving_options, algorithm->takes, options, object);
    return object;
}
