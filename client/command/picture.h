/* One lane of a run as a grid of shades, and those as characters. One thread. */
#ifndef CLIENT_COMMAND_PICTURE_H
#define CLIENT_COMMAND_PICTURE_H

#include "common/base/buffer.h"

#include <mazecast.h>

typedef enum {
    INK_PLAIN,       /* a character a dot */
    INK_COLOUR,      /* two coloured spaces a dot */
    INK_HALF_BLOCKS, /* two dots a character, one above the other */
} ink;

typedef struct {
    bool walls;      /* a dot for each wall and corner, as well as for each cell */
    uint32_t shrink; /* cells along the side of a dot; 1 with `walls` */
    uint32_t zoom;   /* how many times each dot is repeated each way */
} scale;

typedef struct {
    uint32_t width, height;
    uint8_t *dots; /* the owner frees them */
} picture;

/* The characters and lines that a maze takes. */
uint32_t picture_columns(const mazecast_state *run, scale size, ink pen);
uint32_t picture_rows(const mazecast_state *run, scale size, ink pen);

picture picture_paint(mazecast_client *client, uint32_t lane, scale size);

/* Appends one line of characters, with no newline, and leaves the colours as they were. */
void picture_add_row(const picture *image, uint32_t row, uint32_t zoom, ink pen, buffer *out);

#endif
