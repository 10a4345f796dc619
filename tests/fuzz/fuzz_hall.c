/* A player's message or a talk is refused in printable words or safe to use, a refused walk changes
 * nothing, and any text from another server makes a crowd inside the maze. */
#include "server/hall/crowd.h"
#include "server/hall/talk.h"
#include "server/hall/walk.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void require(bool holds) {
    if (!holds) abort();
}

static void check_refusal(const problem *error) {
    require(error->kind >= PROBLEM_MALFORMED && error->kind <= PROBLEM_INVALID);
    require(error->detail[0] && !strchr(error->detail, '\n'));
}

static void check_play(json_t *message, const maze *grid) {
    play given;
    problem error = {0};
    walk path = {0};
    cell at = 0;
    if (!play_read(message, &given, &error) ||
        (given.at && !play_find_cell(grid, given.at, &at, &error)) ||
        (given.walks && !walk_extend(&path, grid, given.from, given.cells, &error))) {
        check_refusal(&error);
        require(!path.moves && !path.cost && !path.finished);
    } else if (given.walks) {
        require(walk_extend(&path, grid, 0, given.cells, &error));
        require(path.moves == json_array_size(given.cells));
        require(path.finished == (walk_head(&path, grid) == grid->goals[0]));
    }
    require(at < grid->cell_count);
    walk_free(&path);
}

static void check_crowd(const uint8_t *bytes, size_t size, const maze *grid) {
    buffer text = {0};
    crowd people = {0};
    buffer_add(&text, bytes, size);
    crowd_add_written(&people, grid, buffer_text(&text));
    crowd_write(&people, &text);
    require(people.count <= grid->cell_count);
    crowd_free(&people);
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    problem error = {0};
    maze *grid = maze_new(3, 3, false);
    maze_set_wall(grid, 0, SOUTH, true);
    require(maze_finish(grid, &error));
    check_crowd(bytes, size, grid);
    json_t *document = json_loadb(size ? (const char *)bytes : "", size, 0, NULL);
    if (json_is_object(document)) {
        check_play(document, grid);
        if (!talk_check(document, &error)) check_refusal(&error);
    }
    json_decref(document);
    maze_release(grid);
    return 0;
}
