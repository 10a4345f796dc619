/* What each symbol of a grid stands for. Private to common/formats. One thread at a time. */
#ifndef COMMON_FORMATS_MEANINGS_H
#define COMMON_FORMATS_MEANINGS_H

#include "common/formats/table.h"

typedef struct {
    mark marks[MAX_SYMBOLS];
    uint8_t costs[MAX_SYMBOLS];
    bool has_costs, is_pacman;
    bool walls_are_certain; /* they were given, or drawn with a sign that means nothing else */
} meanings;

/* Gives every symbol a meaning: the one in the options, or else what the evidence suggests. */
bool meanings_infer(const symbol_table *table, bool as_pacman, meanings *key, reading *in);

/* The same with walls and floor swapped. A symbol that only frames the maze stays a wall. */
meanings meanings_swapped(const symbol_table *table, const meanings *key);

/* The symbols of one mark, as an option would give them. */
void meanings_spell(const symbol_table *table, const meanings *key, mark kind, buffer *out);

/* Adds the legend and how to swap it to the report. */
void meanings_report(const symbol_table *table, const meanings *key, reading *in);

/* Gives their marks to the symbols that the options name. */
bool meanings_take_given(const symbol_table *table, meanings *key, reading *in);

#endif
