#include "server/hall/crowd.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

static void add_huddle(crowd *people, cell at, uint32_t count) {
    GROW(people->huddles, people->capacity, people->count + 1);
    people->huddles[people->count++] = (huddle){at, count};
}

void crowd_add(crowd *people, cell at) {
    add_huddle(people, at, 1);
    people->walking++;
}

/* A line is "walking cell:count cell:count…". */
void crowd_add_written(crowd *people, const maze *grid, const char *lines) {
    for (char *rest; *lines; lines = rest + strcspn(rest, "\n"), lines += *lines == '\n') {
        people->walking += (uint32_t)strtoul(lines, &rest, 10);
        while (*rest == ' ') {
            unsigned long at = strtoul(rest + 1, &rest, 10);
            if (*rest != ':') break;
            uint32_t count = (uint32_t)strtoul(rest + 1, &rest, 10);
            if (at < grid->cell_count) add_huddle(people, (cell)at, count);
        }
    }
}

static int by_cell(const void *a, const void *b) {
    const huddle *first = a, *second = b;
    return (first->at > second->at) - (first->at < second->at);
}

static int busiest_first(const void *a, const void *b) {
    const huddle *first = a, *second = b;
    return first->count == second->count ? by_cell(a, b) : first->count > second->count ? -1 : 1;
}

static void gather(crowd *people) {
    if (!people->count) return;
    huddle *all = people->huddles, *last = all;
    qsort(all, people->count, sizeof *all, by_cell);
    for (size_t i = 1; i < people->count; i++) {
        if (all[i].at == last->at)
            last->count += all[i].count;
        else
            *++last = all[i];
    }
    people->count = (size_t)(last - all) + 1;
    if (people->count <= MAX_CROWD_CELLS) return;
    qsort(all, people->count, sizeof *all, busiest_first);
    people->count = MAX_CROWD_CELLS;
}

void crowd_write(crowd *people, buffer *out) {
    gather(people);
    buffer_printf(out, "%u", people->walking);
    for (size_t i = 0; i < people->count; i++)
        buffer_printf(out, " %u:%u", people->huddles[i].at, people->huddles[i].count);
}

void crowd_write_json(crowd *people, const maze *grid, buffer *out) {
    gather(people);
    buffer_add_char(out, '[');
    for (size_t i = 0; i < people->count; i++) {
        huddle group = people->huddles[i];
        buffer_printf(out, "%s[%u,%u,%u]", i ? "," : "", maze_x(grid, group.at),
                      maze_y(grid, group.at), group.count);
    }
    buffer_add_char(out, ']');
}

void crowd_free(crowd *people) {
    free(people->huddles);
    *people = (crowd){0};
}
