#include "server/hub/message.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

message *message_take(buffer *text) {
    message *made = xmalloc(1, sizeof *made + text->size);
    made->references = 1;
    made->size = text->size;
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

message *message_retain(message *shared) {
    shared->references++;
    return shared;
}

void message_release(message *shared) {
    if (shared && --shared->references == 0) free(shared);
}
