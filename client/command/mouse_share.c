#include "client/command/mouse_share.h"

#include "client/command/files.h"
#include "common/base/text.h"

json_t *mouse_recording_to_json(const maze *grid, const char *title, buffer *commands) {
    buffer document = {0};
    format_write_json(grid, false, &document);
    json_t *race =
        json_pack("{so s[{ss ss ss}]}", "maze", json_loadb(document.data, document.size, 0, NULL),
                  "solvers", "name", "mouse", "title", title, "commands", buffer_text(commands));
    buffer_free(&document);
    return race;
}

static json_t *id_of_maze(json_t *race) {
    return json_object_get(json_object_get(race, "maze"), "id");
}

bool mouse_add_rival(json_t *race, const char *path, problem *error) {
    buffer text = {0};
    bool read = file_read(path, &text, error);
    json_t *rival =
        read ? text_parse_json(text.data, text.size, &(limits)LIMITS_DEFAULT, error) : NULL;
    json_t *lanes = json_object_get(rival, "solvers");
    bool fits = json_is_array(lanes) && json_equal(id_of_maze(rival), id_of_maze(race));
    if (fits)
        json_array_extend(json_object_get(race, "solvers"), lanes);
    else if (read)
        problem_set(error, PROBLEM_INVALID,
                    json_is_array(lanes) ? "%.300s was recorded in another maze"
                                         : "%.300s is no recording; -o saves one",
                    path);
    json_decref(rival);
    buffer_free(&text);
    return fits;
}
