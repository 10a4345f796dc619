/* Posthoc traces in YAML, as most of them are. No document is built, so aliases multiply nothing.
 */
#include "common/base/memory.h"
#include "common/logs/line.h"
#include "common/logs/log_posthoc.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

typedef struct {
    yaml_parser_t parser;
    yaml_event_t token; /* the latest */
    uint64_t depth, max_depth;
    problem *error;
} reader;

static bool fail_at(const reader *in, yaml_mark_t place, const char *cause) {
    return problem_set(in->error, PROBLEM_MALFORMED,
                       "line %zu, column %zu: %s (read as a Posthoc trace in YAML)", place.line + 1,
                       place.column + 1, cause);
}

static bool fail(const reader *in, const char *cause) {
    return fail_at(in, in->token.start_mark, cause);
}

static bool is(const reader *in, yaml_event_type_t type) {
    return in->token.type == type;
}

static bool opens(const reader *in) {
    return is(in, YAML_MAPPING_START_EVENT) || is(in, YAML_SEQUENCE_START_EVENT);
}

static bool advance(reader *in) {
    yaml_event_delete(&in->token);
    if (!yaml_parser_parse(&in->parser, &in->token))
        return fail_at(in, in->parser.problem_mark,
                       in->parser.problem ? in->parser.problem : "out of memory");
    in->depth += opens(in);
    in->depth -= is(in, YAML_MAPPING_END_EVENT) || is(in, YAML_SEQUENCE_END_EVENT);
    return in->depth <= in->max_depth || fail(in, "this is nested too deep");
}

/* Goes on to the last token of the value that the latest one begins. */
static bool pass_value(reader *in) {
    for (uint64_t outside = in->depth - opens(in); in->depth > outside;)
        if (!advance(in)) return false;
    return true;
}

/* Empty for anything but a scalar. Valid until the next token. */
static const char *scalar(const reader *in) {
    return is(in, YAML_SCALAR_EVENT) ? (const char *)in->token.data.scalar.value : "";
}

static double number_in(const char *text) {
    double number = NAN;
    return text && !*scan_number(text, &number) && isfinite(number) ? number : NAN;
}

enum { TYPE, ID, PARENT_ID, X, Y, G, H, F, OTHER_MEMBER };

static unsigned member_named(const char *key) {
    static const char *const names[OTHER_MEMBER] = {"type", "id", "pId", "x", "y", "g", "h", "f"};
    unsigned member = 0;
    while (member < OTHER_MEMBER && strcmp(key, names[member]) != 0)
        member++;
    return member;
}

/* The caller frees the values. */
static bool read_members(reader *in, char *values[OTHER_MEMBER]) {
    while (advance(in)) {
        if (is(in, YAML_MAPPING_END_EVENT)) return true;
        if (strcmp(scalar(in), "<<") == 0) return fail(in, "merge keys are not read in events");
        unsigned member = member_named(scalar(in));
        if (!pass_value(in) || !advance(in)) break;
        if (member != OTHER_MEMBER) {
            if (values[member]) return fail(in, "this event has the same key twice");
            if (is(in, YAML_ALIAS_EVENT)) return fail(in, "aliases are not read in events");
            if (*scalar(in)) values[member] = xstrdup(scalar(in));
        }
        if (!pass_value(in)) break;
    }
    return false;
}

static bool read_event(reader *in, posthoc_reader *trace) {
    if (!is(in, YAML_MAPPING_START_EVENT))
        return fail(in, "expected an event such as {type: expanding, x: 3, y: 4}");
    yaml_mark_t start = in->token.start_mark;
    char *values[OTHER_MEMBER] = {0};
    bool read = read_members(in, values);
    const posthoc_event happened = {
        .type = values[TYPE],
        .id = values[ID],
        .parent_id = values[PARENT_ID],
        .x = number_in(values[X]),
        .y = number_in(values[Y]),
        .g = number_in(values[G]),
        .h = number_in(values[H]),
        .f = number_in(values[F]),
        .line = (uint32_t)start.line + 1,
    };
    problem cause;
    read = read && (posthoc_take(trace, &happened, &cause) || fail_at(in, start, cause.detail));
    for (size_t i = 0; i < COUNT_OF(values); i++)
        free(values[i]);
    return read;
}

static bool read_events(reader *in, posthoc_reader *trace) {
    if (!is(in, YAML_SEQUENCE_START_EVENT))
        return fail(in, "events must be a list, with a - before each");
    while (advance(in)) {
        if (is(in, YAML_SEQUENCE_END_EVENT)) return true;
        if (!read_event(in, trace)) break;
    }
    return false;
}

static bool read_trace(reader *in, posthoc_reader *trace) {
    bool has_events = false;
    while (advance(in)) {
        if (is(in, YAML_STREAM_END_EVENT)) return true;
        bool is_top_key = in->depth == 1 && is(in, YAML_SCALAR_EVENT);
        if (!is_top_key) continue;
        bool is_events = strcmp(scalar(in), "events") == 0;
        if (is_events && has_events) return fail(in, "a second search begins; give each a file");
        has_events |= is_events;
        if (!advance(in) || !(is_events ? read_events(in, trace) : pass_value(in))) break;
    }
    return false;
}

bool log_is_yaml(const char *text) {
    const char *key = strncmp(text, "events:", 7) == 0 ? text : strstr(text, "\nevents:");
    if (!key) return false;
    const char *value = strchr(key, ':') + 1;
    return strchr("\n#[", value[strspn(value, " \t")]) != NULL;
}

bool log_read_yaml(search_log *log, const char *text, const limits *allowed, problem *error) {
    /* libyaml takes quadratic time over them, and no trace needs one. */
    if (strstr(text, "%TAG"))
        return problem_set(error, PROBLEM_INVALID, "YAML's %%TAG directives are not read");
    reader in = {.max_depth = allowed->json_depth, .error = error};
    if (!yaml_parser_initialize(&in.parser)) return fail(&in, "out of memory");
    yaml_parser_set_input_string(&in.parser, (const unsigned char *)text, strlen(text));
    posthoc_reader trace = posthoc_begin(log);
    bool taken = read_trace(&in, &trace);
    yaml_event_delete(&in.token);
    yaml_parser_delete(&in.parser);
    return posthoc_end(&trace, taken, error);
}
