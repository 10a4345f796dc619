/* Reads the rooms and loot of a document that this program wrote. There may be millions, and
 * jansson would take 700 bytes for each. */
#include "common/base/text.h"
#include "common/formats/document.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *at, *end;
} cursor;

static bool take(cursor *from, const char *literal) {
    size_t size = strlen(literal);
    if ((size_t)(from->end - from->at) < size || memcmp(from->at, literal, size) != 0) return false;
    from->at += size;
    return true;
}

/* The literal, and a number of up to five digits. */
static bool take_number(cursor *from, const char *before, uint32_t *number) {
    if (!take(from, before)) return false;
    const char *first = from->at;
    for (*number = 0;
         from->at < from->end && from->at < first + 5 && isdigit((unsigned char)*from->at);)
        *number = *number * 10 + (uint32_t)(*from->at++ - '0');
    return from->at > first;
}

/* With no maze these only check the spelling; with one, that each thing fits it. */
static bool take_room(cursor *from, maze *grid) {
    rectangle room;
    if (!take_number(from, "{\"x\":", &room.x) || !take_number(from, ",\"y\":", &room.y) ||
        !take_number(from, ",\"width\":", &room.width) ||
        !take_number(from, ",\"height\":", &room.height) || !take(from, "}"))
        return false;
    if (!grid) return true;
    maze_add_room(grid, room);
    return room.width && room.height && room.x + room.width <= grid->width &&
           room.y + room.height <= grid->height;
}

static bool add_loot(maze *grid, uint32_t at) {
    if (at >= grid->cell_count || grid->terrain[at] == BLOCKED) return false;
    maze_add_loot(grid, at);
    return true;
}

static bool take_loot(cursor *from, maze *grid) {
    uint32_t x, y;
    if (!take_number(from, "{\"at\":[", &x) || !take_number(from, ",", &y) ||
        !take(from, "],\"distance\":"))
        return false;
    if (!take(from, "null"))
        while (from->at < from->end && (isdigit((unsigned char)*from->at) || *from->at == '.'))
            from->at++;
    return take(from, "}") && (!grid || (x < grid->width && y < grid->height &&
                                         add_loot(grid, maze_cell(grid, x, y))));
}

static bool take_list(cursor *from, const char *opening, bool (*take_item)(cursor *, maze *),
                      maze *grid) {
    if (!take(from, opening)) return false;
    if (take(from, "]")) return true;
    do {
        if (!take_item(from, grid)) return false;
    } while (take(from, ","));
    return take(from, "]");
}

static bool take_packed_loot(cursor *from, maze *grid) {
    for (; from->end - from->at > PACKED_DIGITS && *from->at != '"'; from->at += PACKED_DIGITS) {
        uint32_t at = 0;
        for (int i = 0; i < PACKED_DIGITS; i++) {
            if (packed_value(from->at[i]) >> PACKED_BITS) return false;
            at = at << PACKED_BITS | packed_value(from->at[i]);
        }
        if (grid && !add_loot(grid, at)) return false;
    }
    return take(from, "\"");
}

#define ROOMS ",\"rooms\":["

static bool take_lists(cursor *from, maze *grid) {
    if (!take_list(from, ROOMS, take_room, grid)) return false;
    if (take(from, ",\"packed_loot\":\"")) return take_packed_loot(from, grid);
    return take_list(from, ",\"loot\":[", take_loot, grid);
}

/* The two lists, or an empty stretch. Before them come only numbers and rows, so the first brace
 * after the opening one is among them or after them. */
static cursor find_lists(const char *text, size_t size) {
    cursor from = {text, text + size}, none = {text, text};
    if (!take(&from, "{\"id\":\"")) return none;
    const char *lists = memmem(text, size, ROOMS, strlen(ROOMS));
    if (!lists || memchr(from.at, '{', (size_t)(lists - from.at)) ||
        memmem(text, (size_t)(lists - text), "loot\"", 5))
        return none;
    from.at = lists;
    if (!take_lists(&from, NULL)) return none;
    cursor found = {lists, from.at};
    return take(&from, "}") || take(&from, ",\"stats\":") ? found : none;
}

bool format_is_own_json(const void *bytes, size_t size) {
    cursor lists = find_lists(bytes, size);
    return lists.at < lists.end;
}

maze *document_read_ours(const char *text, size_t size, reading *in) {
    cursor lists = find_lists(text, size);
    buffer rest = {0};
    buffer_add(&rest, text, (size_t)(lists.at - text));
    buffer_add(&rest, lists.end, (size_t)(text + size - lists.end));
    json_t *document = text_parse_json(rest.data, rest.size, in->allowed, in->error);
    buffer_free(&rest);
    maze *grid = document ? document_read(document, in) : NULL;
    json_decref(document);
    if (!grid || take_lists(&lists, grid)) return grid;
    text_place place = text_place_of(text, (size_t)(lists.at - text));
    return keep_if(problem_set(in->error, PROBLEM_INVALID,
                               "line %zu, column %zu: a room must lie inside the maze, and loot on "
                               "an open cell",
                               place.line, place.column),
                   grid);
}
