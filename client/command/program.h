/* Runs a user's program within limits, and ends all that it started, even if we are interrupted or
 * killed. It is no sandbox. Any number of threads, and each program on one thread at a time. */
#ifndef CLIENT_COMMAND_PROGRAM_H
#define CLIENT_COMMAND_PROGRAM_H

#include "common/base/buffer.h"
#include "common/base/problem.h"

#include <sys/types.h>

enum { PROGRAM_ERROR_BYTES = 2048 };

typedef struct {
    double seconds;      /* in all, by the clock on the wall */
    double silence;      /* seconds that one program_read waits; 0 is no limit */
    size_t output_bytes; /* of standard output, in all; 0 is no limit */
    buffer *all_errors;  /* gets the first `output_bytes` of its standard error; or NULL */
} program_limits;

typedef enum {
    PROGRAM_EXITED,    /* by itself, with the status `code` */
    PROGRAM_CRASHED,   /* of the signal `code` */
    PROGRAM_STOPPED,   /* program_finish found it running, within its limits */
    PROGRAM_TIMED_OUT, /* this and the rest were ended at a limit */
    PROGRAM_SILENT,
    PROGRAM_FLOODED,
    PROGRAM_SWARMED, /* too many processes at once */
} program_ending;

typedef struct {
    program_ending ending;
    int code;
    unsigned left_behind;             /* processes that outlived it, and have been ended */
    char sentence[128];               /* such as "The program crashed: Segmentation fault." */
    char errors[PROGRAM_ERROR_BYTES]; /* the end of its standard error: printable lines of UTF-8 */
} program_result;

typedef struct program program;

/* `words` end with NULL, and the first is looked for on the PATH. NULL if it cannot be started.
 * Otherwise the caller calls program_finish. */
program *program_start(const char *const *words, program_limits allowed, problem *error);

pid_t program_pid(const program *self);

/* Queues bytes for its standard input, which go out during program_read. Never waits. */
void program_write(program *self, const void *bytes, size_t size);

/* Its standard input ends after what is queued. */
void program_close_input(program *self);

/* Waits for more of its standard output, and appends it. False, with nothing appended, once it has
 * ended and all is read, or has reached a limit. */
bool program_read(program *self, buffer *output);

/* Ends whatever still runs, and frees `self`. */
void program_finish(program *self, program_result *result);

/* All of the above: gives it `input`, which may be NULL, and appends all its output. False only if
 * it cannot be started. */
bool program_run(const char *const *words, const buffer *input, program_limits allowed,
                 buffer *output, program_result *result, problem *error);

#endif
