#include "client/command/maze_folder.h"

#include "common/base/memory.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_named_like_a_maze(const char *name) {
    static const char *const endings[] = {".txt",  ".maz", ".maze", ".num", ".map",
                                          ".json", ".csv", ".lay",  ".png"};
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < COUNT_OF(endings); i++)
        if (strcasecmp(ending, endings[i]) == 0) return true;
    return false;
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strverscmp((*a)->fts_name, (*b)->fts_name);
}

static bool add_entry(file_list *list, FTS *walk, FTSENT *entry, problem *error) {
    bool was_named = entry->fts_level == FTS_ROOTLEVEL;
    if (!was_named && entry->fts_name[0] == '.') return fts_set(walk, entry, FTS_SKIP) == 0;
    if (entry->fts_info == FTS_NS || entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
        return problem_set(error, PROBLEM_NOT_FOUND, "cannot read %.300s: %s", entry->fts_path,
                           strerror(entry->fts_errno));
    bool is_file = entry->fts_info == FTS_F || (was_named && entry->fts_info == FTS_DEFAULT);
    if (!is_file || !(was_named || is_named_like_a_maze(entry->fts_name))) return true;
    if (list->count == MAX_MAZE_FILES)
        return problem_set(error, PROBLEM_INVALID, "give at most %d mazes", MAX_MAZE_FILES);
    GROW(list->paths, list->capacity, list->count + 1);
    list->paths[list->count++] = xstrdup(entry->fts_path);
    return true;
}

bool file_list_add(file_list *list, const char *path, problem *error) {
    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!walk)
        return problem_set(error, PROBLEM_NOT_FOUND, "cannot read \"%.300s\": %s", path,
                           strerror(errno));
    size_t before = list->count;
    bool added = true;
    for (FTSENT *entry; added && (entry = fts_read(walk));)
        added = add_entry(list, walk, entry, error);
    fts_close(walk);
    return added && (list->count > before ||
                     problem_set(error, PROBLEM_NOT_FOUND,
                                 "%.300s holds no maze file, such as .txt, .maz or .num", path));
}

void file_list_free(file_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->paths[i]);
    free((void *)list->paths);
}
