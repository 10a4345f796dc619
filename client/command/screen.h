/* Draws a run on standard output, with a pane for each lane. Starts as {.lane}. One thread. */
#ifndef CLIENT_COMMAND_SCREEN_H
#define CLIENT_COMMAND_SCREEN_H

#include "client/command/terminal.h"

#include <mazecast.h>

enum { EVERY_LANE = UINT8_MAX };

typedef struct {
    uint32_t lane;       /* the one to show, or EVERY_LANE */
    terminal_size drawn; /* the terminal's size at the last frame */
} screen;

/* Replaces the last frame, scaled to fit the terminal. `notice` may be "". */
void screen_redraw(screen *view, mazecast_client *client, const char *notice);
bool screen_was_resized(const screen *view);

/* Prints one frame at full size as plain text, for a file or a pipe. */
void screen_print(const screen *view, mazecast_client *client);

#endif
