/* Size alone does not make a maze hard. So many more mazes than the book needs are made, at sizes
 * from small to full. They are measured and sorted, and one is taken from each share of the list.
 */
#include "common/print/puzzles.h"

#include "common/base/memory.h"
#include "common/formats/canvas.h"
#include "common/maze/statistics.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DRAWN_A_PUZZLE = 8,
    LEAST_DRAWN = 48,
    MEASURING_WORK_A_CELL = 12,
    MAX_PUZZLE_CELLS = 200 * 200
};

void book_advance(book *made) {
    made->done++;
    if (made->watcher->advance)
        made->watcher->advance(made->watcher->context, made->done, made->total);
}

spec puzzle_spec(const book *made, const puzzle *chosen) {
    spec request = *made->request;
    request.recipe.shape = chosen->shape;
    request.recipe.height = chosen->height;
    request.recipe.width =
        chosen->shape == SHAPE_CIRCLE ? ring_length(chosen->height - 1) : chosen->width;
    snprintf(request.recipe.seed, SEED_SIZE, "%.240s-%u", made->request->recipe.seed,
             chosen->number);
    return request;
}

/* About 1,600 squares, in the proportions of the mask. */
static xy usual_masked_size(const spec *request) {
    const maze *picture = request->given;
    xy extent = picture ? picture->shape->extent(maze_lattice(picture)) : (xy){1, 1};
    double stretch = sqrt(extent.x / extent.y);
    return (xy){40 * stretch, 40 / stretch};
}

/* The width and height of the largest puzzle of a shape. */
static xy full_size(const book *made, shape_number shape) {
    const recipe *plan = &made->request->recipe;
    xy size = {plan->width, plan->height};
    if (!made->options->has_size && !plan->generator->usual_side)
        size = plan->mask[0] ? usual_masked_size(made->request) : (xy){28, 36};
    else if (!made->options->shape_count)
        return size;
    /* As many cells as squares would have, in the same proportions. */
    if (shape == SHAPE_HEX) return (xy){size.x * 0.93, size.y * 1.07};
    if (shape == SHAPE_TRIANGLE) return (xy){size.x * 1.32, size.y * 0.76};
    return shape == SHAPE_CIRCLE ? (xy){1, sqrt(size.x * size.y / 2.8)} : size;
}

/* Ends and edits name cells, and some generators are for one size. */
static bool keeps_its_size(const spec *request) {
    return request->ends.has_start || request->ends.goal_count || request->recipe.edits ||
           request->recipe.generator->usual_side;
}

static uint32_t scaled(double side, double share, double least) {
    return (uint32_t)lround(fmax(side * share, fmax(1, fmin(side, least))));
}

static puzzle candidate(const book *made, uint32_t number, uint32_t count) {
    const book_options *options = made->options;
    shape_number shape = options->shape_count ? options->shapes[number % options->shape_count]
                                              : made->request->recipe.shape;
    /* A mask needs more cells to be recognised. */
    double first = keeps_its_size(made->request) || options->count == 1 ? 1
                   : made->request->recipe.mask[0]                      ? 0.45
                                                                        : 0.25;
    double share = fmin(1, first + (1 - first) * 1.05 * number / count);
    xy size = full_size(made, shape);
    return (puzzle){shape, scaled(size.x, share, 3), scaled(size.y, share, 3), number + 1, 0};
}

static uint64_t cells_of(puzzle drawn) {
    if (drawn.shape == SHAPE_CIRCLE) return 3 * (uint64_t)drawn.height * drawn.height;
    return (uint64_t)drawn.width * drawn.height;
}

static bool check_size(book *made, uint32_t count) {
    uint64_t in_all = 0;
    for (uint32_t number = 0; number < count; number++) {
        uint64_t cells = cells_of(candidate(made, number, count));
        if (cells > MAX_PUZZLE_CELLS)
            return problem_set(made->error, PROBLEM_INVALID,
                               "a puzzle can have at most %d cells, which are then 1 mm wide; "
                               "lower width and height",
                               MAX_PUZZLE_CELLS);
        in_all += cells;
    }
    /* Each is drawn twice. */
    return canvas_may_draw(2 * in_all * made->options->count / count, 0, made->allowed,
                           "lower count, width or height", made->error);
}

/* Leaves the difficulty 0 if it is no puzzle. False on a problem that another seed or size would
 * not mend. */
static bool measure(book *made, puzzle *drawn) {
    spec request = puzzle_spec(made, drawn);
    problem trouble;
    maze *grid = spec_build_maze(&request, &made->budget, NULL, &trouble);
    if (!grid) {
        *made->error = trouble;
        return trouble.code == CODE_NO_SPACE;
    }
    challenge measured = maze_challenge(grid);
    drawn->difficulty = measured.solvable ? measured.difficulty : 0;
    made->budget -= LESSER(made->budget, (uint64_t)grid->cell_count * MEASURING_WORK_A_CELL);
    maze_release(grid);
    return true;
}

static int by_difficulty(const void *a, const void *b) {
    const puzzle *one = a, *other = b;
    if (one->difficulty != other->difficulty) return one->difficulty < other->difficulty ? -1 : 1;
    return one->number < other->number ? -1 : 1;
}

/* Sorts them, keeps one of each difficulty, and returns how many that leaves. */
static uint32_t sort_out(puzzle *drawn, uint32_t count) {
    qsort(drawn, count, sizeof *drawn, by_difficulty);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (drawn[i].difficulty > (kept ? drawn[kept - 1].difficulty : 0)) drawn[kept++] = drawn[i];
    return kept;
}

/* From each share the hardest of the shape that has been used least. The hard end goes first, since
 * it has the fewest shapes to choose from. */
static void take_evenly(book *made, const puzzle *sorted, uint32_t count) {
    uint32_t uses[MAX_BOOK_SHAPES] = {0}, wanted = made->options->count;
    for (uint32_t share = wanted; share--;) {
        const puzzle *best = &sorted[share * count / wanted];
        for (const puzzle *each = best; each < &sorted[(share + 1) * count / wanted]; each++)
            if (uses[each->shape] <= uses[best->shape]) best = each;
        uses[best->shape]++;
        made->puzzles[share] = *best;
    }
}

bool book_choose(book *made) {
    uint32_t wanted = made->options->count, count = GREATER(wanted * DRAWN_A_PUZZLE, LEAST_DRAWN);
    made->total = count + 2 * wanted;
    if (!check_size(made, count)) return false;
    puzzle *drawn = xmalloc(count, sizeof *drawn);
    bool is_well = true;
    for (uint32_t number = 0; number < count && is_well; number++) {
        drawn[number] = candidate(made, number, count);
        is_well = measure(made, &drawn[number]);
        book_advance(made);
    }
    uint32_t distinct = is_well ? sort_out(drawn, count) : 0;
    if (distinct >= wanted) take_evenly(made, drawn, distinct);
    free(drawn);
    if (distinct >= wanted)
        *made->error = (problem){0}; /* some may have been too small for their rooms */
    if (distinct >= wanted || made->error->kind) return distinct >= wanted;
    return problem_set(made->error, PROBLEM_INVALID,
                       "this recipe gave only %u solvable mazes that differ in difficulty; lower "
                       "count, or raise width and height",
                       distinct);
}
