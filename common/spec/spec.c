#include "common/spec/spec.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/formats/blocks.h"
#include "common/formats/format.h"
#include "common/spec/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

typedef struct {
    spec *request;
    fields *query; /* keeps the first fault, wherever it was */
    const limits *allowed;
    read_options reading;
    bool has_seed, has_base;
} reader;

const option_table block_options = {
    .title = "Blocks",
    .usual = &(const bool){false},
    .in_query = EVERY_TAKER,
    .rows = (const option[]){
        {"blocks", OPTION_SWITCH, 0,
         .summary = "Makes thin walls blocked cells, as text, PNG and Tiled files show them: cell "
                    "x,y becomes 2x+1,2y+1, and so do start and goal"},
        {0}}};

static bool is_id(const char *text) {
    return strlen(text) == MAZE_ID_SIZE - 1 && !text[strspn(text, "0123456789abcdef")];
}

static void read_id(reader *in, fields *from, const char *name) {
    const char *id;
    if (!fields_text(from, name, &id)) return;
    if (in->request->maze_id[0] || in->request->given) {
        fields_fail(from, "%s names a second maze; give only one of maze, base and a body", name);
    } else if (!is_id(id)) {
        from->failed = true;
        problem_set(from->error, PROBLEM_NOT_FOUND,
                    "%s: there is no maze \"%.60s\"; an id is the 32 hex digits that POST /mazes "
                    "gives",
                    name, id);
    } else {
        memcpy(in->request->maze_id, id, MAZE_ID_SIZE);
    }
}

static void read_recipe(reader *in, fields *from) {
    recipe *plan = &in->request->recipe;
    const char *name;
    if (fields_text(from, "generator", &name)) plan->generator = generator_read(from, name);
    in->has_base |= fields_get(from, "base") != NULL;
    read_id(in, from, "base");
    in->has_seed |= fields_get(from, "seed") != NULL;
    options_read(&recipe_options, EVERY_TAKER, from, plan);
}

/* The name of one member of `object` that belongs to a recipe, or NULL. */
static const char *recipe_member(json_t *object) {
    problem unused;
    spec blank = {0};
    fields names = fields_of(NULL, "field", &unused);
    read_recipe(&(reader){.request = &blank}, &names);
    for (size_t i = 0; i < names.asked_count; i++)
        if (json_object_get(object, names.asked[i])) return names.asked[i];
    return NULL;
}

/* A recipe's `terrain` is a number, and a maze's is a list of rows. */
static bool is_whole_maze(json_t *document) {
    return json_is_array(document) || format_wraps_grid(document) ||
           json_object_get(document, "walls") ||
           json_is_array(json_object_get(document, "terrain")) ||
           json_object_get(document, "layers");
}

static void take_maze(reader *in, maze *grid, const read_outcome *outcome) {
    in->request->given = grid;
    in->request->reading = outcome->report;
    in->request->legend_used = outcome->used_legend;
    in->query->failed = !grid;
}

static void read_maze_value(reader *in, json_t *value) {
    problem *error = in->query->error;
    if (in->query->failed) return;
    if (is_whole_maze(value)) {
        read_outcome outcome = {0};
        take_maze(in, format_read_json(value, &in->reading, in->allowed, &outcome, error),
                  &outcome);
        return;
    }
    json_t *object = json_is_string(value) ? json_pack("{sO}", "id", value) : json_incref(value);
    fields from = fields_of(object, "maze field", error);
    if (json_object_get(object, "id"))
        read_id(in, &from, "id");
    else
        read_recipe(in, &from);
    maze_ends_read(&from, &in->request->ends);
    options_read(&block_options, EVERY_TAKER, &from, &in->request->blocks);
    in->query->failed = !fields_finish(&from);
    json_decref(object);
}

static void draw_seed(char seed[SEED_SIZE]) {
    uint32_t bits = 0;
    if (getrandom(&bits, sizeof bits, 0) < 0) bits = (uint32_t)(uintptr_t)seed;
    snprintf(seed, SEED_SIZE, "%u", bits % 1000000000);
}

