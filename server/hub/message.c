#include "server/hub/message.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

message *message_take(buffer *text) {
    message *made = xmalloc(1, sizeof *made + text->size);
    *made = (message){.references = 1, .size = text->size};
    memcpy(made->text, text->data, text->size);
    text->size = 0;
    return made;
}

message *message_of_json(const char *type, json_t *members) {
    json_t *object = json_pack("{ss}", "type", type);
    json_object_update_missing(object, members);
    json_decref(members);
    buffer text = {0};
    buffer_add_json(&text, object);
    message *made = message_take(&text);
    buffer_free(&text);
    return made;
}

message *message_deflate(const char *text, size_t size) {
    uLongf room = compressBound(size);
    message *made = xmalloc(1, sizeof *made + room);
    if (compress((Bytef *)made->text, &room, (const Bytef *)text, size) != Z_OK) out_of_memory();
    made = xrealloc(made, 1, sizeof *made + room);
    *made = (message){.references = 1, .size = room, .is_deflated = true};
    return made;
}

message *message_retain(message *shared) {
    shared->references++;
    return shared;
}

void message_release(message *shared) {
    for (message *twin; shared && --shared->references == 0; shared = twin) {
        twin = shared->deflated;
        free(shared);
    }
}
