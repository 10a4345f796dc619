#include "server/http/sender.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* The quickest level that looks ahead, and half the usual memory. */
enum { LEVEL = 4, WINDOW_BITS = 14, WITH_GZIP_HEADER = 16, MEMORY_LEVEL = 7 };

struct sender {
    answer *from;
    bool gzip, ended;
    z_stream deflater;
    buffer plain, ready;
    size_t sent; /* of `ready` */
};

sender *sender_new(answer *from, bool gzip) {
    sender *sending = xcalloc(1, sizeof *sending);
    sending->from = from;
    sending->gzip = gzip;
    if (gzip && deflateInit2(&sending->deflater, LEVEL, Z_DEFLATED, WINDOW_BITS + WITH_GZIP_HEADER,
                             MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        out_of_memory();
    return sending;
}

void sender_free(sender *sending) {
    if (!sending) return;
    if (sending->gzip) deflateEnd(&sending->deflater);
    buffer_free(&sending->plain);
    buffer_free(&sending->ready);
    free(sending);
}

static void deflate_into(buffer *out, z_stream *deflater, const buffer *plain, int flush) {
    enum { ROOM = 16 << 10 };
    deflater->next_in = (Bytef *)plain->data;
    deflater->avail_in = (uInt)plain->size;
    do {
        deflater->next_out = (Bytef *)buffer_reserve(out, ROOM);
        deflater->avail_out = ROOM;
        deflate(deflater, flush);
        out->size += ROOM - deflater->avail_out;
    } while (!deflater->avail_out);
}

/* Each piece is flushed, or text that packs very well would be read on and on for one block. */
static void prepare_piece(sender *sending) {
    sending->sent = sending->ready.size = sending->plain.size = 0;
    sending->ended = !answer_read(sending->from, sending->gzip ? &sending->plain : &sending->ready);
    if (sending->gzip)
        deflate_into(&sending->ready, &sending->deflater, &sending->plain,
                     sending->ended ? Z_FINISH : Z_SYNC_FLUSH);
}

size_t sender_read(sender *sending, char *out, size_t room) {
    if (sending->sent == sending->ready.size && !sending->ended) prepare_piece(sending);
    size_t size = LESSER(room, sending->ready.size - sending->sent);
    if (size) memcpy(out, sending->ready.data + sending->sent, size);
    sending->sent += size;
    return size;
}

void gzip_in_place(answer *whole) {
    sender *sending = sender_new(whole, true);
    buffer packed = {0};
    deflate_into(&packed, &sending->deflater, &whole->text, Z_FINISH);
    sender_free(sending);
    buffer_free(&whole->text);
    whole->text = packed;
}
