/* Mazes as people save them: each kind is read rightly, and what is doubtful is said. */
#include "common/base/memory.h"
#include "tests/support/maze_files.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <string.h>

#define FILES "tests/fixtures/files/"
#define TILED "tests/fixtures/tiled/"

static const limits allowed = LIMITS_DEFAULT;

/* "width height start goal cost", as in expected.tsv. */
static void assert_reads(const char *name, maze *grid, const char *expected) {
    char actual[100];
    snprintf(actual, sizeof actual, "%u\t%u\t%u,%u\t%u,%u\t%g", grid->width, grid->height,
             maze_x(grid, grid->start), maze_y(grid, grid->start), maze_x(grid, grid->goals[0]),
             maze_y(grid, grid->goals[0]), maze_best_cost(grid));
    if (strcmp(actual, expected) != 0) fail_msg("%s\nis %s, not %s", name, actual, expected);
    maze_release(grid);
}

static void assert_fixture(const char *folder, const char *name, const char *expected) {
    char path[200];
    snprintf(path, sizeof path, "%s%s", folder, name);
    assert_reads(name, maze_from_file(path), expected);
}

static void a_file_of_each_kind_is_read_with_no_option(void **state) {
    (void)state;
    buffer table = file_contents(FILES "expected.tsv");
    buffer_text(&table);
    char *rest, *row = strtok_r(table.data, "\n", &rest);
    size_t count = 0;
    assert_non_null(row);
    for (; (row = strtok_r(NULL, "\n", &rest)); count++) {
        char *expected = strchr(row, '\t');
        *expected++ = 0;
        assert_fixture(FILES, row, expected);
    }
    assert_int_equal(count, 22);
    assert_fixture(FILES, "surplus-pixels.png", "4\t4\t0,0\t3,3\t6");
    buffer_free(&table);
}

static void tiled_objects_lie_where_tiled_draws_them(void **state) {
    (void)state;
    assert_fixture(TILED, "control.tmj", "5\t5\t1,1\t3,3\t4");
    assert_fixture(TILED, "class-from-tile.tmj", "5\t5\t1,1\t3,3\t4");
    assert_fixture(TILED, "objectalignment.tmj", "5\t5\t1,1\t3,3\t4");
    assert_fixture(TILED, "layer-offset.tmj", "5\t5\t1,1\t1,3\t2");
    assert_fixture(TILED, "rotation.tmj", "5\t5\t1,1\t4,4\t6");
    maze *grid = maze_from_file(TILED "collides-string.tmj");
    assert_int_equal(grid->open_count, 24);
    maze_release(grid);
}

static void what_cannot_be_read_is_refused_by_name(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {FILES "picture.bmp", "BMP image: save it as PNG"},
        {FILES "occupancy.pgm", "PGM image"},
        {TILED "template.tmj", "template start.tx"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer file = file_contents(cases[i][0]);
        assert_file_refused(file.data, file.size, cases[i][1]);
        buffer_free(&file);
    }
    assert_file_refused("RIFF1234WEBPVP8 ", 16, "WebP");
}

/* One maze, in which these letters stand for wall, floor, start and goal. */
static const char *const drawn[] = {"wwwwwww", "wsffwfw", "wwwfwfw",
                                    "wfffffw", "wfwwwgw", "wwwwwww"};

typedef struct {
    const char *before, *opening, *between, *closing, *after;
} wrapping;

static buffer spelled(const char *const symbols[4], wrapping how) {
    buffer text = {0};
    buffer_add_text(&text, how.before);
    for (size_t y = 0; y < COUNT_OF(drawn); y++) {
        buffer_add_text(&text, how.opening);
        for (const char *at = drawn[y]; *at; at++)
            buffer_printf(&text, "%s%s", at > drawn[y] ? how.between : "",
                          symbols[strcspn("wfsg", (char[]){*at, 0})]);
        buffer_add_text(&text, how.closing);
    }
    buffer_add_text(&text, how.after);
    return text;
}

