/* A legend while it is being inferred. Each step gives a meaning only to symbols that have none.
 * Private to infer.c and infer_ends.c. One thread at a time. */
#ifndef COMMON_FORMATS_INFERENCE_H
#define COMMON_FORMATS_INFERENCE_H

#include "common/formats/meanings.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const symbol_table *table;
    meanings *key;
    reading *in;
    unsigned given;         /* bits by mark */
    bool walls_are_certain; /* they were given, or drawn with a sign that means nothing else */
} inference;

enum { NO_SYMBOL = -1 };

static inline const table_symbol *symbol_at(const inference *guess, size_t i) {
    return &guess->table->symbols[i];
}

static inline bool is_free(const inference *guess, size_t i) {
    return symbol_at(guess, i)->count && !guess->key->marks[i];
}

/* The symbol's one byte, or 0. */
static inline char byte_of(const inference *guess, size_t i) {
    const char *text = symbol_at(guess, i)->text;
    return text[1] ? 0 : text[0];
}

/* A capital in `bytes` stands for either case. */
static inline bool is_among(const inference *guess, size_t i, const char *bytes) {
    return byte_of(guess, i) && strchr(bytes, toupper((unsigned char)byte_of(guess, i)));
}

static inline bool is_given(const inference *guess, mark kind) {
    return guess->given >> kind & 1;
}

static inline int first_marked(const inference *guess, mark kind) {
    for (size_t i = 0; i < guess->table->symbol_count; i++)
        if (symbol_at(guess, i)->count && guess->key->marks[i] == kind) return (int)i;
    return NO_SYMBOL;
}

static inline bool has(const inference *guess, mark kind) {
    return first_marked(guess, kind) != NO_SYMBOL;
}

static inline bool lacks(const inference *guess, mark kind) {
    return !is_given(guess, kind) && !has(guess, kind);
}

static inline void mark_all(inference *guess, const char *bytes, mark kind) {
    for (size_t i = 0; i < guess->table->symbol_count; i++)
        if (is_free(guess, i) && is_among(guess, i, bytes)) guess->key->marks[i] = kind;
}

/* The start, goals and loot, once walls and floor are known. */
void infer_ends(inference *guess);

#endif