static bool has_stencil(const spec *request) {
    const char *name = request->recipe.mask;
    return is_id(name) || strcmp(name, MASK_IN_BODY) == 0;
}

/* A maze that is the mask is kept where a base would be, and so is loaded and stored as one. */
static void settle_stencil(reader *in) {
    spec *request = in->request;
    char *name = request->recipe.mask;
    if (strcmp(name, MASK_IN_BODY) != 0)
        memcpy(request->maze_id, name, MAZE_ID_SIZE);
    else if (request->given)
        maze_id(request->given, name);
    else
        fields_fail(in->query, "mask=" MASK_IN_BODY " needs a picture or a maze as the body");
}

/* Decides between a recipe, a ready maze, and a recipe that adds to one. */
static void settle_maze(reader *in) {
    spec *request = in->request;
    recipe *plan = &request->recipe;
    bool is_ready =
        request->maze_id[0] || (request->given && strcmp(plan->mask, MASK_IN_BODY) != 0);
    if (is_ready && (plan->shape != SHAPE_SQUARE || plan->mask[0]))
        fields_fail(in->query,
                    "shape and mask make a new maze, so they cannot go with a stored "
                    "maze, a base or a file; mask=" MASK_IN_BODY " takes the file as the mask");
    else if (has_stencil(request))
        settle_stencil(in);
    request->has_recipe = !is_ready || in->has_base || recipe_has_features(plan);
    if (!is_ready && !plan->generator) plan->generator = generators[0];
    if (is_ready && (plan->generator || plan->width || plan->height))
        fields_fail(in->query, "generator, width and height make a new maze, so they cannot go "
                               "with a stored maze, a base or a file");
    if (!request->has_recipe && in->has_seed)
        fields_fail(in->query, "seed belongs to a recipe, and this maze is already made; a "
                               "solver's seed is solver_seed");
    if (has_stencil(request)) plan->stencil = request->given;
    recipe_settle(in->query, plan, in->allowed);
    if (!in->query->failed && !spec_needs_maze(request))
        in->query->failed = !spec_check_size(request, in->allowed, in->query->error);
    request->seed_drawn = request->has_recipe && !in->has_seed;
    if (request->seed_drawn) draw_seed(plan->seed);
}

static bool is_envelope(json_t *document) {
    return json_object_get(document, "maze") || json_object_get(document, "solvers") ||
           json_object_get(document, "playback") || json_object_get(document, "algorithm") ||
           json_object_get(document, "pairs") || json_object_get(document, "caption") ||
           json_object_get(document, "slide");
}

/* Returns the envelope's `solvers`, borrowed. */
static json_t *read_envelope(reader *in, json_t *envelope, bool with_solvers, json_t **rest) {
    fields from = fields_of(envelope, "field", in->query->error);
    json_t *value = fields_get(&from, "maze");
    json_t *listed = with_solvers ? fields_get(&from, "solvers") : NULL;
    const char *stray = recipe_member(envelope);
    if (stray) {
        in->query->failed = true;
        problem_set(from.error, PROBLEM_MALFORMED,
                    "unknown field \"%s\"; the recipe goes inside \"maze\", as in "
                    "{\"maze\": {\"%s\": ...}}",
                    stray, stray);
    } else if (rest) {
        *rest = json_copy(envelope);
        for (size_t i = 0; i < from.asked_count; i++)
            json_object_del(*rest, from.asked[i]);
    } else if (!fields_finish(&from)) {
        in->query->failed = true;
    }
    if (value) read_maze_value(in, value);
    return listed;
}

