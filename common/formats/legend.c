#include "common/formats/legend.h"

#include <string.h>

#define OFFSET_OF(kind) (offsetof(legend_chars, of) + (size_t)(kind)*LEGEND_CHARS_SIZE)
#define ROW(name, kind, words)                                                                     \
    {                                                                                              \
        name, OPTION_WORD, OFFSET_OF(kind), 0, LEGEND_CHARS_SIZE - 1, .placeholder = "CHARS",      \
                                                                      .summary = (words)           \
    }

static const option rows[] = {
    ROW("wall_chars", MARK_WALL, "The characters of walls in a text file that is read or written"),
    ROW("floor_chars", MARK_FLOOR, "The same for floor; \" \" writes what CS50's reader takes"),
    ROW("start_chars", MARK_START, "The same for the start"),
    ROW("goal_chars", MARK_GOAL, "The same for goals"),
    ROW("loot_chars", MARK_LOOT, "The same for loot"),
    {0},
};

static const legend_chars usual = {0};
const option_table legend_options = {"Legend", rows, &usual, EVERY_TAKER};

void legend_read(fields *query, legend_chars *given) {
    *given = usual;
    options_read(&legend_options, EVERY_TAKER, query, given);
    for (mark kind = MARK_FLOOR; kind <= MARK_LOOT; kind++)
        for (const char *at = given->of[kind]; *at; at++)
            if ((unsigned char)*at < ' ')
                fields_fail(query, "%s cannot hold a control character", legend_option_name(kind));
}

bool legend_is_given(const legend_chars *given) {
    for (mark kind = MARK_FLOOR; kind <= MARK_LOOT; kind++)
        if (*given->of[kind]) return true;
    return false;
}

const char *legend_option_name(mark kind) {
    const option *row = rows;
    while (row->offset != OFFSET_OF(kind))
        row++;
    return row->name;
}
