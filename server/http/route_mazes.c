/* Mazes in, and files out. */
#include "common/api/documents.h"
#include "common/maze/statistics.h"
#include "common/trace/posthoc.h"
#include "server/http/routes.h"

#include <string.h>

bool name_maze(exchange *call) {
    const char *id = call->argument;
    size_t length = strspn(id, "0123456789abcdef");
    if (length != MAZE_ID_SIZE - 1 || id[length])
        return problem_set(&call->error, PROBLEM_NOT_FOUND,
                           "there is no maze \"%.60s\"; a maze's id has %d hex digits", id,
                           MAZE_ID_SIZE - 1);
    memcpy(call->about.request.maze_id, id, MAZE_ID_SIZE);
    return true;
}

bool makes_blocks(const subject *about) {
    return about->request.blocks && !about->is_runs_spec;
}

bool find_cached_maze(exchange *call) {
    spec *request = &call->about.request;
    request->given = cache_find_maze(call->about.cache, request->maze_id);
    return true;
}

bool check_size(exchange *call) {
    return spec_check_size(&call->about.request, &call->about.flags->limits, &call->error);
}

bool load_maze_if_small(exchange *call, store *database) {
    subject *about = &call->about;
    return store_measure_maze(database, about->request.maze_id, &about->stored_bytes,
                              &call->error) &&
           (about->stored_bytes > SMALL_BYTES || load_maze(about, NULL));
}

bool read_new_maze(subject *about, const limits *allowed) {
    fields_bool(about->query, "stats", &about->with_stats);
    return subject_read_maze(about, allowed, false);
}

bool describe_new_maze(subject *about, const limits *allowed) {
    (void)allowed;
    run_content *content = &about->content;
    maze_id(about->grid, content->maze_id);
    format_write_stored(about->grid, &content->new_maze);
    json_t *summary = document_maze_summary(about->grid, &about->request, content->maze_id);
    if (about->with_stats) json_object_set_new(summary, "stats", maze_statistics(about->grid));
    buffer_add_json(&about->out->text, summary);
    maze_release(about->grid);
    about->grid = NULL;
    spec_free(&about->request);
    return true;
}

bool store_new_maze(exchange *call, store *database) {
    const run_content *content = &call->about.content;
    if (!store_put_maze(database, content->maze_id, &content->new_maze, &call->error)) return false;
    exchange_created(call, "mazes", content->maze_id);
    return true;
}

bool read_maze_format(exchange *call) {
    export_options_read(&call->query, &call->about.writing);
    return true;
}

/* A Posthoc trace is of a lane, where the other formats are of the maze. */
bool read_any_format(exchange *call) {
    const char *format = json_string_value(fields_get(&call->query, "format"));
    call->about.as_posthoc = format && strcmp(format, "posthoc") == 0;
    if (!call->about.as_posthoc) return read_maze_format(call);
    fields_count(&call->query, "lane", 0, MAX_LANES - 1, &call->about.lane);
    return true;
}

bool exports_lane(const subject *about) {
    return about->as_posthoc;
}

bool exports_maze(const subject *about) {
    return !about->as_posthoc;
}

static bool write_lane(subject *about) {
    about->extension = "trace.json";
    return posthoc_answer(about->steps, about->lane, about->out, about->error);
}

bool write_export(subject *about, const limits *allowed) {
    if (about->as_posthoc) return write_lane(about);
    if (about->request.legend_used) about->writing.legend = (legend_chars){0};
    const maze *grid = about->steps ? about->steps->maze : about->grid;
    about->media_type = about->writing.media_type;
    about->extension = about->writing.extension;
    return subject_may_work(about, allowed,
                            grid->cell_count <= LIGHT_CELLS &&
                                grid->room_count + grid->loot_count <= LIGHT_ITEMS) &&
           format_answer(grid, &about->writing, allowed, about->out, about->error);
}

bool name_tileset(exchange *call) {
    const char *name = strrchr(call->target.path, '/') + 1;
    return format_tileset_named(name, &call->about.tiles) ||
           problem_set(&call->error, PROBLEM_NOT_FOUND,
                       "there is no tileset \"%.60s\"; a Tiled export names its own", name);
}

bool draw_tileset(subject *about, const limits *allowed) {
    if (!subject_may_work(about, allowed, about->tiles.size <= 4 * USUAL_TILE_SIZE)) return false;
    about->media_type = "image/png";
    format_draw_tileset(about->tiles, &about->out->text);
    return true;
}
