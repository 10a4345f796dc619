#include "common/base/digest.h"
#include "common/base/memory.h"
#include "common/maze/maze.h"

#include <string.h>

void maze_id(const maze *grid, char id[MAZE_ID_SIZE]) {
    digest *hash = digest_new();
    const uint32_t heading[] = {grid->width,      grid->height,     grid->moves,     grid->start,
                                grid->goal_count, grid->room_count, grid->loot_count};
    digest_add_numbers(hash, heading, COUNT_OF(heading));
    digest_add(hash, grid->walls, grid->cell_count);
    digest_add(hash, grid->terrain, grid->cell_count);
    digest_add_numbers(hash, grid->goals, grid->goal_count);
    digest_add_numbers(hash, grid->loot, grid->loot_count);
    for (uint32_t i = 0; i < grid->room_count; i++) {
        rectangle room = grid->rooms[i];
        digest_add_numbers(hash, (uint32_t[]){room.x, room.y, room.width, room.height}, 4);
    }
    /* Only where they are not as usual, so that a rectangle of squares keeps its id. */
    if (!maze_is_square(grid)) digest_add(hash, grid->shape->name, strlen(grid->shape->name) + 1);
    if (grid->is_masked) digest_add(hash, grid->absent, grid->cell_count);
    digest_finish(hash, id);
}
