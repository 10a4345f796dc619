/* Usage: engine search | generators FLOOR_PROGRAM | scaling | encoding */
#include "tests/bench/engine.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    const char *part = argc > 1 ? argv[1] : "";
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (strcmp(part, "search") == 0) {
        bench_search();
    } else if (strcmp(part, "generators") == 0 && argc == 3) {
        bench_generators(argv[2]);
    } else if (strcmp(part, "scaling") == 0) {
        bench_scaling();
    } else if (strcmp(part, "encoding") == 0) {
        bench_encoding();
    } else {
        fputs("usage: engine search | generators FLOOR_PROGRAM | scaling | encoding\n", stderr);
        return 2;
    }
    return 0;
}
