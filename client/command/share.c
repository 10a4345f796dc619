#include "client/command/command.h"
#include "client/command/files.h"
#include "client/command/results.h"
#include "client/command/terminal.h"
#include "common/base/version.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_SERVER "http://127.0.0.1:8080"

enum { MAX_ANSWER_BYTES = 1 << 28, CONNECT_SECONDS = 15, STALL_SECONDS = 120 };

typedef struct {
    const char *api_key, *ca_file; /* or NULL */
    buffer root;                   /* with no slash at the end */
} server;

/* The option, or else the variable, or else NULL. Keeps the option from going to the server. */
static const char *read_setting(invocation *call, json_t *forwarded, const char *name,
                                const char *variable) {
    const char *value = variable ? getenv(variable) : NULL;
    fields_text(&call->query, name, &value);
    json_object_del(forwarded, name);
    return value && *value ? value : NULL;
}

static bool read_server(invocation *call, json_t *forwarded, server *host) {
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

static size_t collect(char *bytes, size_t size, size_t count, void *answer) {
    buffer_add(answer, bytes, size * count);
    return ((buffer *)answer)->size > MAX_ANSWER_BYTES ? 0 : size * count;
}

/* Returns the HTTP status, or 0 if there was no answer. */
static long post_run(const server *host, json_t *options, buffer *body, buffer *answer,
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
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, answer);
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

static void print_links(const server *host, const json_t *run) {
    buffer link = {0};
    const char *url = text_member(run, "url");
    buffer_printf(&link, "%s%s", url[0] == '/' ? host->root.data : "", url);
    fputs("Watch:  ", stdout);
    print_safely(buffer_text(&link));
    buffer_printf(&link, "#host=%s", text_member(run, "host_token"));
    fputs("\nHost:   ", stdout);
    print_safely(buffer_text(&link));
    putchar('\n');
    buffer_free(&link);
}

static exit_code report(invocation *call, const server *host, long status, const buffer *answer) {
    json_t *document = json_loadb(answer->data, answer->size, 0, NULL);
    const char *detail = text_member(document, "detail");
    exit_code code = EXIT_UNAVAILABLE;
    if (status == 201 && *text_member(document, "url")) {
        if (call->json)
            print_json(json_incref(document));
        else
            print_links(host, document);
        code = EXIT_OK;
    } else if (*detail) {
        refuse(call, "%s%s", detail,
               status == 401 ? " (give --api-key, or set MAZECAST_API_KEY)" : "");
        if (status == 400 || status == 413 || status == 422) code = EXIT_BAD_INPUT;
    } else if (status >= 502 && status <= 504) {
        refuse(call,
               "a proxy answered HTTP %ld: the server behind it is down, restarting or too slow. "
               "Try again soon",
               status);
    } else if (status == 413) {
        refuse(call, "a proxy answered HTTP 413: the maze is larger than it lets through");
    } else if (status == 401 || status == 403 || status == 407 || status == 429 || status >= 500) {
        refuse(call, "a proxy or firewall in front of the server refused with HTTP %ld", status);
    } else {
        refuse(call, "the server answered HTTP %ld: does --server name a Mazecast server?", status);
    }
    json_decref(document);
    return code;
}

static bool read_body(invocation *call, buffer *body) {
    const char *path = call->operands[0];
    if (!path) return true;
    return file_read(path, body, &call->error) &&
           (body->size ||
            problem_set(&call->error, PROBLEM_MALFORMED, "%s is empty", file_label(path)));
}

/* The server judges the options, so that they are exactly those of its own release. */
static exit_code share(invocation *call) {
    json_t *forwarded = json_copy(call->query.object);
    json_object_del(forwarded, "json");
    server host = {0};
    buffer body = {0}, answer = {0};
    exit_code code = EXIT_BAD_INPUT;
    if (read_server(call, forwarded, &host) && read_body(call, &body)) {
        curl_global_init(CURL_GLOBAL_DEFAULT);
        long status = post_run(&host, forwarded, &body, &answer, &call->error);
        curl_global_cleanup();
        code = status ? report(call, &host, status, &answer) : EXIT_UNAVAILABLE;
    }
    buffer_free(&host.root);
    buffer_free(&body);
    buffer_free(&answer);
    json_decref(forwarded);
    return code;
}

const command share_command = {
    .name = "share",
    .operands = "[FILE]",
    .summary = "Start a run on a server, and print its links",
    .help = "Anyone with the watch link can watch. Whoever has the host link controls the run.\n\n"
            "Options:\n"
            "  --server URL            or MAZECAST_SERVER; " DEFAULT_SERVER " by default\n"
            "  --api-key KEY           or MAZECAST_API_KEY, which other users cannot see in ps\n"
            "  --ca-file FILE          trust these certificates for https\n"
            "  --paused, --speed N, --position N|end       how the run starts\n"
            "  --json                  the answer of POST /api/v1/runs\n",
    .tables = {&solving_options, &reading_options, &end_options, &recipe_options},
    .examples = "  mazecast share maze.txt --solvers dfs,bfs,astar --paused\n"
                "  mazecast share --generator kruskal --server https://example.org/mazes\n",
    .run = share,
    .max_operands = 1,
    .uses_server = true,
};
