#include "common/spec/options.h"

#include "common/base/buffer.h"
#include "common/base/memory.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_SIDE = 20, DEFAULT_ROOM_MIN = 3, DEFAULT_ROOM_MAX = 6, EDITS_MAX_LENGTH = 16000 };

#define AT(member) offsetof(recipe, member)

static const option rows[] = {
    {"generator", OPTION_TEXT, .placeholder = "NAME", .takers = OF_ONE_MAZE,
     .traits = OPTION_READ_APART,
     .summary = "One from the list of algorithms; backtracker by default"},
    {"shape", OPTION_CHOICE, AT(shape), .choices = shape_names, .takers = OF_ANY_RECIPE,
     .summary = "Of the cells; a circle's height is its number of rings"},
    {"mask", OPTION_WORD, AT(mask), 0, MAZE_ID_SIZE - 1, .takers = OF_ANY_RECIPE,
     .placeholder = "MASK",
     .summary = "The outline: disc, ring, diamond, heart, star, or a picture or maze of your own"},
    {"mask_inside", OPTION_CHOICE, AT(mask_inside), .choices = mask_part_names,
     .takers = OF_ANY_RECIPE,
     .summary = "Which part of a picture the maze fills; auto takes the border for the background"},
    {"width", OPTION_COUNT, AT(width), 1, MAZE_MAX_SIDE, .takers = OF_ANY_RECIPE,
     .traits = OPTION_ALWAYS_WRITTEN, .summary = "Cells across"},
    {"height", OPTION_COUNT, AT(height), 1, MAZE_MAX_SIDE, .takers = OF_ANY_RECIPE,
     .traits = OPTION_ALWAYS_WRITTEN, .summary = "Cells down"},
    {"seed", OPTION_WORD, AT(seed), 0, SEED_SIZE - 1, .takers = OF_ONE_MAZE,
     .traits = OPTION_ALWAYS_WRITTEN, .summary = "Any text; the same seed gives the same maze"},
    {"pick", OPTION_CHOICE, AT(options.pick), .choices = tree_pick_names, .takers = TAKES_PICK,
     .traits = OPTION_ALWAYS_WRITTEN,
     .summary = "Which cell of the list grows next; mix is newest or random, half and half"},
    {"density", OPTION_NUMBER, AT(options.density), 0, 0.9, .takers = TAKES_DENSITY,
     .traits = OPTION_ALWAYS_WRITTEN, .summary = "The chance that a cell is blocked"},
    {"loops", OPTION_NUMBER, AT(loops), 0, 1, .takers = OF_ANY_RECIPE,
     .summary = "The share of dead ends to open"},
    {"rooms", OPTION_COUNT, AT(rooms), 0, MAZE_MAX_CELLS, .takers = OF_ANY_RECIPE,
     .summary = "How many rooms to add"},
    {"room_min", OPTION_COUNT, AT(room_min), 2, MAZE_MAX_SIDE, .takers = OF_ANY_RECIPE,
     .summary = "A room's shortest side"},
    {"room_max", OPTION_COUNT, AT(room_max), 2, MAZE_MAX_SIDE, .takers = OF_ANY_RECIPE,
     .summary = "A room's longest side"},
    {"terrain", OPTION_NUMBER, AT(terrain), 0, 1, .takers = OF_ANY_RECIPE,
     .summary = "The share of cells that cost more"},
    {"loot", OPTION_COUNT, AT(loot), 0, MAZE_MAX_CELLS, .takers = OF_ANY_RECIPE,
     .summary = "How many items to place"},
    {"loot_density", OPTION_NUMBER, AT(loot_density), 0, 1, .takers = OF_ANY_RECIPE,
     .summary = "Or the share of possible places that get one"},
    {"loot_in", OPTION_CHOICE, AT(loot_in), .choices = loot_place_names, .takers = OF_ANY_RECIPE,
     .summary = "Where loot may lie"},
    {"edits", OPTION_TEXT, AT(edits), 0, EDITS_MAX_LENGTH, .takers = OF_ANY_RECIPE,
     .summary = "Changes made by hand, such as wall:3,4,e;cost:5,5,9",
     .advice = "Store the maze, and go on with it as the base"},
    {0},
};

static const recipe usual = {.options = GENERATOR_OPTIONS_DEFAULT,
                             .width = DEFAULT_SIDE,
                             .height = DEFAULT_SIDE,
                             .room_min = DEFAULT_ROOM_MIN,
                             .room_max = DEFAULT_ROOM_MAX};

const option_table recipe_options = {"Recipe", rows, &usual, EVERY_TAKER};

