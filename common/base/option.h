/* One row an option. A table of them reads a struct from fields and writes it back, and the
 * catalogue, --help and OpenAPI describe the same rows. Constant, so any thread. */
#ifndef COMMON_BASE_OPTION_H
#define COMMON_BASE_OPTION_H

#include "common/base/fields.h"

#include <stddef.h>

/* With the type of the struct's member. */
typedef enum {
    OPTION_COUNT,  /* uint32_t */
    OPTION_LISTED, /* uint32_t: one of `choices`, which are numbers */
    OPTION_NUMBER, /* double */
    OPTION_SWITCH, /* bool */
    OPTION_CHOICE, /* an enum: the index in `choices` */
    OPTION_WORD,   /* char[max + 1]; a number stands for its digits */
    OPTION_TEXT,   /* char *, of up to `max` bytes, or NULL; the struct's owner frees it */
} option_type;

enum {
    OPTION_ALWAYS_WRITTEN = 1, /* the others only where they are not as usual */
    OPTION_READ_APART = 2,     /* it has no member: the row only describes it */
    OPTION_REPEATS = 4,
};

typedef struct {
    const char *name;
    option_type type;
    size_t offset;
    double min, max;            /* a member outside these, or past the choices, is not set */
    const char *const *choices; /* end with NULL */
    const char *summary;
    const char *placeholder; /* for its value in --help, where the type does not tell */
    const char *advice;      /* what a refusal adds */
    unsigned takers;         /* bits, of which a reader must have one; 0 for every reader */
    unsigned traits;
} option;

typedef struct {
    const char *title;
    const option *rows; /* end with a NULL name */
    const void *usual;  /* the struct with its defaults */
    unsigned in_query;  /* the takers' bits of what a query or the command line may hold */
} option_table;

#define EVERY_TAKER (~0U)

static inline bool option_is_taken(const option *row, unsigned takes) {
    return !row->takers || row->takers & takes;
}

/* Changes only the members that are given. Faults stay in `from`. */
void options_read(const option_table *table, unsigned takes, fields *from, void *values);
void options_write(const option_table *table, unsigned takes, const void *values, json_t *object);

/* A new value; NULL if the member is not set. */
json_t *option_value(const option *row, const void *values);

/* The same for its default. */
json_t *option_default(const option_table *table, const option *row);

#endif
