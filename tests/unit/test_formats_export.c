/* Round trips, images, and exports as other programs draw them. */
#include "common/base/memory.h"
#include "tests/support/maze_files.h"
#include "tests/support/unit.h"

#include <png.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define SAMPLE "tests/fixtures/formats/maze.json"

enum { THIN_WALLS = 1, BLOCKS = 2, EXTRAS = 4 /* costs, 8 moves, a room and loot */, TRIALS = 150 };

static uint32_t draw(uint32_t *seed, uint32_t bound) {
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 16) % bound;
}

static maze *random_maze(uint32_t seed, unsigned kinds) {
    uint32_t width = 2 + draw(&seed, 9), height = 1 + draw(&seed, 9);
    maze *grid = maze_new(width, height, false);
    grid->start = draw(&seed, grid->cell_count);
    maze_add_goal(grid, (grid->start + 1 + draw(&seed, grid->cell_count - 1)) % grid->cell_count);
    for (cell at = 0; at < grid->cell_count; at++) {
        if (kinds & EXTRAS) grid->terrain[at] = 1 + draw(&seed, MAX_TERRAIN);
        if (at == grid->start || at == grid->goals[0]) continue;
        if (kinds & BLOCKS && !draw(&seed, 4))
            grid->terrain[at] = BLOCKED;
        else if (kinds & EXTRAS && !draw(&seed, 9))
            maze_add_loot(grid, at);
    }
    for (cell at = 0; kinds & THIN_WALLS && at < grid->cell_count; at++) {
        direction side = draw(&seed, 4);
        if (maze_inner_sides(grid, at) & 1U << side && grid->terrain[at] &&
            grid->terrain[maze_neighbour(grid, at, side)])
            maze_set_wall(grid, at, side, draw(&seed, 3));
    }
    if (kinds & EXTRAS) {
        grid->moves = 4 + 4 * draw(&seed, 2);
        maze_add_room(grid, (rectangle){1, 0, width - 1, 1 + draw(&seed, height)});
    }
    problem error;
    assert_true(maze_finish(grid, &error));
    return grid;
}

static maze *round_trip(const maze *grid, const char *options) {
    buffer file = maze_exported(grid, options);
    maze *back = maze_from_bytes(file.data, file.size);
    buffer_free(&file);
    return back;
}

static void round_trips_keep_all_that_the_format_holds(void **state) {
    (void)state;
    static const struct {
        const char *options;
        unsigned kinds;
    } cases[] = {
        {"{\"stats\":true}", THIN_WALLS | BLOCKS | EXTRAS},
        {"{\"format\":\"tiled\"}", THIN_WALLS | BLOCKS | EXTRAS},
        {"{\"format\":\"tiled\"}", BLOCKS | EXTRAS},
        {"{\"format\":\"micromouse\"}", THIN_WALLS},
        {"{\"format\":\"txt\"}", BLOCKS},
        {"{\"format\":\"png\",\"scale\":3}", BLOCKS},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (uint32_t seed = 0; seed < TRIALS; seed++) {
            maze *grid = random_maze(seed * 7919, cases[i].kinds);
            maze *back = round_trip(grid, cases[i].options);
            assert_same_maze(back, grid);
            maze_release(back);
            maze_release(grid);
        }
    }
}

static void conversions_keep_every_route(void **state) {
    (void)state;
    static const char *const formats[] = {"{\"format\":\"micromouse\"}", "{\"format\":\"txt\"}",
                                          "{\"format\":\"png\",\"scale\":2}"};
    for (uint32_t seed = 0; seed < TRIALS; seed++) {
        maze *grid = random_maze(seed * 7919, THIN_WALLS | BLOCKS);
        double best = maze_best_cost(grid);
        for (size_t i = 0; i < COUNT_OF(formats); i++) {
            maze *back = round_trip(grid, formats[i]);
            bool doubles = i > 0 && grid->has_thin_walls && best > 0;
            assert_true(maze_best_cost(back) == (doubles ? 2 * best : best));
            maze_release(back);
        }
        maze_release(grid);
    }
}

static void assert_exported(const char *path, const char *options, const char *part) {
    maze *grid = maze_from_file(path);
    buffer file = maze_exported(grid, options);
    if (!strstr(buffer_text(&file), part)) fail_msg("%s lacks %s", file.data, part);
    buffer_free(&file);
    maze_release(grid);
}

