/* A book of puzzles to print. */
#include "server/http/routes.h"

bool read_book(subject *about, const limits *allowed) {
    book_options_read(about->query, &about->book);
    return subject_read_maze(about, allowed, false);
}

bool write_book(subject *about, const limits *allowed) {
    about->media_type = "application/pdf";
    about->extension = "pdf";
    book_watcher nobody = {0};
    return book_write(&about->request, &about->book, allowed, &nobody, &about->out->text,
                      about->error);
}