/* `document` is the body if that was a JSON object, and otherwise NULL. */
static bool read_parts(reader *in, json_t *document, bool with_solvers, json_t **rest) {
    json_t *listed = NULL;
    if (is_envelope(document) && !format_wraps_grid(document))
        listed = read_envelope(in, document, with_solvers, rest);
    else if (document)
        read_maze_value(in, document);
    read_id(in, in->query, "maze");
    read_recipe(in, in->query);
    maze_ends_read(in->query, &in->request->ends);
    options_read(&block_options, EVERY_TAKER, in->query, &in->request->blocks);
    settle_maze(in);
    if (with_solvers)
        entrants_read(&in->request->entrants, in->query, listed, "astar", in->allowed);
    return !in->query->failed;
}

static reader begin(spec *request, fields *query, const limits *allowed) {
    memset(request, 0, sizeof *request);
    request->recipe = recipe_blank();
    return (reader){.request = request, .query = query, .allowed = allowed};
}

/* Returns the body if it is a JSON object, which may be more than a maze. */
static json_t *read_body(reader *in, const void *body, size_t size) {
    read_options *options = &in->reading;
    const char *outline = json_string_value(json_object_get(in->query->object, "mask"));
    options->is_mask = outline && strcmp(outline, MASK_IN_BODY) == 0;
    bool may_be_json = !options->format || strcmp(options->format, "json") == 0;
    if (may_be_json && text_opens_json_object(body, size) && !format_is_own_json(body, size)) {
        json_t *document = text_parse_json(body, size, in->allowed, in->query->error);
        in->query->failed = !document;
        return document;
    }
    read_outcome outcome = {0};
    take_maze(in, format_read_with(body, size, options, in->allowed, &outcome, in->query->error),
              &outcome);
    return NULL;
}

static void check_file_options(const reader *in) {
    const read_options *options = &in->reading;
    if (in->request->given) return;
    if (options->invert || (legend_is_given(&options->legend) && !options->legend_may_be_output))
        fields_fail(in->query,
                    "invert, wall_chars and the like describe a file, and there is none");
}

static bool read_request(reader in, const void *body, size_t size, bool with_solvers,
                         json_t **rest) {
    if (rest) *rest = NULL;
    read_options_read(in.query, &in.reading);
    if (in.reading.format && !size)
        fields_fail(in.query, "input_format names the format of a file, and there is none");
    if (size) maze_ends_read(in.query, &in.reading.ends);
    json_t *document = size && !in.query->failed ? read_body(&in, body, size) : NULL;
    if (!in.query->failed && read_parts(&in, document, with_solvers, rest)) check_file_options(&in);
    bool valid = !in.query->failed;
    json_decref(document);
    maze_ends_free(&in.reading.ends);
    in.request->is_unspecified =
        !size && !in.request->maze_id[0] && !in.has_seed && !recipe_member(in.query->object);
    return valid;
}

bool spec_read(spec *request, fields *query, const void *body, size_t size, const limits *allowed,
               json_t **rest) {
    return read_request(begin(request, query, allowed), body, size, true, rest);
}

bool spec_read_maze(spec *request, fields *query, const void *body, size_t size,
                    const limits *allowed, json_t **rest) {
    return read_request(begin(request, query, allowed), body, size, false, rest);
}

bool spec_from_json(spec *request, json_t *envelope, const limits *allowed, problem *error) {
    fields no_query = fields_of(NULL, "parameter", error);
    reader in = begin(request, &no_query, allowed);
    return read_parts(&in, envelope, true, NULL);
}

json_t *spec_maze_to_json(const spec *request) {
    json_t *object = request->has_recipe ? recipe_to_json(&request->recipe) : json_object();
    char id[MAZE_ID_SIZE];
    memcpy(id, request->maze_id, sizeof id);
    if (!id[0] && request->given) maze_id(request->given, id);
    if (id[0] && !has_stencil(request))
        json_object_set_new(object, request->has_recipe ? "base" : "id", json_string(id));
    options_write(&block_options, EVERY_TAKER, &request->blocks, object);
    maze_ends_write(&request->ends, object);
    return object;
}

json_t *spec_to_json(const spec *request, bool whole) {
    return json_pack("{so so}", "maze", spec_maze_to_json(request), "solvers",
                     entrants_to_json(&request->entrants, whole));
}

