#include "tests/support/unit.h"

#include "common/api/paths.h"
#include "common/base/memory.h"
#include "common/base/random.h"

#include <stdlib.h>

static void write_number(void *releases, uint64_t index, buffer *out) {
    (void)releases;
    buffer_printf(out, "%u,", (unsigned)index);
}

static void count_release(void *releases) {
    ++*(int *)releases;
}

static void add_numbers(answer *out, buffer *expected, uint64_t count, int *releases) {
    buffer_add_char(&out->text, '<');
    buffer_add_char(expected, '<');
    answer_add_list(out, (item_list){count, write_number, releases, count_release, 10});
    for (uint64_t i = 0; i < count; i++)
        write_number(NULL, i, expected);
}

static void long_lists_wait_and_are_read_in_their_place(void **unused) {
    (void)unused;
    answer out = {0};
    buffer expected = {0}, read = {0};
    int releases = 0;
    add_numbers(&out, &expected, 100, &releases);
    assert_true(answer_is_whole(&out));
    const uint64_t counts[] = {100000, 0, 1, 50000};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        add_numbers(&out, &expected, counts[i], &releases);
    assert_in_range(answer_bytes(&out), ANSWER_PIECE_BYTES, ANSWER_PIECE_BYTES + 100);
    for (size_t before = 0; answer_read(&out, &read); before = read.size)
        assert_true(read.size - before < ANSWER_PIECE_BYTES + 10);
    assert_string_equal(buffer_text(&read), buffer_text(&expected));
    add_numbers(&out, &expected, 7, &releases);
    answer_free(&out);
    assert_int_equal(releases, 6);
    buffer_free(&read);
    buffer_free(&expected);
}

static void any_path_comes_back_as_it_was_packed(void **unused) {
    (void)unused;
    enum { LENGTH = 30000 };
    maze *grid = maze_new(300, 200, false);
    cell *path = xmalloc(LENGTH, sizeof *path);
    buffer expected = {0}, read = {0};
    dice random = {1};
    for (uint32_t i = 0, at = 0, move = 0; i < LENGTH; i++) {
        if (dice_chance(&random, 0.1)) move = grid->cell_count - 20 + dice_below(&random, 40);
        path[i] = at = (at + move) % grid->cell_count;
        buffer_printf(&expected, "%c[%u,%u]", i ? ',' : '[', maze_x(grid, at), maze_y(grid, at));
    }
    buffer_add_char(&expected, ']');
    answer out = {0};
    answer_add_path(&out, grid, path, LENGTH);
    free(path);
    maze_release(grid);
    answer_take(&out, &read);
    assert_string_equal(buffer_text(&read), buffer_text(&expected));
    buffer_free(&read);
    buffer_free(&expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_lists_wait_and_are_read_in_their_place),
        cmocka_unit_test(any_path_comes_back_as_it_was_packed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
