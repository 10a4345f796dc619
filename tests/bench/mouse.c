/* A mouse that keeps its left hand on the wall for as long as it is answered. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static bool ask(const char *command) {
    char reply[16];
    puts(command);
    fflush(stdout);
    if (!fgets(reply, sizeof reply, stdin)) exit(0);
    return *reply == 't';
}

int main(void) {
    for (;;) {
        if (!ask("wallLeft")) ask("turnLeft");
        while (ask("wallFront"))
            ask("turnRight");
        ask("moveForward");
    }
}
