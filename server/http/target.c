#include "server/http/target.h"

#include "common/base/fields.h"
#include "common/base/memory.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { PARAMETER_BYTES = 160 }; /* in jansson, beside its text */

/* False if it then holds a NUL: /metrics%00 would be /metrics to us, and another path to a proxy
 * that guards it. */
static bool decode(char *text) {
    size_t size = MHD_http_unescape(text);
    return size == strlen(text);
}

static char *skip_origin(char *text) {
    if (strncasecmp(text, "http://", 7) != 0 && strncasecmp(text, "https://", 8) != 0) return text;
    char *host = strstr(text, "//") + 2;
    return host + strcspn(host, "/");
}

request_target target_take(const char *sent) {
    request_target target = {.text = xstrdup(sent ? sent : "")};
    char *mark = sent ? strchr(sent, '?') : NULL;
    if (mark) mark[1] = '\0';
    target.query = target.text;
    char *path = skip_origin(strsep(&target.query, "?"));
    target.path_has_nul = !decode(path);
    target.path = *path ? path : "/";
    return target;
}

void target_free(request_target *target) {
    free(target->text);
}

static bool add_parameter(char *value, json_t *parameters, problem *error) {
    for (char *plus = value; (plus = strchr(plus, '+'));)
        *plus = ' ';
    char *name = strsep(&value, "=");
    if (!decode(name) || (value && !decode(value)))
        return problem_set(error, PROBLEM_MALFORMED, "the parameter \"%.60s\" holds a NUL byte",
                           name);
    return (!*name && (!value || !*value)) || fields_add_text(parameters, name, value, error);
}

bool target_read_query(request_target *target, json_t *parameters, problem *error) {
    for (unsigned count = 0; target->query; count++) {
        if (count == MAX_QUERY_PARAMETERS)
            return problem_set(error, PROBLEM_MALFORMED,
                               "a query may have %d parameters; send more in a body",
                               MAX_QUERY_PARAMETERS);
        char *parameter = strsep(&target->query, "&");
        target->bytes += 2 * strlen(parameter) + PARAMETER_BYTES;
        if (!add_parameter(parameter, parameters, error)) return false;
    }
    return true;
}
