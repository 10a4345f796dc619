/* What the server says about itself, and QR codes for its links. */
#include "common/api/documents.h"
#include "common/base/memory.h"
#include "common/base/version.h"
#include "server/assets.h"
#include "server/http/routes.h"

#include <qrencode.h>
#include <string.h>

enum { QR_MAX_BYTES = 2000, QR_MARGIN = 4 };

bool get_health(exchange *call) {
    return exchange_answer(call, json_pack("{ss}", "status", "ok"));
}

bool check_serving(exchange *call) {
    return !call->server->stopping || exchange_refuse_stopping(call);
}

bool ping_store(exchange *call, store *database) {
    return store_ping(database, &call->error);
}

static json_t *limits_to_json(const settings *flags) {
    const limits *allowed = &flags->limits;
    return json_pack(
        "{sI sI sI sI sI sI sI sI sI sI}", "body_bytes", (json_int_t)flags->max_body_bytes,
        "json_depth", (json_int_t)allowed->json_depth, "cells", (json_int_t)allowed->cells,
        "trace_cells", (json_int_t)allowed->trace_cells, "pixels", (json_int_t)allowed->pixels,
        "trace_events", (json_int_t)allowed->trace_events, "work", (json_int_t)allowed->work,
        "message_bytes", (json_int_t)flags->max_message_bytes, "messages_per_second",
        (json_int_t)flags->max_messages_per_second, "costly_per_minute",
        (json_int_t)flags->max_costly_per_minute);
}

bool get_server(exchange *call) {
    const http_server *server = call->server;
    return exchange_answer(
        call, json_pack("{ss ss si ss? sb sI so}", "version", PRODUCT_VERSION, "page",
                        asset_at("pages/", "version")->bytes, "protocol", PROTOCOL_VERSION,
                        "public_url", *server->public_url ? server->public_url : NULL,
                        "api_key_required", server->flags->api_key != NULL, "retention_days",
                        (json_int_t)server->flags->retention_days, "limits",
                        limits_to_json(server->flags)));
}

static bool is_listed(const char *name, const char *list) {
    size_t length = strlen(name);
    for (const char *at = list; (at = strstr(at, name)); at += length)
        if ((at == list || at[-1] == ',') && (at[length] == ',' || !at[length])) return true;
    return false;
}

/* Leaves what a menu needs of the algorithms that are not listed. */
static void abridge(json_t *algorithms, const char *only) {
    static const char *const lists[] = {"options", "pseudocode", "pseudocode_ops",
                                        "pseudocode_cues"};
    for (size_t i = 0; i < json_array_size(algorithms); i++) {
        json_t *each = json_array_get(algorithms, i);
        if (is_listed(json_string_value(json_object_get(each, "name")), only)) continue;
        json_object_set_new(each, "summary", json_string(""));
        for (size_t k = 0; k < COUNT_OF(lists); k++)
            json_array_clear(json_object_get(each, lists[k]));
    }
}

bool get_algorithms(exchange *call) {
    const char *only = NULL;
    fields_text(&call->query, "only", &only);
    if (!fields_finish(&call->query)) return false;
    json_t *catalogue = document_algorithms();
    if (only) {
        abridge(json_object_get(catalogue, "generators"), only);
        abridge(json_object_get(catalogue, "solvers"), only);
        json_array_clear(json_object_get(catalogue, "recipe_options"));
        json_array_clear(json_object_get(catalogue, "formats"));
    }
    return exchange_answer(call, catalogue);
}

static void draw_code(const QRcode *code, buffer *out) {
    int side = code->width + 2 * QR_MARGIN;
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" "
                  "height=\"%d\" shape-rendering=\"crispEdges\"><rect width=\"%d\" height=\"%d\" "
                  "fill=\"#fff\"/><path d=\"",
                  side, side, 8 * side, 8 * side, side, side);
    for (int y = 0; y < code->width; y++) {
        const unsigned char *row = code->data + y * code->width;
        for (int x = 0; x < code->width; x++) {
            int first = x;
            while (x < code->width && row[x] & 1)
                x++;
            if (x > first)
                buffer_printf(out, "M%d %dh%dv1H%dz", first + QR_MARGIN, y + QR_MARGIN, x - first,
                              first + QR_MARGIN);
        }
    }
    buffer_add_text(out, "\"/></svg>\n");
}

bool draw_qr(subject *about, const limits *allowed) {
    (void)allowed;
    const char *text = "";
    fields_text(about->query, "text", &text);
    if (!fields_finish(about->query)) return false;
    bool fits = *text && strlen(text) <= QR_MAX_BYTES;
    QRcode *code = fits ? QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M) : NULL;
    if (!code) return fields_fail(about->query, "text must be 1 to %d bytes long", QR_MAX_BYTES);
    about->media_type = "image/svg+xml";
    draw_code(code, &about->out->text);
    QRcode_free(code);
    return true;
}
