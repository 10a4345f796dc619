/* The answer of GET /algorithms, made from the tables of generators and solvers. */
#include "common/api/documents.h"
#include "common/spec/options.h"

#include <string.h>

static json_t *choice(const char *name, const char *const *choices, const char *fallback,
                      const char *summary) {
    json_t *listed = json_array();
    for (; *choices; choices++)
        json_array_append_new(listed, json_string(*choices));
    return json_pack("{ss ss ss ss? so}", "name", name, "summary", summary, "type", "choice",
                     "default", fallback, "choices", listed);
}

static json_t *range(const char *name, const char *type, double min, double max, double fallback,
                     const char *summary) {
    return json_pack("{ss ss ss so so so}", "name", name, "summary", summary, "type", type,
                     "default", number_to_json(fallback), "min", number_to_json(min), "max",
                     number_to_json(max));
}

static json_t *text(const char *name, const char *fallback, const char *summary) {
    return json_pack("{ss ss ss ss?}", "name", name, "summary", summary, "type", "text", "default",
                     fallback);
}

static void add_if(json_t *options, unsigned wanted, json_t *option) {
    if (wanted) json_array_append(options, option);
    json_decref(option);
}

static json_t *generator_option_list(unsigned takes) {
    const generator_options usual = GENERATOR_OPTIONS_DEFAULT;
    json_t *options = json_array();
    add_if(options, takes & TAKES_PICK,
           choice("pick", tree_pick_names, tree_pick_names[usual.pick],
                  "Which cell of the list grows next; mix is newest or random, half and half"));
    add_if(options, takes & TAKES_DENSITY,
           range("density", "number", 0, MAX_DENSITY, usual.density,
                 "The chance that a cell is blocked"));
    return options;
}

static json_t *solver_option_list(unsigned takes) {
    const solver_options usual = SOLVER_OPTIONS_DEFAULT;
    json_t *options = json_array();
    add_if(options, takes & TAKES_HEURISTIC,
           choice("heuristic", heuristic_names, NULL,
                  "How the rest is estimated; by default manhattan with 4 moves, octile with 8"));
    add_if(options, takes & TAKES_WEIGHT,
           range("weight", "number", 0, MAX_WEIGHT, usual.weight,
                 "Multiplies the estimate; above 1 it may miss the best path"));
    add_if(options, takes & TAKES_TIES,
           choice("ties", tie_rule_names, tie_rule_names[usual.ties],
                  "Which cell goes first when f is equal"));
    add_if(options, takes & TAKES_HAND,
           choice("hand", wall_hand_names, wall_hand_names[usual.hand],
                  "The hand that stays on the wall"));
    add_if(options, takes & TAKES_SEED, text("seed", usual.seed, "Settles its random choices"));
    add_if(options, takes & TAKES_MOVES,
           choice("moves", (const char *const[]){"4", "8", NULL}, NULL,
                  "8 allows diagonals; by default as the maze says"));
    return options;
}

static json_t *recipe_option_list(void) {
    return json_pack(
        "[o o o o o o o o o o o o]",
        range("width", "integer", 1, MAZE_MAX_SIDE, DEFAULT_SIDE, "Cells across"),
        range("height", "integer", 1, MAZE_MAX_SIDE, DEFAULT_SIDE, "Cells down"),
        text("seed", NULL, "Any text; the same seed gives the same maze"),
        range("loops", "number", 0, 1, 0, "The share of dead ends to open"),
        range("rooms", "integer", 0, MAZE_MAX_CELLS, 0, "How many rooms to add"),
        range("room_min", "integer", 2, MAZE_MAX_SIDE, DEFAULT_ROOM_MIN, "A room's shortest side"),
        range("room_max", "integer", 2, MAZE_MAX_SIDE, DEFAULT_ROOM_MAX, "A room's longest side"),
        range("terrain", "number", 0, 1, 0, "The share of cells that cost more"),
        range("loot", "integer", 0, MAZE_MAX_CELLS, 0, "How many items to place"),
        range("loot_density", "number", 0, 1, 0, "Or the share of possible places that get one"),
        choice("loot_in", loot_place_names, loot_place_names[LOOT_ANYWHERE], "Where loot may lie"),
        text("edits", NULL, "Changes made by hand, such as wall:3,4,e;cost:5,5,9"));
}

static json_t *describe(const char *name, const char *title, const char *summary,
                        const char *pseudocode, json_t *options) {
    json_t *lines = json_array(), *ops = json_array();
    for (const char *line = pseudocode; *line;) {
        size_t length = strcspn(line, "\n"), shown = strcspn(line, "@\n");
        bool has_op = shown < length;
        json_array_append_new(lines, json_stringn(line, shown - has_op));
        json_array_append_new(ops, has_op ? json_stringn(line + shown + 1, length - shown - 1)
                                          : json_null());
        line += length + (line[length] == '\n');
    }
    return json_pack("{ss ss ss so so so}", "name", name, "title", title, "summary", summary,
                     "pseudocode", lines, "pseudocode_ops", ops, "options", options);
}

json_t *document_algorithms(void) {
    json_t *generator_list = json_array(), *solver_list = json_array();
    for (const generator *const *row = generators; *row; row++) {
        const generator *it = *row;
        json_t *entry = describe(it->name, it->title, it->summary, it->pseudocode,
                                 generator_option_list(it->takes));
        json_object_set_new(entry, "perfect", json_boolean(it->perfect));
        json_array_append_new(generator_list, entry);
    }
    for (const solver *const *row = solvers; *row; row++) {
        const solver *it = *row;
        json_t *entry = describe(it->name, it->title, it->summary, it->pseudocode,
                                 solver_option_list(it->takes));
        json_object_set_new(entry, "optimal", json_boolean(it->promise != PROMISES_NOTHING));
        json_array_append_new(solver_list, entry);
    }
    return json_pack("{so so so}", "generators", generator_list, "solvers", solver_list,
                     "recipe_options", recipe_option_list());
}
