/* `book`: a PDF of puzzles to print. */
#include "common/print/book.h"
#include "client/command/command.h"
#include "client/command/files.h"
#include "client/command/terminal.h"

#include <unistd.h>

static void show_progress(void *bar, uint64_t done, uint64_t total) {
    progress_update(bar, done, total);
}

static exit_code make_book(invocation *call) {
    const char *output = call->output ? call->output : "-";
    if (file_is_standard(output) && isatty(STDOUT_FILENO))
        return refuse(call, "a PDF would garble the terminal: give -o FILE");
    book_options options;
    book_options_read(&call->query, &options);
    progress bar = {.unit = "mazes"};
    book_watcher watcher = {show_progress, &bar, false};
    spec request;
    buffer pdf = {0};
    bool is_made = read_request(call, NULL, false, &request) &&
                   book_write(&request, &options, &call->allowed, &watcher, &pdf, &call->error);
    progress_erase(&bar);
    bool is_written = is_made && file_write(output, &pdf, &call->error);
    if (is_written && watcher.lacked_font)
        fputs("warning: no installed font has all of the title's letters, so some are boxes; the "
              "Noto fonts have most scripts\n",
              stderr);
    if (is_written && request.seed_drawn) fprintf(stderr, "seed %s\n", request.recipe.seed);
    buffer_free(&pdf);
    spec_free(&request);
    return is_written ? EXIT_OK : is_made ? EXIT_UNAVAILABLE : EXIT_BAD_INPUT;
}

const command book_command = {
    .name = "book",
    .operands = "",
    .summary = "Make a PDF of puzzles that grow harder, with their answers",
    .help = "The recipe's width and height are those of the largest puzzles, and fill a page by\n"
            "default. A seed that was drawn at random is printed on standard error.\n\n"
            "Output:\n"
            "  -o, --output FILE       standard output by default\n",
    .tables = {&book_table, &recipe_options, &end_options, &block_options},
    .examples =
        "  mazecast book --count 20 -o mazes.pdf\n"
        "  mazecast book --shapes square,hex,triangle,circle --title 'Class 4' --seed 7 -o 4.pdf\n",
    .run = make_book,
    .takes_output = true,
};
