/* Reads named values from a JSON object, so that a body, a query and command-line options go
 * through the same checks. In a query every value is text, and a repeated name is an array.
 *
 * Each getter leaves `*value` alone when the name is absent or null. The first fault is kept in
 * the problem and later calls do nothing, so read everything and then test fields_finish once.
 * Borrows the object and the problem. One thread at a time. */
#ifndef COMMON_BASE_FIELDS_H
#define COMMON_BASE_FIELDS_H

#include "common/base/problem.h"

#include <stdint.h>

enum { FIELDS_MAX_NAMES = 64 };

typedef struct {
    json_t *object; /* NULL reads as empty */
    const char *noun;
    problem *error;
    bool failed;
    const char *asked[FIELDS_MAX_NAMES];
    size_t asked_count;
} fields;

/* `noun` names one member in messages: "parameter", "option", "recipe field". */
fields fields_of(json_t *object, const char *noun, problem *error);

/* Adds a query parameter or command-line option to `object`. Fails on broken UTF-8. */
bool fields_add_text(json_t *object, const char *name, const char *value, problem *error);

/* The raw value, borrowed, or NULL. Marks the name as known; `name` must outlive `from`. */
json_t *fields_get(fields *from, const char *name);

/* Each returns whether the name was there and valid. Text is borrowed from the object. */
bool fields_text(fields *from, const char *name, const char **value);
bool fields_bool(fields *from, const char *name, bool *value);
bool fields_count(fields *from, const char *name, uint32_t min, uint32_t max, uint32_t *value);
bool fields_number(fields *from, const char *name, double min, double max, double *value);
/* `choices` ends with NULL; `*value` becomes the index of the one given. */
bool fields_choice(fields *from, const char *name, const char *const *choices, int *value);

/* Records a fault that the caller found, unless there is one already. Returns false. */
__attribute__((format(printf, 2, 3))) bool fields_fail(fields *from, const char *format, ...);

/* Whether all was well. A name that nobody asked for is a fault, which lists the valid ones. */
bool fields_finish(fields *from);

/* A new JSON number: an integer where `value` is whole, so that 13 is not written as 13.0. */
json_t *number_to_json(double value);

/* A new array of the names, which end with NULL. */
json_t *names_to_json(const char *const *names);

#endif
