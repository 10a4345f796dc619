#include "common/formats/scenario.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    scenario queries = {0};
    problem error;
    maze *map = maze_new(6, 4, false);
    if (maze_finish(map, &error) && scenario_read(data, size, &queries, &error))
        for (size_t i = 0; i < queries.count; i++)
            maze_release(scenario_row_maze(&queries.rows[i], map, &error));
    scenario_free(&queries);
    maze_release(map);
    return 0;
}
