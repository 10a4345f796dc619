#include "common/trace/trace.h"

#include "common/base/digest.h"
#include "common/base/memory.h"
#include "common/trace/describe.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A state takes memory in proportion to cells times lanes. */
enum { LANES_AT_FULL_SIZE = 8 };

/* Keyframes lie this many times their own size apart in the events, so they add a quarter. */
enum { KEYFRAME_SPACING = 4, MIN_EVENTS_BETWEEN_KEYFRAMES = 1 << 16 };

static bool check_size(const spec *request, const limits *allowed, problem *error) {
    uint64_t cells = spec_cell_count(request);
    if (cells > allowed->trace_cells)
        return problem_coded(error, CODE_OVER_LIMIT,
                             "width times height is %" PRIu64
                             " cells, and the limit for watching is "
                             "%" PRIu64 "; larger mazes can still be solved without steps",
                             cells, allowed->trace_cells);
    uint64_t lanes = LESSER(allowed->trace_cells * LANES_AT_FULL_SIZE / cells, MAX_LANES);
    if (request->entrants.count > lanes)
        return problem_set(error, PROBLEM_INVALID,
                           "solvers lists %u, and at most %" PRIu64 " can race on this maze",
                           request->entrants.count, lanes);
    return true;
}

static void record_lanes(trace *steps, const spec *request, uint64_t budget) {
    solver_memory *memory = solver_memory_new();
    steps->lane_count = request->entrants.count;
    steps->step_count = steps->generation.step_count;
    for (uint32_t i = 0; i < steps->lane_count; i++) {
        trace_lane *lane = &steps->lanes[i];
        const entrant *who = &request->entrants.all[i];
        uint64_t share = budget / (steps->lane_count - i);
        /* The solver keeps to its share, and the path that it found must be shown whole. */
        lane->steps = (sink){.lane = (uint8_t)i, .limit = UINT64_MAX};
        lane->result = entrant_run(who, steps->maze, share, memory, &lane->steps);
        sink_trim(&lane->steps);
        budget -= LESSER(lane->steps.event_count, share);
        steps->step_count =
            GREATER(steps->step_count, steps->generation.step_count + lane->steps.step_count);
        if (who->kind->is_recording) continue;
        /* Again with no sink, so that the time is the algorithm's alone. */
        solution timed = entrant_run(who, steps->maze, share, memory, NULL);
        lane->result.time_us = timed.time_us;
        solution_free(&timed);
    }
    solver_memory_free(memory);
}

/* Hashes numbers rather than the structs' bytes, so that different machines agree. */
static void hash_steps(digest *hash, const sink *recorded) {
    digest_add_numbers(hash, &recorded->step_count, 1);
    digest_add_numbers(hash, recorded->step_ends, recorded->step_count);
    uint32_t chunk[1024];
    for (uint32_t i = 0; i < recorded->event_count;) {
        size_t length = 0;
        for (; i < recorded->event_count && length < COUNT_OF(chunk); i++) {
            event happened = recorded->events[i];
            chunk[length++] = (uint32_t)happened.at << 6 | happened.op << 1 | happened.backward;
            chunk[length++] = happened.value;
            chunk[length++] = happened.g;
            chunk[length++] = happened.h;
        }
        digest_add_numbers(hash, chunk, length);
    }
}

static void set_id(trace *steps, const char *final_maze_id) {
    char first_maze_id[MAZE_ID_SIZE] = "";
    if (steps->first_maze) maze_id(steps->first_maze, first_maze_id);
    digest *hash = digest_new();
    digest_add(hash, first_maze_id, MAZE_ID_SIZE);
    digest_add(hash, final_maze_id, MAZE_ID_SIZE);
    hash_steps(hash, &steps->generation);
    for (uint32_t i = 0; i < steps->lane_count; i++)
        hash_steps(hash, &steps->lanes[i].steps);
    digest_finish(hash, steps->id);
}

static state *new_state(const trace *steps) {
    state *view = state_new_on(maze_lattice(steps->maze), steps->lane_count);
    if (!view) out_of_memory();
    return view;
}

static void make_keyframes(trace *steps) {
    size_t frame_bytes = state_bytes(steps->maze->cell_count, steps->lane_count);
    uint64_t spacing =
        GREATER(KEYFRAME_SPACING * frame_bytes / sizeof(event), MIN_EVENTS_BETWEEN_KEYFRAMES);
    uint64_t wanted = trace_event_count(steps, 0, steps->step_count) / spacing;
    steps->keyframes = xcalloc(wanted, sizeof *steps->keyframes);
    for (uint32_t position = 0; steps->keyframe_count < wanted; position++) {
        if (trace_event_count(steps, 0, position) < (steps->keyframe_count + 1) * spacing) continue;
        state *frame = trace_state_at(steps, position);
        steps->keyframes[steps->keyframe_count++] = frame;
        steps->bytes += frame_bytes;
    }
}

static size_t sink_bytes(const sink *recorded) {
    return recorded->event_count * sizeof(event) + recorded->step_count * sizeof(uint32_t);
}

