/* One best-first loop plays all five algorithms, and each bug is a condition in it. */
#include "tests/support/zoo.h"

#include "common/base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_STEPS = 5000 };

typedef struct {
    cell at, parent;
    double key, g;
    uint32_t age;
} item;

typedef struct {
    double g;
    cell parent;
    bool seen, closed;
} known;

typedef struct {
    const student *who;
    const maze *grid;
    known *cells;
    item *heap;
    uint32_t count, capacity, pushes;
    buffer *out;
    buffer visited;
} search_run;

static bool has(const search_run *run, planted_bug bug) {
    return run->who->bug == bug;
}

static double h_of(const search_run *run, cell at) {
    const maze *grid = run->grid;
    xy here = maze_centre(grid, at), goal = maze_centre(grid, grid->goals[0]);
    double dx = fabs(here.x - goal.x), dy = fabs(here.y - goal.y);
    double h = grid->shape->distance(maze_point(grid, at), maze_point(grid, grid->goals[0]));
    if (grid->moves == 8 && !has(run, MANHATTAN_WITH_DIAGONALS))
        h = fmax(dx, dy) + (M_SQRT2 - 1) * fmin(dx, dy);
    if (run->who->is_euclidean && !has(run, MANHATTAN_WITH_DIAGONALS))
        h = sqrt(dx * dx + dy * dy) / grid->shape->longest_step;
    if (has(run, SQUARES_H)) return dx * dx + dy * dy;
    return has(run, DOUBLES_H) ? 2 * h : h;
}

static double key_for(const search_run *run, cell at, double g) {
    search_kind kind = run->who->kind;
    if (kind == SEARCH_BFS || kind == SEARCH_DFS)
        return (kind == SEARCH_DFS) != has(run, WRONG_END_OF_LIST) ? -(double)run->pushes
                                                                   : run->pushes;
    bool with_g = kind == SEARCH_GREEDY ? has(run, GREEDY_ADDS_G) : !has(run, FORGETS_G);
    double key =
        (with_g ? g : 0) + (uses_heuristic(kind) && !has(run, FORGETS_H) ? h_of(run, at) : 0);
    return has(run, WRONG_END_OF_LIST) ? -key : key;
}

static double tie_of(const search_run *run, const item *waiting) {
    double ties[] = {[OLDEST] = waiting->age,
                     [NEWEST] = -(double)waiting->age,
                     [LOWER_H] = -waiting->g,
                     [LOWER_G] = waiting->g,
                     [BY_X_Y] =
                         maze_x(run->grid, waiting->at) * 1000.0 + maze_y(run->grid, waiting->at),
                     [BY_ROW_COLUMN] = waiting->at,
                     [AS_THE_HEAP_FALLS] = 0};
    return ties[run->who->ties];
}

/* Swaps two places of the heap if the later should come first. */
static bool rises(search_run *run, uint32_t child, uint32_t parent, bool swaps) {
    item a = run->heap[child], b = run->heap[parent];
    if (a.key == b.key ? tie_of(run, &a) >= tie_of(run, &b) : a.key > b.key) return false;
    if (swaps) run->heap[child] = b, run->heap[parent] = a;
    return true;
}

static void push(search_run *run, cell at, cell parent, double g) {
    GROW(run->heap, run->capacity, run->count + 1);
    run->heap[run->count] = (item){at, parent, key_for(run, at, g), g, run->pushes};
    run->pushes++;
    for (uint32_t i = run->count++; i && rises(run, i, (i - 1) / 2, true);)
        i = (i - 1) / 2;
}

static item pop(search_run *run) {
    item first = run->heap[0];
    run->heap[0] = run->heap[--run->count];
    for (uint32_t i = 0, child = 1; child < run->count; i = child, child = 2 * i + 1) {
        child += child + 1 < run->count && rises(run, child + 1, child, false);
        if (!rises(run, child, i, true)) break;
    }
    return first;
}

static bool is_missed(const search_run *run, cell at) {
    const maze *grid = run->grid;
    uint32_t x = maze_x(grid, at), y = maze_y(grid, at);
    return (has(run, MISSES_FIRST_ROW) && !y) ||
           (has(run, MISSES_LAST_ROW) && y == grid->height - 1) ||
           (has(run, MISSES_FIRST_COLUMN) && !x) ||
           (has(run, MISSES_LAST_COLUMN) && x == grid->width - 1) ||
           (has(run, ASSUMES_SQUARE) && x >= grid->height);
}

static unsigned exits_of(const search_run *run, cell at) {
    const maze *grid = run->grid;
    unsigned ways = maze_exits(grid, at);
    if (has(run, IGNORES_WALLS)) ways |= maze_inner_sides(grid, at);
    if (has(run, MISSES_A_DIRECTION)) ways &= ~(1U << __builtin_ctz(grid->sides));
    for (direction side = NORTH; side <= WEST && has(run, CUTS_CORNERS); side++) {
        direction next = (side + 1) & 3;
        if (ways >> side & 1 && maze_exits(grid, maze_neighbour(grid, at, side)) >> next & 1)
            ways |= 1U << (NORTH_EAST + side);
    }
    return ways;
}

