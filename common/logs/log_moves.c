/* A path as the actions that walk it, which is what the AI courses' searches return. */
#include "common/logs/line.h"

#include <string.h>

/* -1 for any other word. */
static int direction_named(const char *word) {
    static const char *const names[] = {"north", "east",  "south", "west",
                                        "up",    "right", "down",  "left"};
    for (int i = 0; i < 8; i++)
        if (strcmp(word, names[i]) == 0) return i % 4;
    return -1;
}

static void add_move(search_log *log, int way) {
    spot last = log->path[log->path_length - 1];
    log_add_to_path(log, (spot){last.x + direction_dx[way], last.y + direction_dy[way]});
}

/* Returns how many moves the text has, or 0 if it has another word. Adds them if `log` is given. A
 * word of capitals, such as RRDD or NNE, is a move a letter. */
static uint32_t scan_moves(const char *text, search_log *log) {
    uint32_t count = 0;
    while (*text) {
        char word[WORD_SIZE];
        size_t length = (size_t)(scan_word(text, word) - text);
        const char *letters = strspn(text, "URDL") == length ? "URDL" : "NESW";
        int way = direction_named(word);
        bool is_verb = strcmp(word, "go") == 0 || strcmp(word, "move") == 0;
        if (way < 0 && !is_verb && strspn(text, letters) != length) return 0;
        for (size_t i = 0; !is_verb && i < (way < 0 ? length : 1); i++, count++)
            if (log) add_move(log, way < 0 ? (int)(strchr(letters, text[i]) - letters) : way);
        text += length ? length : 1;
    }
    return count;
}

bool log_read_moves(search_log *log, const char *line, bool goes_on) {
    const char *label_end = strpbrk(line, ":=["), *list = label_end ? label_end : line;
    if (!scan_moves(list, NULL)) return false;
    if (!goes_on) {
        log->path_length = 0;
        log_add_to_path(log, (spot){0, 0});
    }
    log->path_has_moves = scan_moves(list, log);
    return true;
}
