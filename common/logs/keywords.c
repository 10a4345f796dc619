/* The words that programs print beside their cells. */
#include "common/logs/line.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct keyword {
    char word[WORD_SIZE];
    line_key key;
} keyword;

/* In strcmp's order. */
static const keyword keywords[] = {
    {"add", KEY_NEIGHBOUR},
    {"added", KEY_NEIGHBOUR},
    {"adding", KEY_NEIGHBOUR},
    {"blocked", KEY_NEIGHBOUR},
    {"came_from", KEY_PARENT},
    {"col", KEY_X},
    {"column", KEY_X},
    {"cur_x", KEY_X},
    {"cur_y", KEY_Y},
    {"curr_x", KEY_X},
    {"curr_y", KEY_Y},
    {"current", KEY_TAKEN},
    {"current_x", KEY_X},
    {"current_y", KEY_Y},
    {"debug", KEY_PREFIX},
    {"destination", KEY_ASIDE},
    {"dimensions", KEY_ASIDE},
    {"end", KEY_ASIDE},
    {"event", KEY_TYPE},
    {"expanded", KEY_EXPANDED},
    {"expansions", KEY_EXPANDED},
    {"explored", KEY_EXPANDED},
    {"f", KEY_UNUSED},
    {"found", KEY_ASIDE},
    {"fringe", KEY_ASIDE},
    {"from", KEY_PARENT},
    {"frontier", KEY_ASIDE},
    {"g", KEY_G},
    {"g_cost", KEY_G},
    {"g_score", KEY_G},
    {"gcost", KEY_G},
    {"goal", KEY_ASIDE},
    {"goals", KEY_ASIDE},
    {"gscore", KEY_G},
    {"h", KEY_H},
    {"h_cost", KEY_H},
    {"h_score", KEY_H},
    {"hcost", KEY_H},
    {"heap", KEY_ASIDE},
    {"hscore", KEY_H},
    {"inf", KEY_NOTHING},
    {"infinity", KEY_NOTHING},
    {"info", KEY_PREFIX},
    {"invalid", KEY_NEIGHBOUR},
    {"iteration", KEY_UNUSED},
    {"log", KEY_PREFIX},
    {"maze", KEY_ASIDE},
    {"nan", KEY_NOTHING},
    {"nil", KEY_NOTHING},
    {"no", KEY_NEGATION},
    {"none", KEY_NOTHING},
    {"not", KEY_NEGATION},
    {"null", KEY_NOTHING},
    {"on", KEY_PREFIX},
    {"op", KEY_TYPE},
    {"parent", KEY_PARENT},
    {"parent_x", KEY_PARENT_X},
    {"parent_y", KEY_PARENT_Y},
    {"parentx", KEY_PARENT_X},
    {"parenty", KEY_PARENT_Y},
    {"path", KEY_PATH},
    {"prev", KEY_PARENT},
    {"px", KEY_PARENT_X},
    {"py", KEY_PARENT_Y},
    {"queue", KEY_ASIDE},
    {"root", KEY_PREFIX},
    {"route", KEY_PATH},
    {"row", KEY_Y},
    {"size", KEY_ASIDE},
    {"solution", KEY_PATH},
    {"source", KEY_ASIDE},
    {"stack", KEY_ASIDE},
    {"start", KEY_ASIDE},
    {"step", KEY_UNUSED},
    {"target", KEY_ASIDE},
    {"trace", KEY_PREFIX},
    {"type", KEY_TYPE},
    {"undefined", KEY_NOTHING},
    {"unreachable", KEY_NEGATION},
    {"visited", KEY_EXPANDED},
    {"wall", KEY_NEIGHBOUR},
    {"width", KEY_ASIDE},
    {"x", KEY_X},
    {"y", KEY_Y},
};

/* Verbs, in any of their forms. */
static const keyword stems[] = {
    {"child", KEY_NEIGHBOUR},   {"dequeu", KEY_TAKEN},    {"enqueu", KEY_NEIGHBOUR},
    {"expand", KEY_TAKEN},      {"explor", KEY_TAKEN},    {"generat", KEY_NEIGHBOUR},
    {"neighbo", KEY_NEIGHBOUR}, {"pop", KEY_TAKEN},       {"push", KEY_NEIGHBOUR},
    {"relax", KEY_NEIGHBOUR},   {"skip", KEY_NEIGHBOUR},  {"successor", KEY_NEIGHBOUR},
    {"already", KEY_NEIGHBOUR}, {"updat", KEY_NEIGHBOUR}, {"visit", KEY_TAKEN},
    {"extract", KEY_TAKEN},     {"path_to", KEY_PATH},
};

static int compare_keyword(const void *word, const void *row) {
    const char *a = word, *b = ((const keyword *)row)->word;
    return *a == *b ? strcmp(a, b) : *a - *b;
}

line_key key_of(const char *word) {
    const keyword *found =
        bsearch(word, keywords, COUNT_OF(keywords), sizeof *keywords, compare_keyword);
    if (found) return found->key;
    for (const keyword *stem = stems; stem < stems + COUNT_OF(stems); stem++)
        if (*word == *stem->word && strncmp(word, stem->word, strlen(stem->word)) == 0)
            return stem->key;
    size_t length = strlen(word); /* of a variable's name, such as final_path or shortestPath */
    return length > 4 && strcmp(word + length - 4, "path") == 0 ? KEY_PATH : KEY_NONE;
}

bool is_preposition(const char *word) {
    static const char *const words[] = {"from", "to", "for", "between", "and", "via", "through"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (*word == *words[i] && strcmp(word, words[i]) == 0) return true;
    return false;
}