static void any_legend_is_read_in_any_wrapping(void **state) {
    (void)state;
    static const char *const legends[][4] = {
        {"#", ".", "S", "E"}, {"#", " ", "A", "B"}, {"X", "O", "A", "B"}, {"x", " ", "s", "e"},
        {"*", "-", "P", "F"}, {"%", "_", "S", "G"}, {"1", "0", "2", "3"}, {"1", "0", "P", "E"},
        {"0", "1", "S", "G"}, {"#", "+", "M", "C"}, {"W", ".", "I", "X"}, {"█", " ", "S", "F"},
        {"#", "0", "E", "X"}, {"B", ".", "S", "G"}, {"@", ".", "S", "T"}, {"⬛", "⬜", "S", "E"},
    };
    static const wrapping wrappings[] = {
        {"", "", "", "\n", ""},
        {"", "", " ", "\n", ""},
        {"", "", ",", "\n", ""},
        {"", "\"", "\";\"", "\"\r\n", ""},
        {"", "", "\t", "\n", ""},
        {"Maze number 4\n=============\n6 7\n", "", "", "\n", "\nMade by me, for the club\n"},
        {"6\n7\n", "", " ", " \n", ""},
        {"import sys\n\n# The maze [small]\nmaze = [\n", "    ['", "', '", "'],  # a row\n",
         "]\nprint(maze[0][1])\n"},
        {"const maze = [\n", "  \"", "", "\",\n", "];\n"},
        {"maze = [\n", "  list('", "", "'),\n", "]\n"},
        {"/* it's here */\nchar maze[6][7] =\n{\n", "{'", "','", "'},\n", "};\n"},
        {"String maze =\n", "  \"", "", "\\n\" +\n", "  \"\";\n"},
        {"MAZE = \"\"\"\n", "", "", "\n", "\"\"\"\n"},
        {"[", "['", "' '", "']\n ", "]\n"},
        {"[", "[\"", "\",\"", "\"],", "]"},
    };
    for (size_t i = 0; i < COUNT_OF(legends); i++) {
        for (size_t j = 0; j < COUNT_OF(wrappings); j++) {
            buffer text = spelled(legends[i], wrappings[j]);
            assert_reads(buffer_text(&text), maze_from_bytes(text.data, text.size),
                         "7\t6\t1,1\t5,4\t7");
            buffer_free(&text);
        }
    }
}

