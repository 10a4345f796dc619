#include "common/grade/grade.h"

#include "common/base/text.h"
#include "common/check/check.h"
#include "common/grade/denial.h"
#include "common/grade/shrink.h"

#include <string.h>

enum { MAX_NOTES = 8, NOTE_OPENING = 24, MAX_SOLVED_BYTES = 1 << 20 };

typedef struct {
    const examiner *by;
    void *program;
    grade result;
    uint32_t failed_cells; /* without the border */
    bool was_slow, was_mishap;
    json_t *notes;
    buffer solved;         /* the first outputs that had a right path */
    json_t *longest_right; /* the verdict that tells the program's coordinates best; or NULL */
} sitting;

search_log *log_of_output(json_t *claims, const buffer *output, const limits *allowed,
                          problem *error) {
    buffer text = {0};
    search_log *log = NULL;
    if (text_decode(output->data, output->size, &text, error)) {
        text_make_utf8(&text);
        json_t *object = json_deep_copy(claims);
        json_object_set_new(object, "log", json_string(buffer_text(&text)));
        fields from = fields_of(object, "option", error);
        log = search_log_read(&from, allowed);
        json_decref(object);
    }
    buffer_free(&text);
    return log;
}

static bool has_problem(const json_t *verdict, const char *code) {
    const char *found = json_string_value(json_object_get(verdict, "problem"));
    return found && strcmp(found, code) == 0;
}

bool is_unreadable(const json_t *verdict) {
    return has_problem(verdict, "unreadable");
}

static bool shows_no_search(const json_t *verdict) {
    return is_unreadable(verdict) || !json_object_get(verdict, "expanded");
}

static json_t *verdict_on_text(const examiner *by, const maze *grid, const buffer *text) {
    problem trouble;
    search_log *log = text->size ? log_of_output(by->claims, text, &by->allowed, &trouble) : NULL;
    json_t *verdict = log ? check_search(grid, log)
                          : json_pack("{sb ss ss}", "ok", false, "problem", "unreadable", "detail",
                                      text->size ? trouble.detail : "The program printed nothing.");
    search_log_free(log);
    return verdict;
}

static void add_note(json_t *verdict, json_t *note) {
    if (!json_object_get(verdict, "notes")) json_object_set_new(verdict, "notes", json_array());
    json_array_insert_new(json_object_get(verdict, "notes"), 0, note);
}

/* Logging libraries write to standard error. If the search is there, it joins the output. */
static json_t *verdict_on(const examiner *by, const maze *grid, attempt *made) {
    if (made->mishap) return made->mishap;
    json_t *verdict = verdict_on_text(by, grid, &made->output);
    if (!made->errors.size || !shows_no_search(verdict)) return verdict;
    buffer both = {0};
    buffer_add(&both, made->errors.data, made->errors.size);
    if (both.data[both.size - 1] != '\n') buffer_add_char(&both, '\n');
    buffer_add(&both, buffer_text(&made->output), made->output.size);
    json_t *other = verdict_on_text(by, grid, &both);
    if (shows_no_search(other)) {
        if (made->last_errors) json_object_set(verdict, "stderr", made->last_errors);
        json_decref(other);
        buffer_free(&both);
        return verdict;
    }
    add_note(other, json_string("The expansions are read from standard error."));
    json_decref(verdict);
    buffer_free(&made->output);
    made->output = both;
    return other;
}

/* Takes the verdict, and returns it or a better one. */
static json_t *with_own_denial(sitting *self, const maze *grid, attempt *made, json_t *verdict) {
    char line[DENIAL_SIZE];
    if (!has_problem(verdict, "missing_path") ||
        !json_is_null(json_object_get(verdict, "best_cost")) ||
        !find_denial(buffer_text(&made->output), buffer_text(&self->solved), line))
        return verdict;
    json_decref(verdict);
    buffer_add_text(&made->output, "\nno path\n");
    verdict = verdict_on_text(self->by, grid, &made->output);
    add_note(verdict, json_sprintf("Words printed only where there is no path are taken to say so: "
                                   "\"%s\".",
                                   line));
    return verdict;
}

/* Notes that open alike differ only in their numbers. */
static void keep_notes(sitting *self, json_t *verdict) {
    json_t *notes = json_object_get(verdict, "notes");
    for (size_t i = 0; i < json_array_size(notes) && json_array_size(self->notes) < MAX_NOTES;
         i++) {
        const char *note = json_string_value(json_array_get(notes, i));
        bool is_new = true;
        for (size_t k = 0; k < json_array_size(self->notes); k++)
            is_new &=
                strncmp(note, json_string_value(json_array_get(self->notes, k)), NOTE_OPENING) != 0;
        if (is_new) json_array_append(self->notes, json_array_get(notes, i));
    }
}

