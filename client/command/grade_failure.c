/* Keeps the maze and the log of a failure: in files, and on a server. */
#include "client/command/grading.h"

#include "client/command/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* One file name for a path, such as class_ada for ./class/ada/. */
static void add_stem(const submission *entry, buffer *path) {
    buffer_printf(path, "%s/", entry->setup->save_folder);
    if (!entry->folder) return;
    for (const char *at = entry->folder + strspn(entry->folder, "./"); *at; at++)
        buffer_add_char(path, *at == '/' ? '_' : *at);
    buffer_add_char(path, '-');
}

bool save_failure(submission *entry, problem *error) {
    const grading *setup = entry->setup;
    if (mkdir(setup->save_folder, 0777) != 0 && errno != EEXIST)
        return problem_set(error, PROBLEM_UNAVAILABLE, "cannot make %.200s: %s", setup->save_folder,
                           strerror(errno));
    add_stem(entry, &entry->maze_path);
    add_stem(entry, &entry->log_path);
    buffer_printf(&entry->maze_path, "maze.%s", setup->file.extension);
    buffer_add_text(&entry->log_path, "log.txt");
    buffer file = {0};
    bool saved = format_write(entry->result.grid, &setup->file, &setup->by.allowed, &file, error) &&
                 file_write(buffer_text(&entry->maze_path), &file, error) &&
                 file_write(buffer_text(&entry->log_path), &entry->result.output, error);
    buffer_free(&file);
    if (!saved) entry->maze_path.size = entry->log_path.size = 0;
    return saved;
}

static json_t *lane_for(const submission *entry) {
    const grade *result = &entry->result;
    problem unreadable;
    search_log *log = log_of_output(entry->setup->by.claims, &result->output,
                                    &entry->setup->by.allowed, &unreadable);
    if (!log) return NULL;
    json_t *lane = search_log_to_json(log, true);
    json_object_set_new(lane, "name", json_string("log"));
    search_log_free(log);
    return lane;
}

exit_code share_failure(submission *entry, const remote *host, problem *error) {
    const json_t *verdict = entry->result.verdict, *step = json_object_get(verdict, "step");
    json_t *lane = json_object_get(verdict, "coordinates") ? lane_for(entry) : NULL;
    if (!lane) return EXIT_OK; /* there is no search to show */
    json_t *position = step ? json_integer(json_integer_value(step) + 1) : json_string("end");
    buffer body = {0};
    buffer_open_json(&body, json_pack("{s[o] s{sb so}}", "solvers", lane, "playback", "paused",
                                      true, "position", position));
    buffer_add_text(&body, ",\"maze\":");
    format_write_json(entry->result.grid, false, &body);
    buffer_add_char(&body, '}');
    json_t *run;
    exit_code code = remote_start_run(host, NULL, &body, &run, error);
    if (run) remote_link(host, run, &entry->link);
    json_decref(run);
    buffer_free(&body);
    return code;
}
