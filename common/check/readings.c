/* A log does not say how it writes its cells, nor in what unit it counts. It is judged in each way
 * that could be meant, and the one that takes it furthest stands. */
#include "common/check/variants.h"

#include "common/base/memory.h"

#include <stdlib.h>

/* One wrong g looks like another unit for a step or two. */
enum { STEPS_TO_SHOW_A_UNIT = 4 };

static judgement judge_in_best_unit(trial *given) {
    if (given->unit != 1) trial_set_unit(given, 1);
    judgement plain = judge_search(given);
    double unit = likely_unit(given);
    if (unit == 1 || !plain.retraced.found.mistake) return plain;
    trial_set_unit(given, unit);
    judgement scaled = judge_search(given);
    bool is_power_of_ten = fabs(log10(unit) - round(log10(unit))) < 1e-9;
    uint64_t needed = plain.retraced.found.progress + (is_power_of_ten ? 0 : STEPS_TO_SHOW_A_UNIT);
    if (!scaled.retraced.found.mistake || scaled.retraced.found.progress >= needed) return scaled;
    trial_set_unit(given, 1);
    return plain;
}

static walked_path walk_from_start(const trial *given) {
    const search_log *log = given->log;
    spot start = spot_of(given, given->grid->start),
         *listed = xmalloc(log->path_length, sizeof *listed);
    for (uint32_t i = 0; i < log->path_length; i++) {
        spot away = log->path[i];
        if (given->habit.axes == AXES_ROW_COL) away = (spot){away.y, away.x};
        listed[i] =
            (spot){start.x + away.x, start.y + (given->habit.axes == AXES_Y_UP ? -away.y : away.y)};
    }
    walked_path path = walk_path(given, listed, log->path_length);
    free(listed);
    return path;
}

/* Where words gave the order of some cells' coordinates, the bare ones may have the other. */
walked_path walk_logged_path(const trial *given) {
    const search_log *log = given->log;
    if (log->path_has_moves) return walk_from_start(given);
    walked_path path = walk_path(given, log->path, log->path_length);
    if (path.cells || !log->names_axes || given->habit.axes == AXES_Y_UP) return path;
    trial turned = *given;
    turned.habit.axes = given->habit.axes == AXES_XY ? AXES_ROW_COL : AXES_XY;
    walked_path other = walk_path(&turned, log->path, log->path_length);
    return other.cells ? other : path;
}

static finding judge_empty_path(trial *given) {
    cost best = true_distance(given, given->grid->start);
    if (best == COST_INFINITE || best == 0) return (finding){0};
    return finding_of(given->log->count ? MISTAKE_BROKEN_PATH : MISTAKE_GAVE_UP, NO_STEP,
                      "The program reports no path, but there is one that costs %s.",
                      SHOWN(cost_to_double(best)));
}

static judgement judge_as_read(trial *given) {
    const search_log *log = given->log;
    judgement verdict = judge_in_best_unit(given);
    if (log->path_length) verdict.path = walk_logged_path(given);
    verdict.found = verdict.retraced.found;
    if (verdict.found.mistake || !log->has_path) return verdict;
    verdict.found = log->path_length ? verdict.path.found : judge_empty_path(given);
    if (verdict.path.cells) {
        verdict.found = judge_length(given, &verdict.path);
        verdict.found.progress = log->path_length + 3;
    }
    verdict.found.progress += (uint64_t)log->count + 1;
    return verdict;
}

/* Lists those that are allowed, the plainest first, and returns how many. Of a log with expansions,
 * only those in which it begins at the start, if there are any. */
static unsigned list_conventions(const trial *given, axes allowed, convention *list) {
    const search_log *log = given->log;
    if (log->names_rows) allowed = AXES_ROW_COL;
    unsigned count = 0;
    for (unsigned i = 0; i < CONVENTION_COUNT; i++) {
        convention habit = convention_numbered(i);
        bool starts_well = !log->count || cell_written(given->grid, habit, log->entries[0].at) ==
                                              given->grid->start;
        if (starts_well && (!allowed || habit.axes == allowed)) list[count++] = habit;
    }
    if (!count) list[count++] = (convention){allowed ? allowed : AXES_XY, 0};
    return count;
}

judgement judge(trial *given, axes coordinates) {
    convention habits[CONVENTION_COUNT];
    unsigned count = list_conventions(given, coordinates, habits), chosen = 0;
    given->habit = habits[0];
    judgement best = judge_as_read(given);
    double unit = given->unit;
    for (unsigned i = 1; i < count && best.found.mistake; i++) {
        given->habit = habits[i];
        judgement other = judge_as_read(given);
        bool is_better = !other.found.mistake || other.found.progress > best.found.progress;
        free(is_better ? best.path.cells : other.path.cells);
        if (!is_better) continue;
        best = other;
        chosen = i;
        unit = given->unit;
    }
    given->habit = habits[chosen];
    if (unit != given->unit) trial_set_unit(given, unit);
    return best;
}

void settle_reading(trial *given) {
    convention habits[CONVENTION_COUNT];
    unsigned count = list_conventions(given, given->log->coordinates, habits);
    given->habit = habits[0];
    if (count > 1 || likely_unit(given) != 1)
        free(judge(given, given->log->coordinates).path.cells);
}
