#include "common/mouse/mouse.h"
#include "client/command/files.h"
#include "client/command/maze_folder.h"
#include "client/command/mouse_report.h"
#include "client/command/mouse_run.h"
#include "client/command/mouse_share.h"
#include "client/command/parallel.h"
#include "common/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    mouse_limits allowed;
    uint32_t threads;
    bool csv, share, paused;
    char title[101];
} mouse_settings;

#define AT(member) offsetof(mouse_settings, member)

static const mouse_settings usual = {.allowed = {.moves = 20000, .seconds = 20, .silence = 5}};

static const option_table mouse_options = {
    .title = "The run",
    .usual = &usual,
    .in_query = EVERY_TAKER,
    .rows = (const option[]){
        {"max_moves", OPTION_COUNT, AT(allowed.moves), 1, 1e9,
         .summary = "Moves and turns in one maze"},
        {"timeout", OPTION_NUMBER, AT(allowed.seconds), 0.01, 86400, .placeholder = "SECONDS",
         .summary = "For one maze"},
        {"silence", OPTION_NUMBER, AT(allowed.silence), 0.01, 86400, .placeholder = "SECONDS",
         .summary = "How long to wait for a command"},
        {"threads", OPTION_COUNT, AT(threads), 1, PARALLEL_MAX_THREADS,
         .summary = "Mazes at once; one for each core by default"},
        {"csv", OPTION_SWITCH, AT(csv), .summary = "Print the rows as CSV"},
        {"share", OPTION_SWITCH, AT(share),
         .summary = "Race the recording on a server, and print the links"},
        {"paused", OPTION_SWITCH, AT(paused), .summary = "Start that race paused"},
        {"title", OPTION_WORD, AT(title), 0, sizeof usual.title - 1,
         .summary = "The name of its lane; by default the command's last word"},
        {"with", OPTION_TEXT, .placeholder = "FILE", .traits = OPTION_READ_APART | OPTION_REPEATS,
         .summary = "Another recording to race against; may repeat"},
        {"solvers", OPTION_TEXT, .placeholder = "LIST", .traits = OPTION_READ_APART,
         .summary = "Our solvers to race against; flood-fill unless there is another recording"},
        {0}}};

typedef struct {
    invocation *call;
    mouse_settings settings;
    const char *const *words;
    json_t *rivals, *our_solvers; /* borrowed, or NULL */
    remote host;
    file_list files;
    maze **mazes; /* NULL for one that cannot be read */
    json_t **rows;
    buffer recording;
    atomic_bool cannot_start;
} trial;

static bool records(const trial *job) {
    return job->settings.share || job->call->output;
}

static json_t *printable(const char *text) {
    char *copy = xstrdup(text);
    text_make_printable(copy);
    json_t *string = json_string(copy);
    free(copy);
    return string;
}

static bool read_settings(trial *job) {
    invocation *call = job->call;
    options_read(&mouse_options, EVERY_TAKER, &call->query, &job->settings);
    job->rivals = fields_get(&call->query, "with");
    job->our_solvers = fields_get(&call->query, "solvers");
    if (job->settings.share) remote_read(call, NULL, &job->host);
    if (!job->settings.share && (job->rivals || job->our_solvers))
        fields_fail(&call->query, "--with and --solvers choose the rivals for --share");
    if (job->settings.csv && call->json)
        fields_fail(&call->query, "give --csv or --json, not both");
    const char *extension = call->output ? strrchr(call->output, '.') : NULL;
    if (extension && strcasecmp(extension, ".csv") == 0)
        fields_fail(&call->query,
                    "--output saves the recording, which is JSON; for the rows give "
                    "--csv and end the line with > %.200s",
                    call->output);
    if (!call->after_dashes || call->after_dashes == call->operand_count)
        fields_fail(&call->query, "give the mazes, then --, then the command that starts the "
                                  "mouse: mazecast mouse maze.txt -- python3 mouse.py");
    job->words = call->operands + call->operand_count - call->after_dashes;
    if (call->query.failed) return false;
    for (const char *const *path = call->operands; path < job->words; path++)
        if (!file_list_add(&job->files, *path, &call->error)) return false;
    return !records(job) || job->files.count == 1 ||
           fields_fail(&call->query, "--share and --output take one maze, not %zu",
                       job->files.count);
}

/* A wrong option is everyone's fault, but a file that is no maze only gets a row that says so. */
static bool read_maze(trial *job, size_t index) {
    invocation reading = *job->call;
    reading.query.error = &reading.error;
    spec request;
    maze *grid = read_request(&reading, job->files.paths[index], false, &request)
                     ? build_maze(&reading, &request)
                     : NULL;
    spec_free(&request);
    if (grid && mouse_check_maze(grid, &reading.error)) {
        job->mazes[index] = grid;
        return true;
    }
    maze_release(grid);
    if (job->files.count == 1 || reading.error.code == CODE_UNKNOWN_NAME) {
        job->call->error = reading.error;
        return false;
    }
    job->rows[index] = json_pack("{sb ss ss}", "reached", false, "ended", "bad_maze", "detail",
                                 reading.error.detail);
    return true;
}

