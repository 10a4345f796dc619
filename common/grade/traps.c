/* On plain squares A* finds a better way to a waiting cell only after a tie, so a search that never
 * lowers a key is right on nearly every maze. In the first trap X is seen from its right, the long
 * way, before it is seen from its left, and it lies on the only path:
 *
 *     . S . . # #
 *     . # # . # #
 *     . X . . # G
 *     # . # # # .
 *     # . . . . .
 *
 * Whether a trap springs depends on how the program breaks ties, so there are several, each way
 * round. The rest were found by changing cells at random until all of tests/support/zoo.h was
 * caught; `make bench-grade` shows whether a change keeps that so. */
#include "common/grade/traps.h"

#define LONG_WAY_FIRST ".S..## .##.## ....#G #.###. #....."

/* Other cells wait beside X, and come out before it if its key is stale. */
#define STALE_KEY "..#.#. ##.#.. G#.... #...#. .##..S"
#define STALE_KEY_IN_TURN ".S..#. .##.## ....#G ....## ..##.."
#define STALE_KEY_NEWEST ".S.... .##... ...... #####. ..#G##"

const trap traps[] = {
    {SEARCH_ASTAR, 4, false, 0, LONG_WAY_FIRST},
    {SEARCH_ASTAR, 4, false, 7, LONG_WAY_FIRST},
    {SEARCH_ASTAR, 4, true, 0, "2S.2.# .#33#. .#.2#G .3..#3 .32.2."},
    {SEARCH_ASTAR, 4, false, 0, STALE_KEY},
    {SEARCH_ASTAR, 4, false, 3, STALE_KEY},
    {SEARCH_ASTAR, 4, false, 6, STALE_KEY},
    {SEARCH_ASTAR, 4, false, 4, STALE_KEY_IN_TURN},
    {SEARCH_ASTAR, 4, false, 3, STALE_KEY_IN_TURN},
    {SEARCH_ASTAR, 4, false, 0, STALE_KEY_NEWEST},
    {SEARCH_ASTAR, 4, false, 0, "##..S. .#.#.. G#.... .##..# .....#"},

    /* A diagonal reaches a cell first, and a straight move later but for less. */
    {SEARCH_ASTAR, 8, false, 0, "S##..# ..#... ....#. ....#. ...##G"},
    {SEARCH_ASTAR, 8, false, 0, "...... ....#. ....#G S.#... ......"},
    {SEARCH_ASTAR, 8, false, 0, ".##.#G .....# ..##.# ...... .S..#."},
    {SEARCH_ASTAR, 8, false, 0, "S..#.. .#.... .....# ....G# ..###."},
    {SEARCH_DIJKSTRA, 8, true, 0, ".3#..3 .#.#3. 3..3G2 .S..#. .#..#2"},
    {SEARCH_DIJKSTRA, 8, true, 0, ".32... ...2.# S3.2.. #.3... #.2G3#"},
    {SEARCH_DIJKSTRA, 8, true, 0, "##.3.G ...2.2 #...3. 2.#..2 S.3..."},
    {SEARCH_DIJKSTRA, 8, false, 0, ".##.S. .#..## ....G. .#.... ..#..."},
    {SEARCH_DIJKSTRA, 8, false, 0,
     ".......# .###...# ........ ....#.G. #S....#. .#..###. .#.####."},
    {0},
};