static double move_cost(const search_run *run, cell from, cell to, direction way) {
    if (run->who->kind == SEARCH_BFS) return 1;
    double ground =
        has(run, IGNORES_COSTS) ? 1 : run->grid->terrain[has(run, PAYS_FOR_CELL_LEFT) ? from : to];
    double length = maze_is_diagonal(run->grid, way) && !has(run, CHEAP_DIAGONALS) ? M_SQRT2 : 1;
    return ground * length + (has(run, ADDS_H_TO_G) ? h_of(run, to) : 0);
}

static void improve(search_run *run, cell at, cell parent, double g) {
    if (has(run, NO_DECREASE_KEY)) return;
    run->cells[at].g = g;
    if (!has(run, KEEPS_OLD_PARENT)) run->cells[at].parent = parent;
    for (uint32_t i = 0; i < run->count && has(run, HEAP_NOT_SIFTED); i++)
        if (run->heap[i].at == at) run->heap[i].key = key_for(run, at, g);
    if (!has(run, HEAP_NOT_SIFTED) && !has(run, KEEPS_OLD_KEY)) push(run, at, parent, g);
}

static void relax(search_run *run, cell from, direction way) {
    cell at = maze_neighbour(run->grid, from, way);
    known *node = &run->cells[at];
    double g = run->cells[from].g + move_cost(run, from, at, way);
    if (is_missed(run, at)) return;
    if (node->closed && has(run, NEVER_MARKS)) push(run, at, node->parent, node->g);
    if (node->closed) return;
    bool is_lazy = run->who->marks_on_pop && run->who->kind <= SEARCH_DFS;
    if (!node->seen)
        *node = (known){g, from, .seen = true}, push(run, at, from, g);
    else if (has(run, OVERWRITES_PARENT))
        node->parent = from;
    else if (is_lazy)
        push(run, at, from, g);
    else if (minimises_cost(run->who->kind) && g < node->g - 1e-9 && !has(run, CLOSES_ON_PUSH))
        improve(run, at, from, g);
}

static void print_cell(const search_run *run, buffer *out, const char *before, cell at) {
    spot place = spot_written(run->grid, run->who->habit, at);
    buffer_printf(out, "%s(%d, %d)", before, place.x, place.y);
}

static void print_expansion(search_run *run, cell at) {
    const known *node = &run->cells[at];
    print_cell(run, run->out, "", at);
    if (has(run, PATH_IS_ALL_VISITED)) print_cell(run, &run->visited, " ", at);
    if (run->who->prints_details) {
        buffer_printf(run->out, " g=%g", node->g);
        if (uses_heuristic(run->who->kind)) buffer_printf(run->out, " h=%g", h_of(run, at));
        if (node->parent != NO_CELL) print_cell(run, run->out, " parent=", node->parent);
    }
    buffer_add_char(run->out, '\n');
}

static void print_way_to(const search_run *run, cell at) {
    if (run->cells[at].parent != NO_CELL) print_way_to(run, run->cells[at].parent);
    print_cell(run, run->out, " ", at);
}

/* Returns whether it came to an end. */
static bool search(search_run *run) {
    cell goal = run->grid->goals[0];
    for (unsigned steps = 0; run->count; steps++) {
        if (steps == MAX_STEPS) return false;
        item taken = pop(run);
        known *node = &run->cells[taken.at];
        if (node->closed && !has(run, NEVER_MARKS)) continue;
        if (run->who->kind == SEARCH_DFS && !node->closed)
            node->g = taken.g, node->parent = taken.parent;
        node->closed = true;
        print_expansion(run, taken.at);
        if (taken.at == goal) break;
        unsigned ways = exits_of(run, taken.at);
        for (size_t i = 0; i < COUNT_OF(run->who->order); i++)
            if (ways >> run->who->order[i] & 1) relax(run, taken.at, run->who->order[i]);
        if (has(run, STOPS_ON_SIGHT) && run->cells[goal].seen) break;
    }
    return true;
}

void student_run(void *who, const maze *grid, attempt *made) {
    search_run run = {who, grid, xcalloc(grid->cell_count, sizeof(known)), .out = &made->output};
    run.cells[grid->start] = (known){.parent = NO_CELL, .seen = true};
    push(&run, grid->start, NO_CELL, 0);
    if (!search(&run)) {
        made->mishap = json_pack("{sb ss}", "ok", false, "problem", "timed_out");
        made->was_slow = true;
    } else if (run.cells[grid->goals[0]].seen) {
        buffer_printf(run.out, "path:%s", buffer_text(&run.visited));
        if (!run.visited.size) print_way_to(&run, grid->goals[0]);
    } else if (!has(&run, SILENT_WITHOUT_PATH)) {
        buffer_add_text(run.out, "no path");
    }
    buffer_free(&run.visited);
    free(run.heap);
    free(run.cells);
}
