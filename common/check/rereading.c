#include "common/check/rereading.h"

#include "common/base/memory.h"
#include "common/check/lacks.h"
#include "common/check/sifting.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* They keep the time linear, with a small factor, whatever the text. */
enum { MAX_JUDGED = 12, MAX_REREAD_BYTES = 32 << 20 };

typedef struct {
    trial *given;
    const search_log *first; /* the likeliest reading */
    finding first_found;
    bool first_is_search; /* it begins at the start */
    uint64_t reach;       /* of the best so far */
    rereading *chosen;
    unsigned judged;
    size_t rereads_left;
} contest;

static judgement judge_whole(trial *given) {
    const search_log *log = given->log;
    judgement verdict = judge(given, log->coordinates);
    if (!verdict.found.mistake && (log->strict || (!log->has_entries && !log->has_path))) {
        verdict.found = judge_completeness(given);
        verdict.found.progress = log->count;
    }
    return verdict;
}

static judgement judge_instead(trial *given, const search_log *log) {
    given->log = log;
    trial_set_unit(given, 1);
    return judge_whole(given);
}

static bool is_about_amounts(mistake what) {
    return what == MISTAKE_WRONG_G || what == MISTAKE_WRONG_PARENT ||
           what == MISTAKE_OVERESTIMATES || what == MISTAKE_INCONSISTENT ||
           what == MISTAKE_WRONG_HEURISTIC;
}

/* Another reading must not win merely by leaving out what is wrong. */
static bool evades(const contest *self, const search_log *log, bool sifted) {
    const search_log *first = self->first;
    if (first->has_path && !log->has_path) return true;
    if (!self->first_is_search) return false;
    /* Lines that begin later are the path, and a single one before is a title. */
    bool is_title = log->count == 1 && log->entries[0].line < first->entries[0].line;
    if (first->count > 1 && !sifted && (is_title || log->entries[0].line > first->entries[1].line))
        return true;
    uint32_t step = self->first_found.step;
    return is_about_amounts(self->first_found.mistake) && step < log->count &&
           same_spot(log->entries[step].at, first->entries[step].at);
}

/* Readings differ in length, so a right search outranks any wrong one, and repeats do not count. */
static uint64_t reach_of(const search_log *log, const judgement *verdict) {
    const finding *found = &verdict->found;
    if (!found->mistake) return UINT64_MAX;
    if (found->step != NO_STEP) return 1 + found->progress - verdict->retraced.repeats;
    return UINT32_MAX + (found->progress - LESSER(found->progress, log->count));
}

/* A reading that is wrong too must not blame lines that may be something else. */
static bool may_blame(const contest *self, const search_log *log, const finding *found) {
    const search_log *first = self->first;
    bool may_be_maze = log->reading.pair_place && log->count == self->given->grid->height;
    if (may_be_maze || log->reading.form.is_aside) return false;
    /* Beside a path that passes alone, such numbers may be times or counts. */
    if (!self->first_found.mistake && (log->reading.pair_place || log->reading.joiner))
        return false;
    if (found->step == NO_STEP) return true;
    if (log->count == 1) return false;
    if (!self->first_is_search || first->count == 1) return true;
    return log->reading.form.kind <= ITS_ONE_CELL && log->entries[0].line == first->entries[0].line;
}

static void describe(const log_reading *how, const char *sifting, rereading *out) {
    buffer text = {0};
    if (how->joiner) buffer_printf(&text, "3%c4 is read as the cell (3,4). ", how->joiner);
    if (how->pair_place)
        buffer_printf(&text,
                      "Of several numbers in a row, numbers %u and %u are read as the cell, and "
                      "the others are not judged. ",
                      how->pair_place, how->pair_place + 1);
    if (how->labels_in_path) buffer_add_text(&text, "Labelled ends are read as part of the path. ");
    if (how->joins_objects) buffer_add_text(&text, "Each object is read as one line. ");
    if (how->form.kind)
        buffer_printf(&text, "The %s like line %u are read as the expansions. ",
                      how->form.kind == ITS_LAST_CELL ? "last cells of the lines" : "lines",
                      how->form.first_line);
    if (sifting) buffer_printf(&text, "%s ", sifting);
    snprintf(out->remark, sizeof out->remark, "%.*s", (int)text.size - 1, buffer_text(&text));
    buffer_free(&text);
}

static bool goes_on(const contest *self) {
    return self->reach < UINT64_MAX && self->judged < MAX_JUDGED;
}

static void consider(contest *self, const search_log *log, const char *sifting) {
    if (!goes_on(self) || !begins_at_start(self->given->grid, log) || evades(self, log, sifting))
        return;
    self->judged++;
    judgement verdict = judge_instead(self->given, log);
    free(verdict.path.cells);
    uint64_t reach = reach_of(log, &verdict);
    if (reach <= self->reach || (verdict.found.mistake && !may_blame(self, log, &verdict.found)))
        return;
    self->reach = reach;
    search_log_free(self->chosen->log);
    self->chosen->log = search_log_copy(log);
    describe(&log->reading, sifting, self->chosen);
}

static void consider_sifted(contest *self, const search_log *log) {
    search_log sifted = *log;
    sifted.entries = xmalloc((size_t)log->count + 1, sizeof *sifted.entries);
    sifted.has_entries = true;
    for (const sieve *by = sieves; by < sieves + SIEVE_COUNT && goes_on(self); by++) {
        self->given->log = log;
        sifted.count = by->sift(self->given, sifted.entries);
        consider(self, &sifted, by->remark);
    }
    free(sifted.entries);
}

/* The caller frees the log, which may be NULL. */
static search_log *consider_reading(contest *self, log_reading how) {
    if (!goes_on(self) || !self->rereads_left) return NULL;
    self->rereads_left--;
    search_log *log = search_log_reread(self->first, &how);
    if (!log) return NULL;
    consider(self, log, NULL);
    consider_sifted(self, log);
    return log;
}

static void consider_forms(contest *self, const search_log *log) {
    const log_doubts *doubts = &log->doubts;
    if (doubts->form_count == 1 && log->count) return; /* that is the one it took */
    for (unsigned i = 0; i < doubts->form_count; i++) {
        log_reading how = log->reading;
        how.form = doubts->forms[i];
        /* A recursion pushes the cell that it expands, and pops the one that it leaves. */
        if (!how.form.is_aside || !self->first_is_search || log->kind == SEARCH_DFS)
            search_log_free(consider_reading(self, how));
    }
}

static void consider_all(contest *self) {
    const search_log *first = self->first;
    consider_sifted(self, first);
    consider_forms(self, first);
    log_reading notations[MAX_NOTATIONS];
    unsigned count = other_notations(first->text, &first->doubts, notations);
    for (unsigned i = 0; i < count; i++) {
        search_log *log = consider_reading(self, notations[i]);
        if (log) consider_forms(self, log);
        search_log_free(log);
    }
}

judgement judge_best_reading(trial *given, rereading *other) {
    const search_log *first = given->log;
    judgement verdict = judge_whole(given);
    if (!first->is_lines || (!verdict.found.mistake && first->has_entries)) return verdict;
    trial trying = *given;
    contest self = {.given = &trying,
                    .first = first,
                    .first_found = verdict.found,
                    .first_is_search = begins_at_start(given->grid, first),
                    .chosen = other,
                    .rereads_left = MAX_REREAD_BYTES / (strlen(first->text) + 1)};
    if (self.first_is_search) self.reach = reach_of(first, &verdict);
    consider_all(&self);
    given->to_goal = trying.to_goal;
    if (!other->log) return verdict;
    free(verdict.path.cells);
    return judge_instead(given, other->log);
}