static void text_exports_are_as_documented(void **state) {
    (void)state;
    assert_exported(SAMPLE, "{\"format\":\"txt\"}",
                    "#######\n#A    #\n##### #\n#B    #\n#######\n");
    assert_exported(SAMPLE, "{\"format\":\"map\"}",
                    "type octile\nheight 5\nwidth 7\nmap\n@@@@@@@\n@.....@\n@@@@@.@\n");
    assert_exported("tests/fixtures/formats/maze.map", "{\"format\":\"map\"}",
                    "map\n..@..W\n.@@.WW\n.....W\n@.....\n");
    assert_exported(SAMPLE, "{}", "\"loot\":[{\"at\":[2,0],\"distance\":2}]");
    assert_exported(SAMPLE, "{\"stats\":true}", "\"solution_cost\":13");
    assert_exported(SAMPLE, "{\"format\":\"svg\",\"paper\":\"letter\"}", "width=\"279.4mm\"");
    assert_exported(SAMPLE, "{\"format\":\"svg\",\"wall_thickness\":5}", "stroke-width=\"0.2\"");
}

/* Walls of one thickness and passages of another, in grey on a transparent margin. */
static buffer picture_of(unsigned wall, unsigned passage, unsigned margin) {
    static const char *const rows[] = {"# #####", "#   # #", "### # #", "#     #", "##### #"};
    unsigned pitch = wall + passage;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = 3 * pitch + wall + 2 * margin,
                       .height = 2 * pitch + wall + 2 * margin,
                       .format = PNG_FORMAT_GA};
    uint8_t(*pixels)[2] = xcalloc((size_t)image.width * image.height, 2);
    for (unsigned y = 0; y < image.height - 2 * margin; y++) {
        for (unsigned x = 0; x < image.width - 2 * margin; x++) {
            const char *row = rows[y / pitch * 2 + (y % pitch >= wall)];
            if (row[x / pitch * 2 + (x % pitch >= wall)] == '#')
                memcpy(pixels[(y + margin) * image.width + x + margin], "\x90\xff", 2);
        }
    }
    buffer file = {0};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    assert_true(
        png_image_write_to_memory(&image, buffer_reserve(&file, size), &size, 0, pixels, 0, NULL));
    file.size = size;
    free(pixels);
    return file;
}

static void cells_may_be_several_pixels_wide(void **state) {
    (void)state;
    static const unsigned sizes[][3] = {{1, 1, 0}, {5, 5, 0}, {2, 14, 0}, {1, 2, 0}, {3, 10, 7}};
    maze *expected = maze_from_text("#A#####\n#   # #\n### # #\n#     #\n#####B#\n");
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        buffer file = picture_of(sizes[i][0], sizes[i][1], sizes[i][2]);
        maze *grid = maze_from_bytes(file.data, file.size);
        assert_same_maze(grid, expected);
        assert_false(grid->start_assumed || grid->goals_assumed);
        maze_release(grid);
        buffer_free(&file);
    }
    maze_release(expected);
}

static void bad_images_are_refused(void **state) {
    (void)state;
    buffer file = picture_of(1, 1, 0);
    limits small = LIMITS_DEFAULT;
    problem error;
    small.pixels = 35;
    maze *grid = format_read(file.data, file.size, NULL, &small, &error);
    assert_non_null(grid);
    small.pixels = 34;
    assert_null(format_read(file.data, file.size, NULL, &small, &error));
    assert_false(format_write(grid, &(export_options){.format = "png"}, &small, &file, &error));
    assert_file_refused(file.data, file.size - 30, "cut short");
    file.data[17] = file.data[21] = 1;
    assert_file_refused(file.data, 24, "the image is 65543x65541");
    maze_release(grid);
    buffer_free(&file);
}

typedef struct {
    png_image image;
    uint8_t *grey;
} rendering;

static void save(const char *path, buffer contents) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(contents.data, 1, contents.size, file), contents.size);
    fclose(file);
    buffer_free(&contents);
}

