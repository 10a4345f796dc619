/* Runs a submission on one maze, and puts a run that ends badly into words. */
#include "client/command/grading.h"

#include "client/command/files.h"
#include "client/command/program.h"
#include "common/base/memory.h"
#include "common/maze/distances.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_OUTPUT_BYTES = 1 << 20, OUTPUT_BYTES_A_CELL = 1 << 14, KEPT_OF_A_FLOOD = 1 << 16 };

typedef struct {
    const char *name, *value;
    bool is_used;
} placeholder;

static char *filled_in(const char *word, placeholder *known, size_t count) {
    buffer out = {0};
    while (*word) {
        placeholder *found = known;
        while (found < known + count && strncmp(word, found->name, strlen(found->name)) != 0)
            found++;
        if (found == known + count) {
            buffer_add_char(&out, *word++);
            continue;
        }
        buffer_add_text(&out, found->value);
        word += strlen(found->name);
        found->is_used = true;
    }
    buffer_text(&out);
    return out.data;
}

/* Ends with NULL; the caller frees the words and the list. */
static char **command_for(const submission *entry, const maze *grid, const char *path,
                          bool *names_file) {
    char start[24], goal[24];
    snprintf(start, sizeof start, "%u,%u", maze_x(grid, grid->start), maze_y(grid, grid->start));
    snprintf(goal, sizeof goal, "%u,%u", maze_x(grid, grid->goals[0]),
             maze_y(grid, grid->goals[0]));
    placeholder known[] = {{"{}", path, false},
                           {"{start}", start, false},
                           {"{goal}", goal, false},
                           {"{each}", entry->folder, false}};
    size_t count = 0;
    while (entry->setup->words[count])
        count++;
    char **words = xcalloc(count + 1, sizeof *words);
    for (size_t i = 0; i < count; i++)
        words[i] = filled_in(entry->setup->words[i], known, COUNT_OF(known) - !entry->folder);
    *names_file = known[0].is_used;
    return words;
}

static json_t *mishap(const char *code, const char *sentence, const char *errors) {
    json_t *verdict = json_pack("{sb ss ss}", "ok", false, "problem", code, "detail", sentence);
    if (*errors) json_object_set_new(verdict, "stderr", json_string(errors));
    return verdict;
}

/* Some courses have a search answer "no solution" by an exception or an exit status. */
static bool reports_no_path(const maze *grid, const program_result *ended, const buffer *output) {
    cost *distances = maze_distances_to_goals(grid);
    bool has_none = distances[grid->start] == COST_INFINITE;
    free(distances);
    if (!has_none) return false;
    bool says_so = says_no_path(output->data);
    /* The indented lines of a traceback quote the program, and are not what it said. */
    char *errors = xstrdup(ended->errors);
    for (char *rest = errors; rest && !says_so;) {
        const char *line = strsep(&rest, "\n");
        says_so = *line != ' ' && says_no_path(line);
    }
    free(errors);
    return says_so;
}

static void judge_ending(const maze *grid, const program_result *ended, attempt *made) {
    static const char *const codes[] = {
        [PROGRAM_EXITED] = "crashed",    [PROGRAM_CRASHED] = "crashed",
        [PROGRAM_STOPPED] = "timed_out", [PROGRAM_TIMED_OUT] = "timed_out",
        [PROGRAM_SILENT] = "timed_out",  [PROGRAM_FLOODED] = "flooded",
        [PROGRAM_SWARMED] = "forked"};
    bool exited = ended->ending == PROGRAM_EXITED;
    made->was_slow = !exited && ended->ending != PROGRAM_CRASHED;
    buffer_text(&made->output);
    if (ended->ending == PROGRAM_FLOODED)
        made->output.size = LESSER(made->output.size, KEPT_OF_A_FLOOD);
    if (exited && ended->left_behind) {
        made->mishap = mishap(
            "forked", "The program forked, and left processes running. They have been ended.",
            ended->errors);
        made->was_slow = true;
    } else if (exited && (ended->code || *ended->errors) &&
               reports_no_path(grid, ended, &made->output)) {
        buffer_add_text(&made->output, "\nno path\n");
    } else if (!exited || ended->code) {
        made->mishap = mishap(codes[ended->ending], ended->sentence, ended->errors);
    }
    if (*ended->errors) made->last_errors = json_string(ended->errors);
}

void run_submission(void *context, const maze *grid, attempt *made) {
    submission *entry = context;
    const grading *setup = entry->setup;
    buffer path = {0}, file = {0};
    buffer_printf(&path, "%s/maze-%zu.%s", setup->scratch, entry->number, setup->file.extension);
    bool names_file;
    char **words = command_for(entry, grid, buffer_text(&path), &names_file);
    program_limits allowed = {.seconds = setup->seconds,
                              .output_bytes =
                                  MAX_OUTPUT_BYTES + (size_t)grid->cell_count * OUTPUT_BYTES_A_CELL,
                              .all_errors = &made->errors};
    program_result ended;
    problem trouble;
    if (format_write(grid, &setup->file, &setup->by.allowed, &file, &trouble) &&
        (!names_file || file_write(path.data, &file, &trouble)) &&
        program_run((const char *const *)words, names_file ? NULL : &file, allowed, &made->output,
                    &ended, &trouble)) {
        judge_ending(grid, &ended, made);
    } else {
        made->mishap = mishap("cannot_run", trouble.detail, "");
        made->was_slow = entry->could_not_start = true;
    }
    if (names_file) unlink(path.data);
    for (char **word = words; *word; word++)
        free(*word);
    free((void *)words);
    buffer_free(&path);
    buffer_free(&file);
}
