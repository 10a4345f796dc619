#include "tests/support/unit.h"

#include "client/command/parallel.h"
#include "client/command/program.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHELL(script) ((const char *const[]){"sh", "-c", script, NULL})

static const program_limits roomy = {.seconds = 60, .output_bytes = 1 << 20};
static program_result result;
static buffer output;
static problem error;

static void run(const char *script, const buffer *input, program_limits allowed) {
    output.size = 0;
    assert_true(program_run(SHELL(script), input, allowed, &output, &result, &error));
}

static void assert_printed_process_is_gone(void) {
    pid_t process = (pid_t)strtol(buffer_text(&output), NULL, 10);
    assert_true(process > 1);
    assert_int_equal(kill(process, 0), -1);
}

static void input_larger_than_a_pipe_comes_back_whole(void **state) {
    (void)state;
    buffer input = {0};
    for (int i = 0; i < 50000; i++)
        buffer_printf(&input, "%d\n", i);
    run("cat; exit 3", &input, roomy);
    assert_string_equal(buffer_text(&output), buffer_text(&input));
    assert_string_equal(result.sentence, "The program exited with status 3.");
    run("echo unread", &input, roomy);
    assert_string_equal(buffer_text(&output), "unread\n");
    buffer_free(&input);
}

static void a_crash_keeps_the_printable_end_of_standard_error(void **state) {
    (void)state;
    run("seq 100000 >&2; printf '\\033[2Jlast\\r\\n' >&2; kill -SEGV $$", NULL, roomy);
    assert_int_equal(result.ending, PROGRAM_CRASHED);
    assert_int_equal(result.code, SIGSEGV);
    assert_string_equal(strstr(result.errors, "100000"), "100000\n?[2Jlast");
}

static void each_limit_ends_a_program_and_is_named(void **state) {
    (void)state;
    run("sleep 600", NULL, (program_limits){.seconds = 0.05});
    assert_int_equal(result.ending, PROGRAM_TIMED_OUT);
    run("yes >&2", NULL, (program_limits){.seconds = 60, .silence = 0.05});
    assert_int_equal(result.ending, PROGRAM_SILENT);
    run("yes", NULL, roomy);
    assert_int_equal(result.ending, PROGRAM_FLOODED);
    run("for i in $(seq 300); do sleep 600 & done; wait", NULL, roomy);
    assert_int_equal(result.ending, PROGRAM_SWARMED);
}

static void a_process_that_left_the_session_is_counted_and_ended(void **state) {
    (void)state;
    run("setsid sleep 600 & echo $!", NULL, roomy);
    assert_int_equal(result.ending, PROGRAM_EXITED);
    assert_int_equal(result.left_behind, 1);
    assert_printed_process_is_gone();
}

static void a_conversation_can_be_ended_midway(void **state) {
    (void)state;
    program *echo =
        program_start(SHELL("sleep 600 & read word; echo $! $word; wait"), roomy, &error);
    output.size = 0;
    program_write(echo, "hello\n", 6);
    assert_true(program_read(echo, &output));
    assert_non_null(strstr(buffer_text(&output), " hello\n"));
    program_finish(echo, &result);
    assert_int_equal(result.ending, PROGRAM_STOPPED);
    assert_printed_process_is_gone();
}

static void a_missing_program_is_named(void **state) {
    (void)state;
    assert_null(program_start((const char *const[]){"./absent", NULL}, roomy, &error));
    assert_string_equal(error.detail, "cannot run ./absent: No such file or directory");
}

static void exit_with_index(void *codes, size_t index) {
    char script[32];
    snprintf(script, sizeof script, "exit %zu", index);
    buffer ignored = {0};
    program_result own;
    problem trouble;
    if (program_run(SHELL(script), NULL, roomy, &ignored, &own, &trouble))
        ((int *)codes)[index] = own.code;
    buffer_free(&ignored);
}

static void programs_on_several_threads_keep_their_own_results(void **state) {
    (void)state;
    int codes[100] = {0};
    parallel_for(100, 4, "programs", exit_with_index, codes);
    for (int i = 0; i < 100; i++)
        assert_int_equal(codes[i], i);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(input_larger_than_a_pipe_comes_back_whole),
        cmocka_unit_test(a_crash_keeps_the_printable_end_of_standard_error),
        cmocka_unit_test(each_limit_ends_a_program_and_is_named),
        cmocka_unit_test(a_process_that_left_the_session_is_counted_and_ended),
        cmocka_unit_test(a_conversation_can_be_ended_midway),
        cmocka_unit_test(a_missing_program_is_named),
        cmocka_unit_test(programs_on_several_threads_keep_their_own_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
