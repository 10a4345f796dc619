#include "client/command/program.h"

#include "client/command/keeper.h"
#include "client/command/terminal.h"
#include "common/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_BYTES = 1 << 16, MAX_QUEUED_BYTES = 1 << 24, LONGEST_WAIT_MS = 60000 };
enum { INPUT, OUTPUT, ERRORS, KEEPER };

struct program {
    pid_t leader;
    /* Our ends of the pipes, or -1 once closed. We also hold the far end of its input, so that a
     * write can never raise SIGPIPE. */
    int pipes[KEEPER_STREAMS], far_input, keeper;
    program_limits allowed;
    double deadline;
    buffer queued, errors;
    size_t output_bytes;
    bool closes_input, errors_were_cut;
    program_ending limit; /* PROGRAM_STOPPED until it reaches one */
};

static void close_pipe(int *end) {
    if (*end >= 0) close(*end);
    *end = -1;
}

static void program_free(program *self) {
    for (int i = 0; i < KEEPER_STREAMS; i++)
        close_pipe(&self->pipes[i]);
    close_pipe(&self->far_input);
    buffer_free(&self->queued);
    buffer_free(&self->errors);
    free(self);
}

static bool open_pipes(program *self, int *far) {
    for (int i = 0; i < KEEPER_STREAMS; i++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0) return false;
        self->pipes[i] = ends[i == INPUT];
        far[i] = ends[i != INPUT];
        fcntl(self->pipes[i], F_SETFL, O_NONBLOCK);
    }
    return true;
}

program *program_start(const char *const *words, program_limits allowed, problem *error) {
    program *self = xmalloc(1, sizeof *self);
    *self = (program){.pipes = {-1, -1, -1}, .allowed = allowed, .limit = PROGRAM_STOPPED};
    int far[] = {-1, -1, -1};
    self->keeper = open_pipes(self, far) ? keeper_start(words, far, &self->leader) : -1;
    if (self->keeper < 0)
        problem_set(error, PROBLEM_NOT_FOUND, "cannot run %.200s: %s", words[0], strerror(errno));
    self->deadline = seconds_now() + allowed.seconds;
    self->far_input = far[INPUT];
    close_pipe(&far[OUTPUT]);
    close_pipe(&far[ERRORS]);
    if (self->keeper >= 0) return self;
    program_free(self);
    return NULL;
}

pid_t program_pid(const program *self) {
    return self->leader;
}

void program_write(program *self, const void *bytes, size_t size) {
    buffer_add(&self->queued, bytes, size);
}

void program_close_input(program *self) {
    self->closes_input = true;
}

static void drop_front(buffer *bytes, size_t count) {
    bytes->size -= count;
    memmove(bytes->data, bytes->data + count, bytes->size);
}

static void send_queued(program *self) {
    buffer *queued = &self->queued;
    ssize_t sent = queued->size ? write(self->pipes[INPUT], queued->data, queued->size) : 0;
    if (sent > 0) drop_front(queued, (size_t)sent);
    if (self->closes_input && !queued->size) close_pipe(&self->pipes[INPUT]);
}

/* Appends what is waiting in a pipe, and returns how much that was. */
static size_t receive(int *end, buffer *out) {
    if (*end < 0) return 0;
    ssize_t size = read(*end, buffer_reserve(out, READ_BYTES), READ_BYTES);
    if (size == 0) close_pipe(end);
    if (size <= 0) return 0;
    out->size += (size_t)size;
    return (size_t)size;
}

static bool receive_errors(program *self) {
    size_t received = receive(&self->pipes[ERRORS], &self->errors);
    buffer *all = self->allowed.all_errors;
    if (received && all && all->size < self->allowed.output_bytes)
        buffer_add(all, self->errors.data + self->errors.size - received, received);
    if (self->errors.size >= PROGRAM_ERROR_BYTES) {
        drop_front(&self->errors, self->errors.size - (PROGRAM_ERROR_BYTES - 1));
        self->errors_were_cut = true;
    }
    return received;
}

static bool receive_output(program *self, buffer *output) {
    size_t size = receive(&self->pipes[OUTPUT], output);
    self->output_bytes += size;
    if (self->allowed.output_bytes && self->output_bytes > self->allowed.output_bytes)
        self->limit = PROGRAM_FLOODED;
    return size;
}

