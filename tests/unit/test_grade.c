/* The zoo of planted bugs is caught and right programs pass. `make bench-grade` takes 100 seeds. */
#include "common/grade/sketch.h"
#include "tests/support/unit.h"
#include "tests/support/zoo.h"

#include <stdio.h>
#include <string.h>

static void every_bug_is_caught_and_no_right_program_accused(void **unused) {
    (void)unused;
    for (unsigned number = 0; number < ZOO_ASSIGNMENTS; number++) {
        zoo_tally tally = {0};
        const char seed[] = {(char)('a' + number), '\0'};
        zoo_grade_all(zoo_assignment(number), seed, &tally);
        assert_true(tally.bugs > 50);
        assert_int_equal(tally.accused, 0);
        assert_in_range(tally.missed, 0,
                        number < ZOO_ON_SQUARES ? 0 : 5); /* only squares have traps */
        assert_in_range(tally.most_runs_to_decide, 1, USUAL_RUNS);
    }
}

static void a_key_never_lowered_is_shown_small_however_ties_are_broken(void **unused) {
    (void)unused;
    examiner by = zoo_examiner(SEARCH_ASTAR, zoo_assignment(0));
    dice random = dice_for("", "ties");
    for (unsigned i = 0; i < 20 * TIE_COUNT; i++) {
        student who = student_of(SEARCH_ASTAR, i & 1 ? NO_DECREASE_KEY : KEEPS_OLD_KEY, &random);
        who.ties = i % TIE_COUNT;
        if (!bug_can_show(&who, &by.task)) continue;
        char seed[16];
        snprintf(seed, sizeof seed, "%u", i);
        grade result = grade_program(&by, &who, seed);
        assert_non_null(result.grid);
        assert_in_range(result.grid->cell_count, 2, SMALL_MAZE_CELLS);
        grade_free(&result);
    }
    json_decref(by.claims);
}

static unsigned mazes_in_common(const char *seed, const char *other_seed) {
    assignment task = zoo_assignment(0);
    exam paper = exam_for(&task, seed), other = exam_for(&task, other_seed);
    unsigned same = 0;
    for (uint32_t i = 0; i < paper.count; i++) {
        char id[MAZE_ID_SIZE], other_id[MAZE_ID_SIZE];
        maze_id(paper.mazes[i], id);
        maze_id(other.mazes[i], other_id);
        same += strcmp(id, other_id) == 0;
    }
    exam_free(&paper);
    exam_free(&other);
    return same;
}

static void a_seed_fixes_the_mazes(void **unused) {
    (void)unused;
    assert_int_equal(mazes_in_common("ada", "ada"), EXAM_MAZES);
    assert_in_range(mazes_in_common("ada", "bob"), 0, 3);
}

static void a_sketch_has_the_students_own_axes(void **unused) {
    (void)unused;
    assignment task = zoo_assignment(6);
    maze *grid = maze_of_pattern(&task, "S3 #G", 0, 0);
    json_t *verdict =
        json_pack("{ss si s[[ii]]}", "coordinates", "y-up", "counted_from", 1, "cells", 1, 0);
    buffer text = {0};
    sketch_failure(grid, NULL, verdict, &text);
    assert_non_null(strstr(buffer_text(&text), "   2  |   S    [ ] $3 |\n"));
    assert_non_null(strstr(buffer_text(&text), "   1  |#######    G   |\n"));
    buffer_free(&text);
    json_decref(verdict);
    maze_release(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bug_is_caught_and_no_right_program_accused),
        cmocka_unit_test(a_key_never_lowered_is_shown_small_however_ties_are_broken),
        cmocka_unit_test(a_seed_fixes_the_mazes),
        cmocka_unit_test(a_sketch_has_the_students_own_axes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