static json_int_t expansions(const json_t *verdict) {
    return json_integer_value(json_object_get(verdict, "expanded"));
}

static void keep_pass(sitting *self, json_t *verdict) {
    keep_notes(self, verdict);
    if (expansions(verdict) <= expansions(self->longest_right)) return;
    json_decref(self->longest_right);
    self->longest_right = json_incref(verdict);
}

static bool is_about_printing(const json_t *verdict) {
    return shows_no_search(verdict) || has_problem(verdict, "missing_path");
}

/* On a tiny maze a wrong log can go further in coordinates that the program never meant. And a
 * crash, or output that cannot be read, must not take the place of a wrong step. */
static bool shows_the_same(const sitting *self, const json_t *verdict, const attempt *made) {
    if (!self->result.grid) return true;
    const json_t *model = self->longest_right ? self->longest_right : self->result.verdict;
    const json_t *coordinates = json_object_get(verdict, "coordinates");
    if (made->was_slow || self->was_mishap != (made->mishap != NULL)) return false;
    if (is_about_printing(verdict) != is_about_printing(self->result.verdict)) return false;
    if (!coordinates) return !json_object_get(self->result.verdict, "coordinates");
    return json_equal(coordinates, json_object_get(model, "coordinates")) &&
           !json_object_get(verdict, "counted_from") == !json_object_get(model, "counted_from");
}

static bool fails(void *context, maze *grid) {
    sitting *self = context;
    maze *handed = maze_as_handed_out(&self->by->task, grid);
    attempt made = {0};
    self->by->run(self->program, handed, &made);
    self->result.runs++;
    self->was_slow |= made.was_slow;
    json_t *verdict = verdict_on(self->by, handed, &made);
    verdict = with_own_denial(self, handed, &made, verdict);
    buffer_free(&made.errors);
    json_decref(made.last_errors);
    bool is_right = json_is_true(json_object_get(verdict, "ok"));
    if (is_right) keep_pass(self, verdict);
    if (is_right && json_object_get(verdict, "moves") && self->solved.size < MAX_SOLVED_BYTES)
        buffer_add(&self->solved, made.output.data, made.output.size);
    grade discarded = {.verdict = verdict, .grid = handed, .output = made.output};
    bool counts = !is_right && shows_the_same(self, verdict, &made);
    if (counts) {
        discarded = self->result;
        self->result.verdict = verdict;
        self->result.grid = handed;
        self->result.output = made.output;
        self->failed_cells = grid->present_count;
        self->was_mishap = made.mishap;
    }
    grade_free(&discarded);
    return counts;
}

static bool may_go_on(void *context) {
    const sitting *self = context;
    return !self->was_slow &&
           self->result.runs < (self->failed_cells > SMALL_MAZE_CELLS ? MAX_RUNS : USUAL_RUNS);
}

static const char *guess_in(const json_t *verdict) {
    const char *detail = json_string_value(json_object_get(verdict, "detail"));
    return detail ? strstr(detail, GUESS_OPENING) : NULL;
}

/* A tiny maze fits many explanations, so one stands only if it fitted the first failure too. */
static void drop_chance_guess(json_t *verdict, const json_t *first) {
    const char *guess = guess_in(verdict),
               *detail = json_string_value(json_object_get(verdict, "detail"));
    if (guess && (!guess_in(first) || strcmp(guess, guess_in(first)) != 0))
        json_object_set_new(verdict, "detail", json_stringn(detail, (size_t)(guess - detail)));
}

grade grade_program(const examiner *by, void *program, const char *seed) {
    exam paper = exam_for(&by->task, seed);
    sitting self = {by, program, .result.mazes = paper.count, .notes = json_array()};
    grade *result = &self.result;
    while (result->passed < paper.count && !fails(&self, paper.mazes[result->passed]))
        result->passed++;
    if (result->grid) {
        shrinker how = {&by->task, dice_for(seed, "shrink"), fails, may_go_on, &self};
        json_t *first = json_incref(result->verdict);
        shrink(&how, paper.mazes[result->passed]);
        drop_chance_guess(result->verdict, first);
        json_decref(first);
    } else {
        result->verdict = json_pack("{sb sO}", "ok", true, "coordinates",
                                    json_object_get(self.longest_right, "coordinates"));
        if (json_array_size(self.notes)) json_object_set(result->verdict, "notes", self.notes);
    }
    json_decref(self.notes);
    buffer_free(&self.solved);
    json_decref(self.longest_right);
    exam_free(&paper);
    return *result;
}

void grade_free(grade *result) {
    json_decref(result->verdict);
    maze_release(result->grid);
    buffer_free(&result->output);
}
