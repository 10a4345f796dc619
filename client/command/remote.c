#include "client/command/remote.h"

#include "client/command/results.h"
#include "client/command/terminal.h"
#include "common/base/version.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ANSWER_BYTES = 1 << 28, CONNECT_SECONDS = 15, STALL_SECONDS = 120 };

/* The option, or else the variable, or else NULL. Keeps the option from going to the server. */
static const char *read_setting(invocation *call, json_t *forwarded, const char *name,
                                const char *variable) {
    const char *value = variable ? getenv(variable) : NULL;
    fields_text(&call->query, name, &value);
    json_object_del(forwarded, name);
    return value && *value ? value : NULL;
}

bool remote_read(invocation *call, json_t *forwarded, remote *host) {
    const char *url = read_setting(call, forwarded, "server", "MAZECAST_SERVER");
    host->api_key = read_setting(call, forwarded, "api_key", "MAZECAST_API_KEY");
    host->ca_file = read_setting(call, forwarded, "ca_file", NULL);
    if (!url) url = DEFAULT_SERVER;
    if ((strncasecmp(url, "http://", 7) != 0 && strncasecmp(url, "https://", 8) != 0) ||
        strpbrk(url, "?#"))
        fields_fail(&call->query, "server must be an address such as " DEFAULT_SERVER
                                  " or https://example.org/mazes");
    if (host->api_key && strpbrk(host->api_key, "\r\n"))
        fields_fail(&call->query, "api_key must be one line");
    buffer_add_text(&host->root, url);
    while (host->root.size && host->root.data[host->root.size - 1] == '/')
        host->root.size--;
    buffer_text(&host->root);
    return !call->query.failed;
}

void remote_free(remote *host) {
    buffer_free(&host->root);
}

static void add_escaped(buffer *out, CURL *curl, char before, const char *text) {
    char *escaped = curl_easy_escape(curl, text, 0);
    buffer_printf(out, "%c%s", before, escaped ? escaped : "");
    curl_free(escaped);
}

static void add_query(buffer *url, CURL *curl, json_t *options) {
    char separator = '?';
    const char *name;
    json_t *value;
    json_object_foreach(options, name, value) {
        bool repeats = json_is_array(value);
        for (size_t i = 0; i < (repeats ? json_array_size(value) : 1); i++) {
            add_escaped(url, curl, separator, name);
            add_escaped(url, curl, '=',
                        json_string_value(repeats ? json_array_get(value, i) : value));
            separator = '&';
        }
    }
}

static size_t collect(char *bytes, size_t size, size_t count, void *reply) {
    buffer_add(reply, bytes, size * count);
    return ((buffer *)reply)->size > MAX_ANSWER_BYTES ? 0 : size * count;
}

/* Returns the HTTP status, or 0 if there was no answer. */
static long post_run(const remote *host, json_t *options, buffer *body, buffer *reply,
                     problem *error) {
    CURL *curl = curl_easy_init();
    if (!curl) return problem_set(error, PROBLEM_INTERNAL, "cannot start libcurl");
    buffer url = {0}, key = {0};
    buffer_printf(&url, "%s/api/v1/runs", host->root.data);
    add_query(&url, curl, options);
    /* The server takes an empty body that has a type for a file that went missing. */
    struct curl_slist *headers = curl_slist_append(
        NULL, body->size ? "Content-Type: application/octet-stream" : "Content-Type:");
    if (host->api_key) {
        buffer_printf(&key, "X-API-Key: %s", host->api_key);
        headers = curl_slist_append(headers, buffer_text(&key));
    }
    char reason[CURL_ERROR_SIZE] = "";
    curl_easy_setopt(curl, CURLOPT_URL, buffer_text(&url));
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "mazecast/" PRODUCT_VERSION);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)body->size);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, buffer_text(body));
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, reply);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, reason);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)STALL_SECONDS);
    if (host->ca_file) curl_easy_setopt(curl, CURLOPT_CAINFO, host->ca_file);

    long status = 0;
    CURLcode result = curl_easy_perform(curl);
    if (result == CURLE_OK)
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    else
        problem_set(
            error, PROBLEM_UNAVAILABLE, "%s%s", *reason ? reason : curl_easy_strerror(result),
            result == CURLE_COULDNT_CONNECT ? ". Start mazecast-server, or give --server" : "");
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    buffer_free(&url);
    buffer_free(&key);
    return status;
}

void remote_link(const remote *host, const json_t *run, buffer *out) {
    const char *url = text_member(run, "url");
    buffer_printf(out, "%s%s", url[0] == '/' ? host->root.data : "", url);
}

void remote_print_links(const remote *host, const json_t *run) {
    buffer link = {0};
    remote_link(host, run, &link);
    fputs("Watch:  ", stdout);
    print_safely(buffer_text(&link));
    buffer_printf(&link, "#host=%s", text_member(run, "host_token"));
    fputs("\nHost:   ", stdout);
    print_safely(buffer_text(&link));
    putchar('\n');
    buffer_free(&link);
}

static exit_code explain_refusal(long status, const char *detail, problem *error) {
    if (*detail) {
        problem_set(error, PROBLEM_INVALID, "%s%s", detail,
                    status == 401 ? " (give --api-key, or set MAZECAST_API_KEY)" : "");
        if (status == 400 || status == 413 || status == 422) return EXIT_BAD_INPUT;
    } else if (status >= 502 && status <= 504) {
        problem_set(
            error, PROBLEM_UNAVAILABLE,
            "a proxy answered HTTP %ld: the server behind it is down, restarting or too slow. "
            "Try again soon",
            status);
    } else if (status == 413) {
        problem_set(error, PROBLEM_UNAVAILABLE,
                    "a proxy answered HTTP 413: the maze is larger than it lets through");
    } else if (status == 401 || status == 403 || status == 407 || status == 429 || status >= 500) {
        problem_set(error, PROBLEM_UNAVAILABLE,
                    "a proxy or firewall in front of the server refused with HTTP %ld", status);
    } else {
        problem_set(error, PROBLEM_UNAVAILABLE,
                    "the server answered HTTP %ld: does --server name a Mazecast server?", status);
    }
    return EXIT_UNAVAILABLE;
}

exit_code remote_start_run(const remote *host, json_t *query, buffer *body, json_t **run,
                           problem *error) {
    buffer reply = {0};
    curl_global_init(CURL_GLOBAL_DEFAULT);
    long status = post_run(host, query, body, &reply, error);
    curl_global_cleanup();
    json_t *document = json_loadb(buffer_text(&reply), reply.size, 0, NULL);
    exit_code code = status == 201 && *text_member(document, "url") ? EXIT_OK : EXIT_UNAVAILABLE;
    if (status && code) code = explain_refusal(status, text_member(document, "detail"), error);
    *run = code ? NULL : json_incref(document);
    json_decref(document);
    buffer_free(&reply);
    return code;
}
