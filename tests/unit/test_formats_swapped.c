/* Grids of 0 and 1 in which either may be the wall: the maze itself must tell which. */
#include "common/base/memory.h"
#include "common/base/random.h"
#include "tests/support/engine.h"
#include "tests/support/maze_files.h"
#include "tests/support/unit.h"

#include <string.h>

enum { ROUNDS = 200 };

static const limits allowed = LIMITS_DEFAULT;

static maze *carved(dice *random) {
    return maze_from_query("generator=%s&width=%u&height=%u&seed=%u&blocks=true",
                           dice_coin(random) ? "backtracker" : "kruskal", 4 + dice_below(random, 6),
                           4 + dice_below(random, 6), dice_below(random, 1000000));
}

/* Often a small hollow in much rock. */
static maze *cave(dice *random) {
    return maze_from_query("generator=caves&width=%u&height=%u&seed=%u", 4 + dice_below(random, 20),
                           4 + dice_below(random, 6), dice_below(random, 1000000));
}

/* Scattered obstacles, with a way from corner to corner or with none. */
static maze *field(dice *random, bool is_solvable) {
    for (;;) {
        uint32_t width = 5 + dice_below(random, 10), height = 5 + dice_below(random, 10);
        uint32_t percent = 15 + dice_below(random, 30);
        buffer text = {0};
        for (cell at = 0; at < width * height; at++) {
            bool is_corner = !at || at + 1 == width * height;
            buffer_add_char(&text, !is_corner && dice_below(random, 100) < percent ? '#' : '.');
            if (at % width + 1 == width) buffer_add_char(&text, '\n');
        }
        maze *grid = maze_from_text(buffer_text(&text));
        buffer_free(&text);
        if ((maze_best_cost(grid) >= 0) == is_solvable) return grid;
        maze_release(grid);
    }
}

static maze *open_field(dice *random) {
    return field(random, true);
}

static maze *shut_field(dice *random) {
    return field(random, false);
}

typedef struct {
    maze *(*make)(dice *random);
    uint32_t trimmed; /* rings of cells left off the edge */
} kind;

typedef struct {
    unsigned right, wrong_in_silence;
} tally;

static buffer as_bits(const maze *grid, uint32_t trimmed, char wall) {
    buffer text = {0};
    for (uint32_t y = trimmed; y + trimmed < grid->height; y++) {
        for (uint32_t x = trimmed; x + trimmed < grid->width; x++)
            buffer_printf(&text, "%c ",
                          grid->terrain[maze_cell(grid, x, y)] == BLOCKED ? wall : wall ^ 1);
        buffer_add_char(&text, '\n');
    }
    return text;
}

static tally read_many(kind mazes, char wall) {
    dice random = dice_for("1", "swapped");
    tally found = {0};
    for (int round = 0; round < ROUNDS; round++) {
        maze *meant = mazes.make(&random);
        buffer text = as_bits(meant, mazes.trimmed, wall), notes = {0};
        problem error;
        read_outcome outcome;
        maze *read =
            format_read_with(text.data, text.size, &(read_options){0}, &allowed, &outcome, &error);
        if (!read) fail_msg("%s\n%s", buffer_text(&text), error.detail);
        json_t *walls = json_object_get(json_object_get(outcome.report, "legend"), "wall_chars");
        bool is_right = *json_string_value(walls) == wall;
        buffer_add_json(&notes, json_incref(json_object_get(outcome.report, "notes")));
        found.right += is_right;
        found.wrong_in_silence += !is_right && !strstr(buffer_text(&notes), "wall_chars");
        json_decref(outcome.report);
        buffer_free(&notes);
        buffer_free(&text);
        maze_release(read);
        maze_release(meant);
    }
    return found;
}

static void one_is_the_wall_wherever_that_was_meant(void **unused) {
    (void)unused;
    static const kind kinds[] = {
        {carved, 0}, {carved, 1}, {cave, 0}, {open_field, 0}, {shut_field, 0}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        assert_int_equal(read_many(kinds[i], '1').right, ROUNDS);
}

static void one_is_floor_in_nine_of_ten_that_mean_so(void **unused) {
    (void)unused;
    static const kind kinds[] = {{carved, 0}, {carved, 1}, {open_field, 0}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        tally found = read_many(kinds[i], '0');
        assert_in_range(found.right, ROUNDS * 9 / 10, ROUNDS);
        assert_int_equal(found.wrong_in_silence, 0);
    }
}

static void a_field_with_no_way_through_nearly_always_names_the_other_reading(void **unused) {
    (void)unused;
    assert_in_range(read_many((kind){shut_field, 0}, '0').wrong_in_silence, 0, ROUNDS / 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_is_the_wall_wherever_that_was_meant),
        cmocka_unit_test(one_is_floor_in_nine_of_ten_that_mean_so),
        cmocka_unit_test(a_field_with_no_way_through_nearly_always_names_the_other_reading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
