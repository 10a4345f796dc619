/* Prints what the solvers of a run do.
 * cc follow.c $(pkg-config --cflags --libs mazecast) -o follow && ./follow LINK */
#include <mazecast.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s LINK\n", argv[0]);
        return 2;
    }
    mazecast_options options = {.size = sizeof options, .flags = MAZECAST_ALL_STEPS};
    mazecast_client *client = mazecast_open(argv[1], &options);
    mazecast_event event;
    while ((event = mazecast_next(client, 1000)) > MAZECAST_END) {
        const mazecast_op *op;
        for (uint32_t i = 0; (op = mazecast_get_op(client, i)); i++)
            if (strcmp(op->name, "expand") == 0)
                printf("lane %d expands %d,%d\n", op->lane, op->at.x, op->at.y);
    }
    const mazecast_lane *lane;
    for (uint32_t i = 0; (lane = mazecast_get_lane(client, i)); i++)
        printf("%s: %s, cost %g, %u expanded\n", lane->solver, lane->status, lane->cost,
               lane->expanded);
    if (event == MAZECAST_FAILED) fprintf(stderr, "%s\n", mazecast_error(client));
    mazecast_close(client);
    return event == MAZECAST_FAILED;
}
