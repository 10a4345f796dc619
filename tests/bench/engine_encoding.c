/* Recording a trace and writing its steps, beside jansson only writing the same steps. */
#include "common/trace/encode.h"
#include "tests/bench/engine.h"
#include "tests/support/engine.h"
#include "tests/support/event_json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define RACE "width=300&height=300&seed=1&solvers=dfs,bfs,astar"

/* Writes into a buffer that is emptied now and then, as the server's batches are. */
static size_t write_steps(const trace *steps, bool by_jansson) {
    buffer out = {0};
    size_t total = 0;
    for (uint32_t step = 0; step < steps->step_count; step++) {
        if (by_jansson)
            buffer_add_json(&out, step_by_jansson(steps, step));
        else
            encode_step(steps, step, &out);
        if (out.size < 1 << 16) continue;
        total += out.size;
        out.size = 0;
    }
    total += out.size;
    buffer_free(&out);
    return total;
}

void bench_encoding(void) {
    double recording = INFINITY, writing = INFINITY, jansson = INFINITY, events = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double began = cpu_seconds();
        trace *steps = trace_from_query(RACE);
        double recorded = cpu_seconds();
        size_t bytes = write_steps(steps, false);
        double written = cpu_seconds();
        if (write_steps(steps, true) != bytes) exit(1);
        jansson = fmin(jansson, cpu_seconds() - written);
        recording = fmin(recording, recorded - began);
        writing = fmin(writing, written - recorded);
        events = (double)trace_event_count(steps, 0, steps->step_count);
        trace_release(steps);
    }
    double ratio = jansson / (recording + writing);
    printf("Traces: CPU nanoseconds an event, %.0f events of " RACE "\n", events);
    printf("recording %.0f + writing %.0f; jansson writing %.0f: %.1fx (target 15: %s)\n\n",
           recording * 1e9 / events, writing * 1e9 / events, jansson * 1e9 / events, ratio,
           verdict(ratio >= 15));
}
