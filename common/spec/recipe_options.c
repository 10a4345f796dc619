#include "common/spec/options.h"

#include "common/base/buffer.h"
#include "common/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool seed_read(fields *from, const char *name, char seed[SEED_SIZE]) {
    json_t *given = fields_get(from, name);
    if (!given) return false;
    buffer text = {0};
    if (json_is_string(given)) buffer_add_text(&text, json_string_value(given));
    if (json_is_integer(given)) buffer_add_json(&text, json_incref(given));
    if (json_is_real(given)) buffer_add_json(&text, number_to_json(json_real_value(given)));
    bool valid = (json_is_string(given) || json_is_number(given)) && text.size < SEED_SIZE;
    if (valid) memcpy(seed, buffer_text(&text), text.size + 1);
    buffer_free(&text);
    return valid || fields_fail(from, "%s must be one number or text of up to %d bytes", name,
                                SEED_SIZE - 1);
}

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

void recipe_read_options(fields *from, recipe *plan) {
    fields_count(from, "width", 1, MAZE_MAX_SIDE, &plan->width);
    fields_count(from, "height", 1, MAZE_MAX_SIDE, &plan->height);
    fields_number(from, "loops", 0, 1, &plan->loops);
    fields_number(from, "terrain", 0, 1, &plan->terrain);
    fields_count(from, "rooms", 0, MAZE_MAX_CELLS, &plan->rooms);
    fields_count(from, "room_min", 2, MAZE_MAX_SIDE, &plan->room_min);
    fields_count(from, "room_max", 2, MAZE_MAX_SIDE, &plan->room_max);
    fields_count(from, "loot", 0, MAZE_MAX_CELLS, &plan->loot);
    fields_number(from, "loot_density", 0, 1, &plan->loot_density);
    fields_number(from, "density", 0, MAX_DENSITY, &plan->options.density);
    int choice;
    if (fields_choice(from, "loot_in", loot_place_names, &choice)) plan->loot_in = choice;
    if (fields_choice(from, "pick", tree_pick_names, &choice)) plan->options.pick = choice;

    const char *edits;
    if (!fields_text(from, "edits", &edits) || !*edits) return;
    if (strlen(edits) > EDITS_MAX_LENGTH)
        fields_fail(from,
                    "edits has %zu characters; the limit is %d. Store the maze, and go on "
                    "with it as the base",
                    strlen(edits), EDITS_MAX_LENGTH);
    free(plan->edits);
    plan->edits = xstrdup(edits);
}

bool recipe_has_features(const recipe *plan) {
    return plan->loops > 0 || plan->terrain > 0 || plan->rooms || plan->loot ||
           plan->loot_density > 0 || plan->edits;
}

/* A stored recipe keeps 15 digits, so one with more must not build anything else at first. */
static void round_as_stored(double *share) {
    *share = round(*share * 1e12) / 1e12;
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
    round_as_stored(&plan->loops);
    round_as_stored(&plan->terrain);
    round_as_stored(&plan->loot_density);
    round_as_stored(&plan->options.density);
    if (!plan->generator) return;
    if (!plan->width) plan->width = DEFAULT_SIDE;
    if (!plan->height) plan->height = DEFAULT_SIDE;
    if (!from->failed)
        from->failed = !maze_check_size(plan->width, plan->height, allowed->cells, from->error);
}

static void set_if_positive(json_t *object, const char *name, double value) {
    if (value > 0) json_object_set_new(object, name, number_to_json(value));
}

json_t *recipe_to_json(const recipe *plan) {
    json_t *object = plan->generator
                         ? json_pack("{ss si si}", "generator", plan->generator->name, "width",
                                     (int)plan->width, "height", (int)plan->height)
                         : json_object();
    json_object_set_new(object, "seed", json_string(plan->seed));
    unsigned takes = plan->generator ? plan->generator->takes : 0;
    if (takes & TAKES_PICK)
        json_object_set_new(object, "pick", json_string(tree_pick_names[plan->options.pick]));
    if (takes & TAKES_DENSITY)
        json_object_set_new(object, "density", number_to_json(plan->options.density));
    set_if_positive(object, "loops", plan->loops);
    set_if_positive(object, "rooms", plan->rooms);
    if (plan->room_min != DEFAULT_ROOM_MIN || plan->room_max != DEFAULT_ROOM_MAX) {
        set_if_positive(object, "room_min", plan->room_min);
        set_if_positive(object, "room_max", plan->room_max);
    }
    set_if_positive(object, "terrain", plan->terrain);
    set_if_positive(object, "loot", plan->loot);
    set_if_positive(object, "loot_density", plan->loot_density);
    if (plan->loot_in != LOOT_ANYWHERE)
        json_object_set_new(object, "loot_in", json_string(loot_place_names[plan->loot_in]));
    if (plan->edits) json_object_set_new(object, "edits", json_string(plan->edits));
    return object;
}