static void other_habits_are_read_as_meant(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"array([[0, 1, 0],\n       [0, 0, 0]])\n", "3\t2\t0,0\t2,1\t3"},
        {"[[0. 1. 0.]\n [0. 0. 0.]]\n", "3\t2\t0,0\t2,1\t3"},
        {"{{0,1,0},{0,0,0}}", "3\t2\t0,0\t2,1\t3"},
        {"m = ((0, 1, 0),\n     (0, 0, 0))\nstart = (0, 2)\nend = (1, 0)\n", "3\t2\t2,0\t0,1\t3"},
        {"2 3\n0 2\n1 0\n010\n000\n", "3\t2\t2,0\t0,1\t3"},
        {"3 2\n0 1 0\n0 0 0\n3 1\n1 2\n", "3\t2\t2,0\t0,1\t3"},
        {"X,X,X,X\nX,S,,X\nX,X,E,X\nX,X,X,X\n", "4\t4\t1,1\t2,2\t2"},
        {"A,B,C,D\n0,1,0,0\n0,0,0,0\n", "4\t2\t0,0\t3,1\t4"},
        {"wall,path,wall\npath,path,path\nwall,wall,path\n", "3\t3\t1,0\t2,2\t3"},
        {"0 -1 0\n0 0 0\n-1 -1 0\n", "3\t3\t0,0\t2,2\t4"},
        {"# 2 S 3\n1 # 4 1\nE 2 3 1\n", "4\t3\t2,0\t0,2\t10"},
        {"#####\n#S  #\n### #\n#   #\n# ###\n", "5\t5\t1,1\t1,4\t7"},
        {"00 00\n0   0\n0 000\n0    \n00000\n", "5\t5\t2,0\t4,3\t7"},
        {"+-+-+\n|S| |\n+ + +\n|  G|\n+-+-+\n", "2\t2\t0,0\t1,1\t2"},
        {"+---+---+\nS       |\n+---+   +\n|       E\n+---+---+\n", "2\t2\t0,0\t1,1\t2"},
        {"+-------+\n|       |\n+---+   |\n|       |\n+-------+\n", "2\t2\t0,0\t1,1\t2"},
        {"╔═══╦═══╗\n    ║   ║\n║   ║   ║\n║        \n╚═══════╝\n", "2\t2\t0,0\t1,1\t2"},
        {"_______\n|_  | |\n| |_  |\n|_____|\n", "3\t3\t0,0\t2,2\t4"},
        {"+--+--+--+-+\n|p    |    |\n+--+  +  +-+\n|        g |\n+--+--+--+-+\n",
         "12\t5\t1,1\t9,3\t10"},
        {"+-------+\n| Title |\n+-------+\n#####\n#A B#\n#   #\n#####\n", "5\t4\t1,1\t3,1\t2"},
        {"3 3\n1 0 1\n0 0 1\n1 0 1\n0 1 2 1", "3\t3\t1,0\t1,2\t2"},
        {"{\"maze\": [[0,1,0],[0,0,0]], \"start\": [0,2], \"end\": [1,0]}", "3\t2\t2,0\t0,1\t3"},
        {"S,N,W,E,cell\n0,0,0,1,\"(1, 1)\"\n0,0,1,0,\"(1, 2)\"\n", "2\t1\t1,0\t0,0\t1"},
        {"@***X\n@@@**\n*****\nP**@*\n", "5\t4\t0,3\t4,0\t7"},
        {"3 5\n1 1\n1 3\n1 1 1 1 1\n1 0 0 0 1\n1 1 1 1 1\n", "5\t3\t1,1\t3,1\t2"},
        {"01000\n01110\n01010\n01010\n00010\n", "5\t5\t1,0\t3,4\t6"},
        {" _ _ _\n| |   |\n|_ _|_|\n", "3\t2\t0,0\t2,1\t5"},
        {".--.--.\n|     |\n:--:  :\n|     |\n:--:--:\n", "2\t2\t0,0\t1,1\t2"},
        {"13,3\n13,6\n", "2\t2\t0,0\t1,1\t2"},
        {"m = []\nm.append([0, 1, 0])\nm.append([0, 0, 0])\nprint(m[0][1])\n", "3\t2\t0,0\t2,1\t3"},
        {"M = [0 1 0;\n     0 0 0];\n", "3\t2\t0,0\t2,1\t3"},
        {"0 255 0 0\n0 255 255 0\n0 0 255 0\n", "4\t3\t1,0\t2,2\t3"},
        {".......\n.S.  E.\n.   . .\n.......\n", "7\t4\t1,1\t5,1\t6"},
        {"D-+--\n+-+-+\n----A\n", "5\t3\t0,0\t4,2\t6"},
        {"XXXXXX\nXP-X-F\nXX---F\nXXXXXX\n", "6\t4\t1,1\t5,1\t5"},
        {"4,3,,\n,M,M,\n,M,M,\n,,,\n", "4\t3\t0,0\t3,2\t5"},
        {"4,3,,\n,M,,M\n,M,M,\n,,,\n", "4\t3\t0,0\t3,2\t5"},
        {"0123456\n#######\nsxxxxxe\n#######\n", "7\t3\t0,1\t6,1\t6"},
        {"#######\nsxxxxxe\n#######\n1234567\n", "7\t3\t0,1\t6,1\t6"},
        {"xxxxxxxx\nxs x  ex\nxmo    x\nxxxxxxxx\n", "8\t4\t1,1\t6,1\t7"},
        {"#######\n#Sb.B.#\n#...#E#\n#######\n", "7\t4\t1,1\t5,2\t5"},
        {"*******\n*  3 9*\n*1 7  *\n*******\n", "7\t4\t1,1\t5,2\t5"},
        {"S,W,C1\nP,W,P\nP,P,C2\nW,W,G\n", "3\t4\t0,0\t2,3\t5"},
        {"4444444\n4210114\n4010104\n4011104\n4000134\n4444444\n", "7\t6\t1,1\t5,4\t7"},
        {"0000000\n0AAA E0\n0I    0\n0000000\n", "7\t4\t1,2\t5,1\t5"},
        {"+,-,+,-,+\n , ,|, ,|\n+, ,+, ,+\n|, , , , \n+,-,+,-,+\n", "5\t5\t0,1\t4,3\t6"},
        {"#  ######\n#       #\n#       #\n######  #\n", "9\t4\t1,0\t7,3\t9"},
        {"AXOOO\nOOOOO\nOOOOB\n", "5\t3\t0,0\t4,2\t6"},
        {"XXXXXXXX\nXXXAOOBX\nXXXXXXXX\n", "8\t3\t3,1\t6,1\t3"},
        {"XAX\nOOX\nXOX\nOOX\nXOO\nXXB\n", "3\t6\t1,0\t2,5\t6"},
        {"1111111\n1000001\n0011111\n", "7\t3\t1,1\t5,1\t4"},
        /* Walls to the right, and walls below. */
        {"2 3\n1 0 1\n0 1 1\n\n0 0 0\n1 1 1\n", "3\t2\t0,0\t2,1\t5"},
        /* North, east, south and west of each cell; then a grid that only looks so. */
        {"1011\n1010\n1100\n1001\n1010\n0110\n0011\n1010\n1110\n", "3\t3\t0,0\t2,2\t8"},
        {"0000\n0001\n0000\n0000\n0100\n0000\n0001\n0000\n0000\n0000\n", "4\t10\t0,0\t3,9\t12"},
        {"d3\nd6\n\nEntry: (0, 1)\nExit: (0, 0)\n", "2\t2\t0,1\t0,0\t3"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_reads(cases[i][0], maze_from_text(cases[i][0]), cases[i][1]);
}

