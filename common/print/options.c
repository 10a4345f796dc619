#include "common/print/book.h"

#include "common/formats/format.h"

#include <string.h>

static const char *const paper_names[] = {[PAPER_A4] = "a4", [PAPER_LETTER] = "letter", NULL};

#define AT(member) .offset = offsetof(book_options, member)

static const option rows[] = {
    {"count", OPTION_COUNT, AT(count), .min = 1, .max = MAX_BOOK_PUZZLES,
     .summary = "How many puzzles, one to a page"},
    {"title", OPTION_WORD, AT(title), .max = MAX_BOOK_TITLE_BYTES,
     .summary = "For the first page, in any script"},
    {"paper", OPTION_CHOICE, AT(paper), .choices = paper_names, .summary = "The size of a page"},
    {"shapes", OPTION_TEXT, .placeholder = "LIST", .traits = OPTION_READ_APART,
     .summary = "Several shapes to mix, such as square,hex,circle"},
    {0},
};

static const book_options usual = {.count = 12, .title = "Mazes"};
const option_table book_table = {"Book", rows, &usual, EVERY_TAKER};

static void add_shape(fields *query, const char *name, size_t length, book_options *options) {
    shape_number shape = 0;
    while (shape_names[shape] &&
           (strlen(shape_names[shape]) != length || strncmp(name, shape_names[shape], length) != 0))
        shape++;
    if (!shape_names[shape]) {
        fields_fail(query, "unknown shape \"%.*s\" in shapes; valid: square, hex, triangle, circle",
                    length < 60 ? (int)length : 60, name);
        return;
    }
    for (uint32_t i = 0; i < options->shape_count; i++)
        if (options->shapes[i] == shape) return;
    options->shapes[options->shape_count++] = shape;
}

void book_options_read(fields *query, book_options *options) {
    *options = usual;
    options_read(&book_table, EVERY_TAKER, query, options);
    text_make_printable(options->title);
    options->has_size =
        json_object_get(query->object, "width") || json_object_get(query->object, "height");
    /* A list given as `shape` can mean nothing else. */
    json_t *single = json_object_get(query->object, "shape");
    const char *list = NULL;
    if (json_is_string(single) && strchr(json_string_value(single), ',') &&
        !json_object_get(query->object, "shapes")) {
        json_object_set(query->object, "shapes", single);
        json_object_del(query->object, "shape");
    }
    if (!fields_text(query, "shapes", &list)) return;
    if (json_object_get(query->object, "shape"))
        fields_fail(query, "give shape or shapes, not both");
    for (size_t length;; list += length + 1) {
        length = strcspn(list, ",");
        add_shape(query, list, length, options);
        if (!list[length]) return;
    }
}