static void run_in_maze(void *context, size_t index) {
    trial *job = context;
    if (!job->mazes[index] || job->cannot_start) return;
    problem error;
    job->rows[index] = mouse_run(job->words, job->mazes[index], job->settings.allowed,
                                 records(job) ? &job->recording : NULL, &error);
    if (!job->rows[index] && !atomic_exchange(&job->cannot_start, true)) job->call->error = error;
}

static json_t *gather_rows(const trial *job) {
    json_t *rows = json_array();
    for (size_t i = 0; i < job->files.count; i++) {
        json_t *row = json_pack("{so}", "maze", printable(job->files.paths[i]));
        json_object_update(row, job->rows[i]);
        json_array_append_new(rows, row);
    }
    return rows;
}

static json_t *make_race(trial *job) {
    char *title = job->settings.title;
    if (!*title)
        snprintf(title, sizeof job->settings.title, "%s",
                 basename(job->words[job->call->after_dashes - 1]));
    text_make_printable(title);
    return mouse_recording_to_json(job->mazes[0], title, &job->recording);
}

static bool save(const char *path, json_t *race, problem *error) {
    buffer text = {0};
    buffer_add_json(&text, json_incref(race));
    buffer_add_char(&text, '\n');
    bool saved = file_write(path, &text, error);
    buffer_free(&text);
    return saved;
}

static json_t *share(trial *job, json_t *race, exit_code *failure) {
    *failure = EXIT_BAD_INPUT;
    size_t count = json_is_array(job->rivals) ? json_array_size(job->rivals) : job->rivals != NULL;
    for (size_t i = 0; i < count; i++) {
        json_t *path = json_is_array(job->rivals) ? json_array_get(job->rivals, i) : job->rivals;
        if (!mouse_add_rival(race, json_string_value(path), &job->call->error)) return NULL;
    }
    json_t *lanes = json_object_get(race, "solvers");
    if (job->our_solvers) json_array_append(lanes, job->our_solvers);
    if (!job->our_solvers && !count) json_array_append_new(lanes, json_string("flood-fill"));
    json_object_set_new(race, "playback", json_pack("{sb}", "paused", job->settings.paused));
    buffer body = {0};
    buffer_add_json(&body, json_incref(race));
    json_t *run = NULL;
    *failure = remote_start_run(&job->host, NULL, &body, &run, &job->call->error);
    buffer_free(&body);
    return run;
}

/* Takes the rows and the run, which may be NULL. Returns whether every maze was solved. */
static bool print_report(const trial *job, json_t *rows, json_t *run) {
    json_t *summary = mouse_summary(rows);
    bool solved = json_equal(json_object_get(summary, "solved"), json_object_get(summary, "mazes"));
    json_t *report = json_pack("{so so so*}", "results", rows, "summary", summary, "run", run);
    if (job->call->json)
        print_json(json_incref(report));
    else if (job->settings.csv)
        print_mouse_csv(rows);
    else
        print_mouse_table(rows, summary);
    if (run && !job->call->json) remote_print_links(&job->host, run);
    json_decref(report);
    return solved;
}

static exit_code run_all(trial *job) {
    for (size_t i = 0; i < job->files.count; i++)
        if (!read_maze(job, i)) return EXIT_BAD_INPUT;
    parallel_for(job->files.count, job->settings.threads, "mazes", run_in_maze, job);
    if (job->cannot_start) return EXIT_BAD_INPUT;

    json_t *race = records(job) ? make_race(job) : NULL, *run = NULL;
    exit_code failure = EXIT_UNAVAILABLE;
    bool kept = (!job->call->output || save(job->call->output, race, &job->call->error)) &&
                (!job->settings.share || (run = share(job, race, &failure)));
    json_decref(race);
    bool solved = print_report(job, gather_rows(job), run);
    return !kept ? failure : solved ? EXIT_OK : EXIT_WRONG;
}

static exit_code run_mouse(invocation *call) {
    trial job = {.call = call, .settings = usual};
    bool valid = read_settings(&job);
    job.mazes = xcalloc(job.files.count, sizeof(maze *));
    job.rows = xcalloc(job.files.count, sizeof(json_t *));
    exit_code code = valid ? run_all(&job) : EXIT_BAD_INPUT;
    for (size_t i = 0; i < job.files.count; i++) {
        maze_release(job.mazes[i]);
        json_decref(job.rows[i]);
    }
    free((void *)job.mazes);
    free((void *)job.rows);
    file_list_free(&job.files);
    remote_free(&job.host);
    buffer_free(&job.recording);
    return code;
}

const command mouse_command = {
    .name = "mouse",
    .operands = "MAZE... -- COMMAND",
    .summary = "Run a micromouse program, written for mms, in mazes or folders of them",
    .help = "The exit status is 0 if the mouse reached a goal in every maze, and 1 otherwise.\n\n"
            "Options:\n"
            "  --json                  the rows and the summary\n"
            "  -o, --output FILE       save the recording, for the page or --with\n" REMOTE_HELP,
    .tables = {&mouse_options, &reading_options, &end_options},
    .examples = "  mazecast mouse mazefiles/classic -- python3 mouse.py\n"
                "  mazecast mouse japan2019.txt --share -- ./mouse\n"
                "  mazecast mouse japan2019.txt --share --with rival.json -- java Main\n",
    .run = run_mouse,
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .takes_output = true,
};