recipe recipe_blank(void) {
    return (recipe){.options = GENERATOR_OPTIONS_DEFAULT};
}

const generator *generator_read(fields *from, const char *name) {
    const generator *found = generator_named(name);
    if (found) return found;
    buffer valid = {0};
    for (const generator *const *row = generators; *row; row++)
        buffer_printf(&valid, "%s%s", valid.size ? ", " : "", (*row)->name);
    fields_fail(from, "unknown generator \"%.60s\"; valid: %s", name, buffer_text(&valid));
    buffer_free(&valid);
    return NULL;
}

bool recipe_has_features(const recipe *plan) {
    return plan->loops > 0 || plan->terrain > 0 || plan->rooms || plan->loot ||
           plan->loot_density > 0 || plan->edits;
}

static void check_mask(fields *from, const recipe *plan) {
    bool is_id = strspn(plan->mask, "0123456789abcdef") == MAZE_ID_SIZE - 1;
    if (plan->mask[0] && !is_id && !is_mask_name(plan->mask))
        fields_fail(from,
                    "unknown mask \"%s\"; valid: disc, ring, diamond, heart, star, or the id of a "
                    "stored picture or maze",
                    plan->mask);
}

static uint32_t side_in_proportion(uint32_t other, double ratio) {
    return (uint32_t)fmin(fmax(round(other * ratio), 1), MAZE_MAX_SIDE);
}

/* So that a disc is round, and a picture that is at hand is not stretched. */
static void keep_proportions(recipe *plan) {
    const tiling *shape = tilings[plan->shape];
    xy extent = shape->extent((lattice){shape, MAZE_MAX_SIDE, MAZE_MAX_SIDE});
    if (plan->stencil) {
        xy picture = plan->stencil->shape->extent(maze_lattice(plan->stencil));
        extent.y *= picture.x / picture.y;
    }
    if (!plan->height)
        plan->height =
            plan->width ? side_in_proportion(plan->width, extent.x / extent.y) : DEFAULT_SIDE;
    if (!plan->width) plan->width = side_in_proportion(plan->height, extent.y / extent.x);
}

static void settle_size(fields *from, recipe *plan, const limits *allowed) {
    uint32_t side = plan->generator->usual_side ? plan->generator->usual_side : DEFAULT_SIDE;
    if (plan->mask[0]) keep_proportions(plan);
    if (!plan->width) plan->width = side;
    if (!plan->height) plan->height = side;
    if (plan->shape == SHAPE_CIRCLE) {
        uint32_t most = 1;
        while ((uint64_t)ring_length(most) * (most + 1) <= LESSER(allowed->cells, MAZE_MAX_CELLS))
            most++;
        if (plan->height > most && !from->failed)
            from->failed = !problem_coded(from->error, CODE_OVER_LIMIT,
                                          "height is %u rings; the limit for a circle is %u",
                                          plan->height, most);
        plan->width = ring_length(plan->height - 1);
    }
    lattice cells = {tilings[plan->shape], plan->width, plan->height};
    if (!from->failed)
        from->failed = !maze_check_size(plan->width, plan->height, allowed->cells, from->error) ||
                       !maze_check_lattice(cells, from->error);
}

void recipe_settle(fields *from, recipe *plan, const limits *allowed) {
    if (!plan->room_min)
        plan->room_min =
            plan->room_max ? LESSER(DEFAULT_ROOM_MIN, plan->room_max) : DEFAULT_ROOM_MIN;
    if (!plan->room_max) plan->room_max = GREATER(DEFAULT_ROOM_MAX, plan->room_min);
    if (plan->room_min > plan->room_max)
        fields_fail(from, "room_min (%u) must not be above room_max (%u)", plan->room_min,
                    plan->room_max);
    if (plan->loot && plan->loot_density > 0)
        fields_fail(from, "give loot (a count) or loot_density (a share), not both");
    check_mask(from, plan);
    if (plan->generator) settle_size(from, plan, allowed);
}

json_t *recipe_to_json(const recipe *plan) {
    const generator *maker = plan->generator;
    json_t *object = json_pack("{ss*}", "generator", maker ? maker->name : NULL);
    options_write(&recipe_options, OF_ANY_RECIPE | OF_ONE_MAZE | (maker ? maker->takes : 0), plan,
                  object);
    if (!plan->mask[0]) json_object_del(object, "mask");
    /* The default of each follows the other, so they are written together. */
    if (json_object_get(object, "room_min") || json_object_get(object, "room_max"))
        json_object_update_new(object, json_pack("{si si}", "room_min", (int)plan->room_min,
                                                 "room_max", (int)plan->room_max));
    return object;
}
