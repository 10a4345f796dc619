/* The viewer. Nothing here opens a file. */
#include "common/base/memory.h"
#include "server/assets.h"
#include "server/http/routes.h"

#include <string.h>

#define PAGE_POLICY                                                                                \
    "default-src 'self'; img-src 'self' blob: data:; base-uri 'self'; object-src 'none'; "         \
    "form-action 'self'"

static const char *media_type_of(const asset *file) {
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".webmanifest", "application/manifest+json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".ico", "image/x-icon"},
    };
    const char *extension = strrchr(file->path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(types); i++)
        if (strcmp(extension, types[i][0]) == 0) return types[i][1];
    return "application/octet-stream";
}

/* Finds a file of the viewer and sets its headers. The status is 304 if the browser has it. */
static const asset *begin_file(exchange *call, const char *name) {
    const asset *file = asset_at("static/", name);
    if (!file) {
        problem_set(&call->error, PROBLEM_NOT_FOUND, "the viewer has no file \"%.60s\"", name);
        return NULL;
    }
    const char *held = exchange_header(call, "If-None-Match");
    if (held && (strcmp(held, "*") == 0 || strstr(held, file->etag)))
        call->status = MHD_HTTP_NOT_MODIFIED;
    call->about.media_type = media_type_of(file);
    exchange_add_header(call, "ETag", file->etag);
    exchange_add_header(call, "Cache-Control", "no-cache");
    exchange_add_header(call, "Content-Security-Policy", PAGE_POLICY);
    exchange_add_header(call, "Referrer-Policy", "same-origin");
    return file;
}

static bool send_file(exchange *call, const char *name) {
    const asset *file = begin_file(call, name);
    if (file)
        call->response = MHD_create_response_from_buffer(file->size, (void *)file->bytes,
                                                         MHD_RESPMEM_PERSISTENT);
    return file != NULL;
}

bool get_static(exchange *call) {
    return send_file(call, call->argument);
}

bool get_page(exchange *call) {
    return send_file(call, "index.html");
}

/* The page's addresses are relative, so that it works under any proxy's sub-path. */
bool get_run_page(exchange *call) {
    static const char base_start[] = "<base href=\"";
    const asset *file = begin_file(call, "index.html");
    if (!file) return false;
    const char *page = (const char *)file->bytes;
    const char *base = strstr(page, base_start) + strlen(base_start);
    buffer_add(&call->out.text, page, (size_t)(base - page));
    for (const char *slash = call->target.path; (slash = strchr(slash + 1, '/'));)
        buffer_add_text(&call->out.text, "../");
    buffer_add_text(&call->out.text, strchr(base, '"'));
    return true;
}
