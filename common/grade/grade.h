/* Grades a program: judges it on each maze of an exam, and shrinks the first that it fails. How
 * the program is run is the caller's business. Any thread. */
#ifndef COMMON_GRADE_GRADE_H
#define COMMON_GRADE_GRADE_H

#include "common/base/buffer.h"
#include "common/grade/exam.h"
#include "common/logs/log.h"

enum { USUAL_RUNS = 40, MAX_RUNS = 160 }; /* more than usual only while a failure is not small */

/* What one run gave. */
typedef struct {
    buffer output, errors;
    json_t *last_errors; /* the end of `errors` as a string fit to show, or NULL */
    json_t *mishap;      /* a verdict on a run that did not end well, or NULL */
    bool was_slow;       /* it met a limit, so it is not worth repeating */
} attempt;

typedef struct {
    assignment task;
    json_t *claims; /* `algorithm` and the other options of a log; only read */
    limits allowed;
    /* Fills in an empty attempt. */
    void (*run)(void *program, const maze *grid, attempt *made);
} examiner;

typedef struct {
    json_t *verdict; /* the checker's on `grid`, or else `ok` and the notes of all the mazes */
    maze *grid;      /* the smallest that it failed, as it was handed out; or NULL */
    buffer output;   /* on that maze */
    uint32_t passed, mazes, runs;
} grade;

/* The owner calls grade_free. */
grade grade_program(const examiner *by, void *program, const char *seed);
void grade_free(grade *result);

bool is_unreadable(const json_t *verdict);

/* Reads a program's output, in any encoding, with these options. NULL if it cannot be read. */
search_log *log_of_output(json_t *claims, const buffer *output, const limits *allowed,
                          problem *error);

#endif
