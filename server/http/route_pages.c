/* The viewer. Nothing here opens a file. */
#include "common/base/memory.h"
#include "server/assets.h"
#include "server/http/routes.h"

#include <string.h>

static const char *media_type_of(const asset *file) {
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".map", "application/json"},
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

static bool send_file(exchange *call, const asset *file, const char *caching) {
    bool gzip = exchange_negotiate_gzip(call);
    char etag[40];
    snprintf(etag, sizeof etag, "\"%s%s\"", file->checksum, gzip ? "-gzip" : "");
    const char *held = exchange_header(call, "If-None-Match");
    if (held && strstr(held, etag)) call->status = MHD_HTTP_NOT_MODIFIED;
    call->about.media_type = media_type_of(file);
    exchange_add_header(call, "ETag", etag);
    exchange_add_header(call, "Cache-Control", caching);
    /* Only what a browser can show as a document has use for these. */
    if (strstr(call->about.media_type, "html") || strstr(call->about.media_type, "svg")) {
        exchange_add_header(call, "Content-Security-Policy",
                            (const char *)asset_at("pages/", "policy")->bytes);
        exchange_add_header(call, "Referrer-Policy", "same-origin");
    }
    call->response = MHD_create_response_from_buffer(gzip ? file->gzip_size : file->size,
                                                     (void *)(gzip ? file->gzip : file->bytes),
                                                     MHD_RESPMEM_PERSISTENT);
    return true;
}

bool get_static(exchange *call) {
    const asset *file = asset_at("static/", call->argument);
    if (!file)
        return problem_set(&call->error, PROBLEM_NOT_FOUND, "the viewer has no file \"%.60s\"",
                           call->argument);
    bool is_named_by_content = strncmp(call->argument, "built/", strlen("built/")) == 0;
    return send_file(call, file,
                     is_named_by_content ? "public, max-age=31536000, immutable" : "no-cache");
}

bool get_page(exchange *call) {
    char name[] = "0.html";
    for (const char *slash = call->route->pattern; (slash = strchr(slash + 1, '/'));)
        name[0]++;
    return send_file(call, asset_at("pages/", name), "no-cache");
}