bool program_read(program *self, buffer *output) {
    double now = seconds_now();
    double patience = self->allowed.silence > 0 ? now + self->allowed.silence : INFINITY;
    double until = LESSER(self->deadline, patience);
    for (; self->limit == PROGRAM_STOPPED; now = seconds_now()) {
        send_queued(self);
        struct pollfd watched[] = {
            [INPUT] = {self->queued.size ? self->pipes[INPUT] : -1, POLLOUT, 0},
            [OUTPUT] = {self->pipes[OUTPUT], POLLIN, 0},
            [ERRORS] = {self->pipes[ERRORS], POLLIN, 0},
            [KEEPER] = {self->keeper, POLLIN, 0},
        };
        double wait_ms = ceil(GREATER(until - now, 0) * 1e3);
        poll(watched, COUNT_OF(watched), (int)LESSER(wait_ms, LONGEST_WAIT_MS));
        if (watched[KEEPER].revents) return receive_output(self, output);
        if (watched[ERRORS].revents) receive_errors(self);
        if (now >= self->deadline)
            self->limit = PROGRAM_TIMED_OUT;
        else if (self->queued.size > MAX_QUEUED_BYTES) /* it asks, and never reads the answers */
            self->limit = PROGRAM_FLOODED;
        else if (watched[OUTPUT].revents && receive_output(self, output))
            return true;
        else if (now >= patience)
            self->limit = PROGRAM_SILENT;
    }
    return false;
}

static void copy_errors(program *self, char *out) {
    const char *text = buffer_text(&self->errors), *end = text + self->errors.size;
    const char *second_line = memchr(text, '\n', self->errors.size);
    if (self->errors_were_cut && second_line && second_line + 1 < end) text = second_line + 1;
    while (end > text && (end[-1] == '\n' || end[-1] == '\r'))
        end--;
    for (char *line = out;; text++) {
        if (text < end && *text != '\n') {
            if (*text && *text != '\r') *out++ = *text == '\t' ? ' ' : *text;
            continue;
        }
        *out = '\0';
        text_make_printable(line);
        if (text == end) return;
        out = line + strlen(line);
        *out++ = '\n';
        line = out;
    }
}

static void describe(program_result *result, program_limits allowed) {
    char *out = result->sentence;
    size_t size = sizeof result->sentence;
    switch (result->ending) {
    case PROGRAM_EXITED:
        snprintf(out, size, "The program exited with status %d.", result->code);
        break;
    case PROGRAM_CRASHED:
        snprintf(out, size, "The program crashed: %s.", strsignal(result->code));
        break;
    case PROGRAM_STOPPED:
        snprintf(out, size, "The program was stopped.");
        break;
    case PROGRAM_TIMED_OUT:
        snprintf(out, size, "The program was still running after %g s.", allowed.seconds);
        break;
    case PROGRAM_SILENT:
        snprintf(out, size, "The program printed nothing for %g s.", allowed.silence);
        break;
    case PROGRAM_FLOODED:
        snprintf(out, size, "The program flooded its output, and was stopped.");
        break;
    case PROGRAM_SWARMED:
        snprintf(out, size, "The program forked more than %d processes.", KEEPER_MAX_PROCESSES);
        break;
    }
}

void program_finish(program *self, program_result *result) {
    keeper_report report = keeper_finish(self->keeper);
    /* A pipe holds no more than this, unless a writer got away. */
    for (int reads = 0; reads < 16 && receive_errors(self); reads++)
        continue;
    *result = (program_result){.ending = self->limit, .left_behind = report.left_behind};
    if (report.had_too_many) {
        result->ending = PROGRAM_SWARMED;
    } else if (!report.was_stopped && self->limit != PROGRAM_FLOODED) {
        bool exited = WIFEXITED(report.status);
        result->ending = exited ? PROGRAM_EXITED : PROGRAM_CRASHED;
        result->code = exited ? WEXITSTATUS(report.status) : WTERMSIG(report.status);
    }
    describe(result, self->allowed);
    copy_errors(self, result->errors);
    program_free(self);
}

bool program_run(const char *const *words, const buffer *input, program_limits allowed,
                 buffer *output, program_result *result, problem *error) {
    program *self = program_start(words, allowed, error);
    if (!self) return false;
    if (input) program_write(self, input->data, input->size);
    program_close_input(self);
    while (program_read(self, output))
        continue;
    program_finish(self, result);
    return true;
}
