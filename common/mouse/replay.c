#include "common/mouse/replay.h"

#include "common/base/memory.h"
#include "common/mouse/recording.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    mms simulator;
    sink *out;
    solution result;
    cell *trail; /* since the mouse was last in the start */
    uint32_t trail_length, trail_capacity, best_runs;
} replay;

static void emit(replay *run, event happened) {
    run->result.work++;
    if (run->out) sink_add(run->out, happened);
}

static void on_enter(void *listener, cell entered) {
    replay *run = listener;
    if (entered == run->simulator.robot.grid->start) run->trail_length = 0;
    GROW(run->trail, run->trail_capacity, run->trail_length + 1);
    run->trail[run->trail_length++] = entered;
    run->result.expanded++;
    emit(run, event_of(OP_EXPAND, entered, NO_CELL));
}

static void show_notes(replay *run) {
    notebook *drawn = &run->simulator.drawn;
    cell at;
    for (note before; notebook_take_change(drawn, &at, &before);)
        emit(run, note_to_event(at, drawn->now[at]));
}

static void show_pose(replay *run, bool crashed) {
    const mouse *robot = &run->simulator.robot;
    event pose =
        event_of(OP_POSE, mouse_cell(robot),
                 robot->pose.heading | (robot->pose.y % 2 ? 0 : POSE_ON_SOUTH_SIDE) |
                     (robot->pose.x % 2 ? 0 : POSE_ON_WEST_SIDE) | (crashed ? POSE_CRASHED : 0));
    pose.g = (uint32_t)fmin(round(mouse_score(robot) * 100.0), NO_AMOUNT);
    emit(run, pose);
    if (run->out) sink_end_step(run->out);
}

static void keep_best_run(replay *run) {
    if (run->best_runs == run->simulator.robot.best_runs) return;
    run->best_runs = run->simulator.robot.best_runs;
    free(run->result.path);
    run->result.path = xmemdup(run->trail, run->trail_length, sizeof(cell));
    run->result.path_length = run->trail_length;
    run->result.work += run->trail_length;
}

static solve_status refuse_move(replay *run, const recorded_line *line) {
    const mouse *robot = &run->simulator.robot;
    cell at = mouse_cell(robot);
    snprintf(run->result.reason, sizeof run->result.reason,
             "it was recorded in another maze: the move on line %u %s a wall here, at [%u, %u]",
             line->number, line->crashed ? "should meet but misses" : "meets",
             maze_x(robot->grid, at), maze_y(robot->grid, at));
    return SOLVE_UNSUPPORTED;
}

static solve_status give_up(replay *run, const char *reason) {
    snprintf(run->result.reason, sizeof run->result.reason, "%s", reason);
    return SOLVE_GAVE_UP;
}

static solve_status play(replay *run, const char *commands, uint64_t budget) {
    char reply[MMS_REPLY_SIZE];
    for (recorded_line line = {.rest = commands}; recording_next_line(&line);) {
        if (run->result.work + run->simulator.cells_cleared >= budget)
            return give_up(run, "the recording is longer than the budget of events allows");
        mms_effect effect = mms_obey(&run->simulator, line.text, line.size, reply);
        if (effect != MMS_MOVED && effect != MMS_CRASHED) continue;
        show_notes(run);
        show_pose(run, effect == MMS_CRASHED);
        if (line.crashed != (effect == MMS_CRASHED)) return refuse_move(run, &line);
        keep_best_run(run);
    }
    show_notes(run);
    return run->simulator.robot.reached ? SOLVE_FOUND : give_up(run, "it never stopped in a goal");
}

static cost cost_of_path(const maze *grid, const solution *result) {
    cost sum = 0;
    for (uint32_t i = 1; i < result->path_length; i++)
        sum += maze_entry_cost(grid, result->path[i], NORTH);
    return sum;
}

static void run_mouse(replay *run, const char *commands, const maze *grid, uint64_t budget) {
    run->simulator = mms_new(grid);
    run->simulator.robot.on_enter = on_enter;
    run->simulator.robot.listener = run;
    on_enter(run, grid->start);
    show_pose(run, false);
    solution *result = &run->result;
    result->status = play(run, commands, budget);
    if (result->status != SOLVE_FOUND) result->path_length = 0;
    result->cost = cost_of_path(grid, result);
    result->explored = run->simulator.robot.cells_seen;
    result->work += run->simulator.cells_cleared;
    result->extra = json_pack("{so}", "mouse", mms_to_json(&run->simulator));
    mms_free(&run->simulator);
    free(run->trail);
}

solution recording_replay(const char *commands, const maze *grid, uint64_t budget, sink *out) {
    replay run = {.out = out, .result = {.status = SOLVE_UNSUPPORTED, .options = {.moves = 4}}};
    problem unfit;
    if (mouse_check_maze(grid, &unfit))
        run_mouse(&run, commands, grid, budget);
    else
        snprintf(run.result.reason, sizeof run.result.reason, "%.199s", unfit.detail);
    if (out) solution_record(&run.result, grid, out);
    return run.result;
}