bool spec_needs_maze(const spec *request) {
    return request->maze_id[0] && !request->given;
}

static bool has_random_edit(const char *edits) {
    return edits && (strstr(edits, "rooms") || strstr(edits, "loot") || strstr(edits, "loops") ||
                     strstr(edits, "terrain"));
}

bool spec_is_random(const spec *request) {
    if (!request->seed_drawn) return false;
    recipe unedited = request->recipe;
    unedited.edits = NULL;
    return (unedited.generator && unedited.generator != generator_named("empty")) ||
           recipe_has_features(&unedited) || has_random_edit(request->recipe.edits);
}

static const maze *ready_maze(const spec *request) {
    return has_stencil(request) ? NULL : request->given;
}

maze *spec_base(const spec *request) {
    return request->blocks || has_stencil(request) ? NULL : request->given;
}

static lattice lattice_of(const spec *request) {
    const recipe *plan = &request->recipe;
    const maze *ready = ready_maze(request);
    return ready ? maze_lattice(ready) : (lattice){tilings[plan->shape], plan->width, plan->height};
}

/* A recipe is taken to give thin walls. */
static lattice largest_lattice(const spec *request) {
    const maze *ready = ready_maze(request);
    bool doubles = request->blocks && (request->has_recipe || (ready && ready->has_thin_walls));
    return doubles ? blocks_lattice(lattice_of(request)) : lattice_of(request);
}

uint64_t spec_cell_count(const spec *request) {
    lattice cells = largest_lattice(request);
    return (uint64_t)cells.width * cells.height;
}

bool spec_check_size(const spec *request, const limits *allowed, problem *error) {
    lattice cells = largest_lattice(request);
    if (!request->blocks) return true;
    if (!blocks_suit(cells.shape))
        return problem_set(error, PROBLEM_INVALID,
                           "blocks is for squares and hexagons, and this maze's shape is %s",
                           cells.shape->name);
    return maze_check_size(cells.width, cells.height, allowed->cells, error) ||
           problem_reword(error, "with blocks, %s", error->detail);
}

static maze *build(const spec *request, uint64_t *budget, sink *out, problem *error) {
    const maze_ends *ends = &request->ends;
    if (!request->has_recipe) return maze_ends_apply(ends, request->given, error);
    recipe plan = request->recipe;
    if (has_stencil(request)) plan.stencil = request->given;
    return recipe_build(&plan, ready_maze(request), ends, budget, out, error);
}

/* Carved one cell wide, it has thin walls only round its edge. */
static bool is_corridor(const spec *request) {
    const recipe *plan = &request->recipe;
    return plan->generator && plan->generator->perfect && LESSER(plan->width, plan->height) == 1;
}

static maze *build_blocks(const spec *request, uint64_t *budget, problem *error) {
    if (!spec_check_size(request, &(limits){.cells = MAZE_MAX_CELLS}, error)) return NULL;
    maze *thin = build(request, budget, NULL, error);
    if (!thin) return NULL;
    maze *solid = is_corridor(request) ? maze_doubled(thin) : maze_as_blocks(thin);
    if (solid != thin) *budget -= LESSER(*budget, solid->cell_count);
    maze_release(thin);
    return solid;
}

maze *spec_build_maze(const spec *request, uint64_t *budget, sink *out, problem *error) {
    maze *grid =
        request->blocks ? build_blocks(request, budget, error) : build(request, budget, out, error);
    /* An end may be in a wall because the file was read the wrong way round. */
    json_t *doubt = json_array_get(json_object_get(request->reading, "notes"), 0);
    if (!grid && doubt)
        problem_reword(error, "%s. %s", error->detail,
                       json_string_value(json_object_get(doubt, "text")));
    return grid;
}

void spec_free(spec *request) {
    entrants_free(&request->entrants);
    maze_ends_free(&request->ends);
    json_decref(request->reading);
    request->reading = NULL;
    maze_release(request->given);
    free(request->recipe.edits);
    request->given = NULL;
    request->recipe.edits = NULL;
}
