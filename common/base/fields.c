#include "common/base/fields.h"

#include "common/base/buffer.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

fields fields_of(json_t *object, const char *noun, problem *error) {
    fields from = {.object = object, .noun = noun, .error = error};
    if (object && !json_is_object(object))
        fields_fail(&from, "expected a JSON object of %ss, in braces", noun);
    return from;
}

bool fields_add_text(json_t *object, const char *name, const char *value, problem *error) {
    json_t *text = json_string(value ? value : "");
    json_t *earlier = json_object_get(object, name);
    if (text && json_is_array(earlier)) return json_array_append_new(earlier, text) == 0;
    if (text && earlier) text = json_pack("[Oo]", earlier, text);
    if (text && json_object_set_new(object, name, text) == 0) return true;
    return problem_set(error, PROBLEM_MALFORMED, "\"%.60s\" is not valid UTF-8 text", name);
}

bool fields_fail(fields *from, const char *format, ...) {
    if (from->failed) return false;
    from->failed = true;
    char detail[sizeof from->error->detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    return problem_set(from->error, PROBLEM_INVALID, "%s", detail);
}

static bool was_asked(const fields *from, const char *name) {
    for (size_t i = 0; i < from->asked_count; i++)
        if (strcmp(from->asked[i], name) == 0) return true;
    return false;
}

json_t *fields_get(fields *from, const char *name) {
    if (!was_asked(from, name)) {
        assert(from->asked_count < FIELDS_MAX_NAMES);
        from->asked[from->asked_count++] = name;
    }
    json_t *value = from->failed ? NULL : json_object_get(from->object, name);
    return json_is_null(value) ? NULL : value;
}

static bool refuse(fields *from, const char *name, json_t *given, const char *valid) {
    buffer shown = {0};
    buffer_add_json(&shown, json_incref(given));
    fields_fail(from, "%s must be %s, not %.60s%s", name, valid, buffer_text(&shown),
                json_is_array(given) ? " (give it once)" : "");
    buffer_free(&shown);
    return false;
}

bool fields_text(fields *from, const char *name, const char **value) {
    json_t *given = fields_get(from, name);
    if (!given) return false;
    if (!json_is_string(given)) return refuse(from, name, given, "text");
    *value = json_string_value(given);
    return true;
}

bool fields_bool(fields *from, const char *name, bool *value) {
    json_t *given = fields_get(from, name);
    if (!given) return false;
    const char *text = json_is_string(given) ? json_string_value(given) : "?";
    bool yes = json_is_true(given) || !strcmp(text, "true") || !strcmp(text, "1");
    bool no = json_is_false(given) || !strcmp(text, "false") || !strcmp(text, "0");
    if (!yes && !no) return refuse(from, name, given, "true or false");
    *value = yes;
    return true;
}

/* NaN for anything but a decimal number, so that it fails every range. */
static double number_of(json_t *given) {
    if (json_is_number(given)) return json_number_value(given);
    const char *text = json_string_value(given);
    if (!text || !*text || text[strspn(text, "0123456789+-.eE")]) return NAN;
    char *end;
    double number = strtod(text, &end);
    return *end ? NAN : number;
}

static bool read_number(fields *from, const char *name, double min, double max, bool whole,
                        double *value) {
    json_t *given = fields_get(from, name);
    if (!given) return false;
    double number = number_of(given);
    if (number >= min && number <= max && (!whole || number == floor(number))) {
        *value = number;
        return true;
    }
    char valid[96];
    snprintf(valid, sizeof valid, "a %snumber from %.15g to %.15g", whole ? "whole " : "", min,
             max);
    return refuse(from, name, given, valid);
}

bool fields_count(fields *from, const char *name, uint32_t min, uint32_t max, uint32_t *value) {
    double number = 0;
    if (!read_number(from, name, min, max, true, &number)) return false;
    *value = (uint32_t)number;
    return true;
}

bool fields_number(fields *from, const char *name, double min, double max, double *value) {
    return read_number(from, name, min, max, false, value);
}

static void add_list(buffer *out, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        buffer_printf(out, "%s%s", i ? ", " : "", names[i]);
}

bool fields_choice(fields *from, const char *name, const char *const *choices, int *value) {
    json_t *given = fields_get(from, name);
    if (!given) return false;
    size_t count = 0;
    for (; choices[count]; count++) {
        if (!json_is_string(given) || strcmp(choices[count], json_string_value(given)) != 0)
            continue;
        *value = (int)count;
        return true;
    }
    buffer valid = {0};
    buffer_add_text(&valid, "one of ");
    add_list(&valid, choices, count);
    refuse(from, name, given, buffer_text(&valid));
    buffer_free(&valid);
    return false;
}

bool fields_finish(fields *from) {
    if (from->failed) return false;
    const char *name;
    json_t *value;
    json_object_foreach(from->object, name, value) {
        if (was_asked(from, name)) continue;
        buffer valid = {0};
        add_list(&valid, from->asked, from->asked_count);
        problem_coded(from->error, CODE_UNKNOWN_NAME, "unknown %s \"%.60s\"; valid here: %s",
                      from->noun, name, valid.size ? buffer_text(&valid) : "none");
        buffer_free(&valid);
        from->failed = true;
        return false;
    }
    return true;
}

json_t *number_to_json(double value) {
    bool whole = value == floor(value) && fabs(value) < 1e15;
    return whole ? json_integer((json_int_t)value) : json_real(value);
}

json_t *names_to_json(const char *const *names) {
    json_t *listed = json_array();
    for (; *names; names++)
        json_array_append_new(listed, json_string(*names));
    return listed;
}
