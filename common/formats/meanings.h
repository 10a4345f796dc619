/* What each symbol of a grid stands for. Private to common/formats. One thread at a time. */
#ifndef COMMON_FORMATS_MEANINGS_H
#define COMMON_FORMATS_MEANINGS_H

#include "common/formats/table.h"

enum { HABIT_IS_SURE = 100 };

typedef struct {
    mark marks[MAX_SYMBOLS];
    uint8_t costs[MAX_SYMBOLS];
    bool is_leftover[MAX_SYMBOLS]; /* rare, and floor only for want of a meaning */
    bool has_costs, is_pacman;
    double habit; /* how far usage favours these walls over their opposite, in points of likeness */
} meanings;

/* Gives every symbol a meaning: the one in the options, or else what the evidence suggests. */
bool meanings_infer(const symbol_table *table, bool as_pacman, meanings *key, reading *in);

/* The same with walls and floor swapped. A mere frame stays a wall, and a leftover floor. */
meanings meanings_swapped(const symbol_table *table, const meanings *key);

/* The symbols of one mark, as an option would give them. */
void meanings_spell(const symbol_table *table, const meanings *key, mark kind, buffer *out);

/* Adds the legend and how to swap it to the report. */
void meanings_report(const symbol_table *table, const meanings *key, reading *in);

/* Notes a doubt, with the options that exchange the start's symbol and the goal's. */
void meanings_note_exchange(const symbol_table *table, const meanings *key, const char *doubt,
                            reading *in);

/* Gives their marks to the symbols that the options name. */
bool meanings_take_given(const symbol_table *table, meanings *key, reading *in);

#endif