static void a_file_that_is_cut_short_says_so(void **state) {
    (void)state;
    static const char *const cases[] = {
        "#####\n#S..#\n#.#.#\n#.",
        "11111\n10001\n101",
        "1,1,1\n1,0,1\n1,0",
        "4 3\n####\n#SE#\n",
        "maze = [\n[1,0],\n[0,0],\n",
        "[[1,0],[0,0],[0,",
        "┌─┬───┬───┐\n│ ╵ ╷ └─┐ │\n│ ╷ │ ╷ │ │\n",
        "D3D53\nBA952\nAAABA\n",
        "cell,E,W,N,S\n\"(1, 1)\",1,0,0,1\n\"(2, 1)\",0,0,1,0\n\"(1, 2)\",0,1,0,1\n",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_file_refused(cases[i], strlen(cases[i]), "cut short");
}

/* The report, as text. The caller frees it. */
static buffer report_of(const char *text, read_options options, const char *expected) {
    problem error;
    read_outcome outcome;
    maze *grid = format_read_with(text, strlen(text), &options, &allowed, &outcome, &error);
    if (!grid) fail_msg("%s", error.detail);
    if (expected) assert_reads(text, maze_retain(grid), expected);
    maze_release(grid);
    buffer report = {0};
    buffer_add_json(&report, outcome.report);
    return report;
}

static void assert_reported(const char *text, read_options options, const char *part) {
    buffer report = report_of(text, options, NULL);
    if (!strstr(buffer_text(&report), part)) fail_msg("%s lacks %s", report.data, part);
    buffer_free(&report);
}

static void doubts_are_noted_with_the_option_that_settles_them(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"1,1,0\n0,1,0\n0,1,1\n", "for the usual reading, give wall_chars=1"},
        {"1111\n1011\n1101\n1111\n",
         "one can with walls and floor swapped: for that, give wall_chars=0"},
        {"S#E\n. .\n###\n", "\"notes\":[]"},
        {"S##\n..#\n..E\n", "\"notes\":[]"},
        {"S##\n#.#\n##E\n", "give wall_chars=."},
        {"S00\n110\n11E\n", "\"notes\":[{\"text\":\"Walls and floor could as well be swapped"},
        {"3 3\n0 2\n1 0\n000\n000\n000\n", "start=0,2 and goal=1,0"},
        {"#####\n#Skk#\n#..E#\n#####\n", "for want of a meaning: k"},
        {"#####\n#A B#\n#####\n\n#####\n#B A#\n#####\n", "not the one at line 5"},
        {"1011\n1001\n1111\n", "could as well be swapped"},
        {"#S#\n###\n#E#\n", "give floor_chars=# (--floor-chars)"},
        {"0101 0100\n1100 0000\n1101 0000\n", "groups of flags"},
        {"0110\n1001\n0110\n1000\n", "the walls are a guess"},
        {"E...#\n.##..\n...#S\n", "give start_chars=E and goal_chars=S"},
        {"1111\n1301\n1101\n1021\n1111\n", "give start_chars=3 and goal_chars=2"},
        {"#######\n#P. G.#\n#G..  #\n#######\n", "give goal_chars=."},
        {"5 3\n2 3\nxxxxx\nx   x\nxxx x\n", "give start and goal=3,2"},
        {"#####B#\n##### #\n###   #\n# # # #\n   A###\n", "\"notes\":[]"},
        {"#######\n#A#  B#\n# # # #\n#   # #\n", "may be cut short"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_reported(cases[i][0], (read_options){0}, cases[i][1]);
    point goal = {2, 0};
    assert_reported("111\n000\n000\n", (read_options){.ends = {true, {0, 0}, &goal, 1, 0}},
                    "wall_chars=0");
}

static void the_legend_options_win(void **state) {
    (void)state;
    read_options options = {
        .legend.of = {
            [MARK_WALL] = ".k", [MARK_START] = "E", [MARK_GOAL] = "?", [MARK_LOOT] = "S"}};
    buffer report = report_of("E#S#\n..k#\n?###\n", options, "4\t3\t0,0\t0,2\t8");
    assert_non_null(strstr(buffer_text(&report), "\"floor_chars\":\"#\""));
    assert_non_null(strstr(report.data, "\"guessed\":[]"));
    buffer_free(&report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_of_each_kind_is_read_with_no_option),
        cmocka_unit_test(tiled_objects_lie_where_tiled_draws_them),
        cmocka_unit_test(what_cannot_be_read_is_refused_by_name),
        cmocka_unit_test(any_legend_is_read_in_any_wrapping),
        cmocka_unit_test(other_habits_are_read_as_meant),
        cmocka_unit_test(a_file_that_is_cut_short_says_so),
        cmocka_unit_test(doubts_are_noted_with_the_option_that_settles_them),
        cmocka_unit_test(the_legend_options_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