/* Runs a command that draws the export `in` as out.png, in a folder that also has the tileset. */
static rendering render(const char *options, const char *in, char *const command[]) {
    maze *grid = maze_from_file(SAMPLE);
    char folder[] = "/tmp/mazecast-render-XXXXXX", *home = getcwd(NULL, 0);
    assert_int_equal(chdir(mkdtemp(folder)), 0);
    save(in, maze_exported(grid, options));
    buffer tiles = {0};
    format_draw_tileset((tile_style){.size = USUAL_TILE_SIZE}, &tiles);
    save("mazecast-tiles.png", tiles);
    setenv("QT_QPA_PLATFORM", "offscreen", 1);
    pid_t child;
    int status = -1;
    if (posix_spawnp(&child, command[0], NULL, NULL, command, environ) == 0)
        waitpid(child, &status, 0);
    rendering drawn = {.image.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_file(&drawn.image, "out.png")) {
        drawn.image.format = PNG_FORMAT_GRAY;
        drawn.grey = xcalloc(drawn.image.width, drawn.image.height);
        png_image_finish_read(&drawn.image, NULL, drawn.grey, 0, NULL);
    }
    unlink(in);
    unlink("mazecast-tiles.png");
    unlink("out.png");
    assert_int_equal(chdir(home), 0);
    rmdir(folder);
    free(home);
    maze_release(grid);
    if (status || !drawn.grey) fail_msg("%s failed, or is not installed", command[0]);
    return drawn;
}

static unsigned grey_at(const rendering *drawn, unsigned x, unsigned y) {
    return drawn->grey ? drawn->grey[y * drawn->image.width + x] : 0;
}

static void tiled_draws_the_export(void **state) {
    (void)state;
    rendering drawn = render("{\"format\":\"tiled\"}", "maze.tmj",
                             (char *[]){"tmxrasterizer", "maze.tmj", "out.png", NULL});
    assert_int_equal(drawn.image.width, 7 * 16);
    assert_int_equal(drawn.image.height, 5 * 16);
    static const char *const rows[] = {"#######", "#     #", "##### #", "#  9  #", "#######"};
    for (unsigned y = 0; y < 5; y++) {
        for (unsigned x = 0; x < 7; x++) {
            unsigned grey = grey_at(&drawn, x * 16 + 8, y * 16 + 11);
            assert_int_equal(grey < 80 ? '#' : grey < 160 ? '9' : ' ', rows[y][x]);
        }
    }
    assert_true(grey_at(&drawn, 5 * 16 + 8, 16 + 8) <
                grey_at(&drawn, 5 * 16 + 8, 32 + 8)); /* loot */
    free(drawn.grey);
}

/* At a pixel a millimetre, the 25 mm cells start at 111,80. */
static void the_sheet_is_open_at_both_ends_and_keeps_its_secret(void **state) {
    (void)state;
    char *command[] = {"rsvg-convert", "-w", "297", "-h", "210", "-o", "out.png", "maze.svg", NULL};
    rendering puzzle = render("{\"format\":\"svg\",\"wall_thickness\":2}", "maze.svg", command);
    rendering drawn = render("{\"format\":\"svg\",\"solution\":true}", "maze.svg", command);
    assert_int_equal(grey_at(&puzzle, 123, 80), 255);
    assert_int_equal(grey_at(&puzzle, 123, 130), 255);
    assert_int_equal(grey_at(&puzzle, 148, 80), 0);
    assert_int_equal(grey_at(&puzzle, 123, 105), 0);
    assert_int_equal(grey_at(&puzzle, 173, 105), 255);
    assert_in_range(grey_at(&drawn, 173, 105), 50, 170);
    free(puzzle.grey);
    free(drawn.grey);

    maze *grid = maze_from_file(SAMPLE);
    buffer plain = maze_exported(grid, "{\"format\":\"svg\"}");
    buffer solved = maze_exported(grid, "{\"format\":\"svg\",\"solution\":true}");
    static const char path[] = "M0.5 0.5L2.5 0.5L2.5 1.5L0.5 1.5";
    assert_non_null(strstr(buffer_text(&solved), path));
    assert_null(strstr(buffer_text(&plain), path));
    assert_null(strstr(plain.data, "solution"));
    buffer_free(&plain);
    buffer_free(&solved);
    maze_release(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(round_trips_keep_all_that_the_format_holds),
        cmocka_unit_test(conversions_keep_every_route),
        cmocka_unit_test(text_exports_are_as_documented),
        cmocka_unit_test(cells_may_be_several_pixels_wide),
        cmocka_unit_test(bad_images_are_refused),
        cmocka_unit_test(tiled_draws_the_export),
        cmocka_unit_test(the_sheet_is_open_at_both_ends_and_keeps_its_secret),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
