/* Lets a test drive libmazecast. Prints a line of JSON for each event, and obeys lines on standard
 * input: "own POSITION SPEED" (paused) and "follow". Ends with its input, or with the stream. */
#include <mazecast.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const names[] = {"failed", "end",      "timeout", "hello",   "snapshot",
                                    "step",   "playback", "viewers", "warning", "reconnecting"};

static void report(mazecast_client *client, mazecast_event event) {
    printf("{\"event\":\"%s\"", names[event - MAZECAST_FAILED]);
    const mazecast_state *run = mazecast_get_state(client);
    if (run)
        printf(",\"trace\":\"%s\",\"position\":%u,\"width\":%u,\"viewers\":%u,\"speed\":%g,"
               "\"paused\":%d,\"own\":%d,\"connected\":%d",
               run->trace, run->position, run->width, run->viewers, run->speed, run->paused,
               run->own_clock, run->connected);
    puts("}");
    fflush(stdout);
}

/* False at the end of the input. */
static bool obey(mazecast_client *client) {
    char line[80], *rest;
    struct pollfd input = {.fd = 0, .events = POLLIN};
    if (poll(&input, 1, 0) <= 0) return true;
    if (!fgets(line, sizeof line, stdin)) return false;
    if (strncmp(line, "follow", 6) == 0) return mazecast_follow(client);
    long position = strtol(line + strlen("own"), &rest, 10);
    return mazecast_set_playback(client, position, strtod(rest, NULL), true);
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    signal(SIGPIPE, SIG_DFL);
    setvbuf(stdin, NULL, _IONBF, 0);
    mazecast_options options = {.size = sizeof options, .ca_file = argv[2]};
    mazecast_client *client = mazecast_open(argv[1], &options);
    mazecast_event event = MAZECAST_TIMEOUT;
    while (event > MAZECAST_END && obey(client)) {
        event = mazecast_next(client, 10);
        if (event != MAZECAST_TIMEOUT) report(client, event);
    }
    mazecast_close(client);
    bool untouched = signal(SIGPIPE, SIG_DFL) == SIG_DFL;
    return untouched && event != MAZECAST_FAILED ? 0 : 1;
}
