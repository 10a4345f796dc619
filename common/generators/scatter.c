/* Block cells at random, and then dig out the pockets that this shuts off: see blocks.c for both.
 * Above a density of about 0.41 the open cells of a large grid no longer hang together by
 * themselves (the percolation threshold), and the tunnels make the maze. */
#include "common/generators/builder.h"

static void generate(builder *build) {
    build_scatter(build, build->options.density);
    build_connections(build);
}

const generator scatter_generator = {
    .name = "scatter",
    .title = "Scattered blocks",
    .summary = "Open ground with cells blocked at random. Pockets that this shuts off are dug out "
               "again, so every open cell can be reached.",
    .pseudocode = "remove every inner wall @clear | carve\n"
                  "block each cell with the chance given by density @terrain block\n"
                  "dig through to each pocket that is shut off @mark",
    .generate = generate,
    .extra_work = 1,
    .takes = TAKES_DENSITY,
};
