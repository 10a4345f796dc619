/* Bytes into text, and text made safe to show. */
#include "common/base/memory.h"
#include "common/base/text.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

#define BYTES(literal) (literal), sizeof(literal) - 1

static void assert_decodes(const char *bytes, size_t size, const char *expected) {
    buffer text = {0};
    problem error;
    bool decoded = text_decode(bytes, size, &text, &error);
    assert_string_equal(decoded ? buffer_text(&text) : error.detail, expected);
    buffer_free(&text);
}

static void utf16_is_converted_and_other_bytes_are_kept(void **state) {
    (void)state;
    assert_decodes(BYTES("\xff\xfe\x88\x25\r\0\n\0\x3d\xd8\x00\xde"), "\u2588\n\U0001f600");
    assert_decodes(BYTES("\0#\0\xe9"), "#\u00e9");
    assert_decodes(BYTES("\xe9t\xe9\xa0\u00e0\u00a0\xdb\r"), "\xe9t\xe9 \u00e0 \xdb\n");
    assert_decodes(BYTES("\xff\xfe#\0\x3d\xd8"),
                   "line 1, column 2: this is not text in UTF-8 or UTF-16");
}

static void printable_text_cannot_steer_or_reorder(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"a\x1b[2J\x7f\n", "a?[2J??"},
        {"\xc2\x9b!", "?\?!"},
        {"a\xe2\x80\xaez\xe2\x80\xac", "a???z???"},
        {"\xe2\x81\xa7z\xe2\x81\xa9\xe2\x80\x8f", "???z??????"},
        {"\xe9t\xed\xa0\x80\xe0\x80\xaf\xe2\x96", "?t????????"},
        {"\u00e9\u00a0\u2588\u05d0\U0001f600~", "\u00e9\u00a0\u2588\u05d0\U0001f600~"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *text = xstrdup(cases[i][0]);
        text_make_printable(text);
        assert_string_equal(text, cases[i][1]);
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf16_is_converted_and_other_bytes_are_kept),
        cmocka_unit_test(printable_text_cannot_steer_or_reorder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
