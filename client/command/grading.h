/* The parts of `mazecast grade`. Once read, a `grading` is constant, so any thread may use it. */
#ifndef CLIENT_COMMAND_GRADING_H
#define CLIENT_COMMAND_GRADING_H

#include "client/command/remote.h"
#include "common/grade/grade.h"

typedef enum { REPORT_TEXT, REPORT_CSV, REPORT_JSON, REPORT_GRADESCOPE } report_kind;

typedef struct {
    examiner by;
    export_options file;
    const char *const *words; /* the command, with its placeholders; they end with NULL */
    double seconds, points;
    const char *save_folder;
    char *scratch; /* the folder of the mazes' files */
} grading;

typedef struct {
    const grading *setup;
    const char *folder; /* what {each} stands for, or NULL */
    size_t number;
    buffer seed;
    grade result;
    bool could_not_start;
    buffer maze_path, log_path, link; /* each empty until there is one */
} submission;

/* The examiner's `run`, for a submission. */
void run_submission(void *context, const maze *grid, attempt *made);

/* For a failure: each leaves the paths or the link in the submission. One thread. */
bool save_failure(submission *entry, problem *error);
exit_code share_failure(submission *entry, const remote *host, problem *error);

/* On standard output. One thread. */
void print_grades(submission *entries, size_t count, report_kind kind);

#endif