static void count_bytes(trace *steps) {
    steps->bytes += sizeof *steps + maze_bytes(steps->maze) + sink_bytes(&steps->generation) +
                    strlen(steps->description);
    if (steps->first_maze && steps->first_maze->walls != steps->maze->walls)
        steps->bytes += maze_bytes(steps->first_maze);
    for (uint32_t i = 0; i < steps->lane_count; i++)
        steps->bytes +=
            sink_bytes(&steps->lanes[i].steps) + steps->lanes[i].result.path_length * sizeof(cell);
}

/* About fifteen seconds for the whole run, in a round number. The ceiling keeps a large maze to
 * a few megabytes a second for each viewer. */
static double speed_for(uint32_t step_count) {
    double speed = LESSER(GREATER(step_count / 15.0, 4), 10000), unit = 1;
    while (speed >= 20 * unit)
        unit *= 10;
    return round(speed / unit) * unit;
}

trace *trace_build(const spec *request, const limits *allowed, problem *error) {
    if (!check_size(request, allowed, error)) return NULL;
    trace *steps = xcalloc(1, sizeof *steps);
    atomic_init(&steps->references, 1);
    uint64_t budget = LESSER(allowed->trace_events, UINT32_MAX / 2);
    steps->generation.limit = budget;
    steps->maze = spec_build_maze(request, &budget, &steps->generation, error);
    if (!steps->maze) {
        trace_release(steps);
        return NULL;
    }
    sink_trim(&steps->generation);
    if (request->blocks || spec_base(request))
        steps->first_maze = maze_retain(request->blocks ? steps->maze : spec_base(request));
    else if (steps->maze->is_masked)
        steps->first_maze = maze_new_on(maze_lattice(steps->maze), steps->maze->absent);
    record_lanes(steps, request, budget);
    steps->default_speed = speed_for(steps->step_count);

    char final_maze_id[MAZE_ID_SIZE];
    maze_id(steps->maze, final_maze_id);
    set_id(steps, final_maze_id);
    steps->description = describe_trace(steps, request, final_maze_id);
    make_keyframes(steps);
    count_bytes(steps);
    return steps;
}

trace *trace_retain(trace *steps) {
    atomic_fetch_add(&steps->references, 1);
    return steps;
}

void trace_release(trace *steps) {
    if (!steps || atomic_fetch_sub(&steps->references, 1) > 1) return;
    for (uint32_t i = 0; i < steps->lane_count; i++) {
        sink_free(&steps->lanes[i].steps);
        solution_free(&steps->lanes[i].result);
    }
    for (uint32_t i = 0; i < steps->keyframe_count; i++)
        free(steps->keyframes[i]);
    free(steps->keyframes);
    free(steps->description);
    sink_free(&steps->generation);
    maze_release(steps->maze);
    maze_release(steps->first_maze);
    free(steps);
}

event_span trace_events(const trace *steps, uint32_t track, uint32_t from, uint32_t to) {
    const sink *recorded = track ? &steps->lanes[track - 1].steps : &steps->generation;
    uint32_t first_step = track ? steps->generation.step_count : 0;
    uint32_t begin = sink_step_start(recorded, GREATER(from, first_step) - first_step);
    uint32_t end = sink_step_start(recorded, GREATER(to, first_step) - first_step);
    return (event_span){recorded->events + begin, recorded->events + end};
}

uint64_t trace_event_count(const trace *steps, uint32_t from, uint32_t to) {
    uint64_t count = 0;
    for (uint32_t track = 0; track <= steps->lane_count; track++) {
        event_span span = trace_events(steps, track, from, to);
        count += (uint64_t)(span.end - span.next);
    }
    return count;
}

/* Lanes do not touch each other's state, so each can be played through in one go. */
void trace_advance(const trace *steps, state *view, uint32_t position) {
    for (uint32_t track = 0; track <= steps->lane_count; track++)
        for (event_span span = trace_events(steps, track, view->position, position);
             span.next < span.end; span.next++)
            state_apply(view, *span.next);
    view->position = position;
}

state *trace_state_at(const trace *steps, uint32_t position) {
    uint32_t usable = steps->keyframe_count;
    while (usable && steps->keyframes[usable - 1]->position > position)
        usable--;
    state *view = new_state(steps);
    if (usable)
        state_copy(view, steps->keyframes[usable - 1]);
    else if (steps->first_maze)
        state_show_maze(view, steps->first_maze);
    trace_advance(steps, view, position);
    return view;
}

uint32_t trace_find_expansion(const trace *steps, uint32_t lane, cell at) {
    const sink *recorded = &steps->lanes[lane].steps;
    for (uint32_t step = 0, i = 0; step < recorded->step_count; step++)
        for (; i < recorded->step_ends[step]; i++)
            if (recorded->events[i].at == at && recorded->events[i].op == OP_EXPAND)
                return steps->generation.step_count + step + 1;
    return 0;
}
