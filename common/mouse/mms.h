/* The protocol of the mms simulator, with no input or output: a line in, a reply out.
 * docs/mouse.md lists the commands. Borrows its maze; the owner calls mms_free. One thread at a
 * time. */
#ifndef COMMON_MOUSE_MMS_H
#define COMMON_MOUSE_MMS_H

#include "common/mouse/mouse.h"
#include "common/mouse/notebook.h"

typedef struct {
    mouse robot;
    notebook drawn;
    uint64_t cells_cleared; /* by the commands that go over every cell */
} mms;

typedef enum {
    MMS_UNKNOWN, /* not a command, or one with the wrong arguments: nothing happened */
    MMS_BLANK,
    MMS_DREW,
    MMS_ANSWERED,
    MMS_MOVED, /* or turned, or was reset */
    MMS_CRASHED,
} mms_effect;

enum { MMS_REPLY_SIZE = 16 };

mms mms_new(const maze *grid);
void mms_free(mms *self);

/* A new object: those of mouse_to_json, and wrong_walls. */
json_t *mms_to_json(const mms *self);

/* Obeys one line, given without its line feed. `reply` is left empty if none is due. */
mms_effect mms_obey(mms *self, const char *line, size_t size, char reply[MMS_REPLY_SIZE]);

#endif
