/* Digs a dungeon, and draws it with the best way to collect its loot.
 * cc engine.c $(pkg-config --cflags --libs mazecast-engine) -o engine && ./engine [RECIPE] */
#include <mazecast-engine.h>
#include <stdio.h>

static char letter_at(const mazecast_engine_layout *map, const mazecast_engine_path *path, int x,
                      int y) {
    for (uint32_t i = 0; i < map->loot_count; i++)
        if (map->loot[i].x == x && map->loot[i].y == y) return '$';
    for (uint32_t i = 0; i < path->cell_count; i++)
        if (path->cells[i].x == x && path->cells[i].y == y) return i ? '.' : '@';
    return map->costs[y * map->width + x] ? ' ' : '#';
}

int main(int argc, char **argv) {
    const char *recipe = argc > 1 ? argv[1] : "generator=dungeon&width=60&height=20&loot=6&seed=7";
    mazecast_engine_error error;
    mazecast_engine_maze *maze = mazecast_engine_generate(recipe, &error);
    mazecast_engine_finder *finder = maze ? mazecast_engine_finder_new(maze, "tour", &error) : NULL;
    if (!finder) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    const mazecast_engine_layout *map = mazecast_engine_get_layout(maze);
    const mazecast_engine_path *path = mazecast_engine_find_path(finder, map->start, NULL, 0);
    for (int y = 0; y < map->height; y++, putchar('\n'))
        for (int x = 0; x < map->width; x++)
            putchar(letter_at(map, path, x, y));
    printf("%u rooms; collecting %u items costs %g\n", map->room_count, map->loot_count,
           path->cost);

    /* One field leads any number of monsters to the player. */
    const mazecast_engine_field *field = mazecast_engine_find_field(finder, &map->start, 1, NULL);
    int lair = map->goals[0].y * map->width + map->goals[0].x;
    printf("a monster at the exit is %g away, and steps to %d,%d\n", field->distance[lair],
           field->next[lair].x, field->next[lair].y);
    mazecast_engine_finder_free(finder);
    mazecast_engine_maze_free(maze);
    return 0;
}
