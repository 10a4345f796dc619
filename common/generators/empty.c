/* No maze at all. A generator finds every wall up, so this one has only to take them down. */
#include "common/generators/builder.h"

static void generate(builder *build) {
    build_clearing(build, whole_maze(build->grid));
}

const generator empty_generator = {
    .name = "empty",
    .title = "Empty field",
    .summary = "Open ground with no walls at all: the place to see the shape in which a search "
               "spreads, and a blank page to draw on.",
    .pseudocode = "remove every inner wall @clear | carve",
    .generate = generate,
};
