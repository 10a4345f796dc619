/* The text formats: what they mean, how people save them, and what is refused. */
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/formats/scenario.h"
#include "tests/support/maze_files.h"
#include "tests/support/unit.h"

#include <string.h>

#define FIXTURES "tests/fixtures/formats/"
#define BLOCKS                                                                                     \
    "\"terrain\":[\"#######\",\"#111#1#\",\"###1#1#\",\"#11111#\",\"#1###1#\",\"#######\"],"       \
    "\"start\":[1,1],\"goals\":[[5,4]]"
#define MOUSE "\"walls\":[\"97b\",\"c56\"],\"start\":[0,1]"

static const limits allowed = LIMITS_DEFAULT;

static const struct {
    const char *path, *meaning;
} samples[] = {
    {FIXTURES "maze.txt", "{" BLOCKS "}"},
    {FIXTURES "maze.csv", "{" BLOCKS "}"},
    {FIXTURES "maze.lay", "{" BLOCKS ",\"loot\":[{\"at\":[2,3]}]}"},
    {FIXTURES "mouse.txt", "{" MOUSE ",\"goals\":[[2,0]]}"},
    {FIXTURES "mouse.num", "{" MOUSE ",\"goals\":[[1,0],[1,1]]}"},
    {FIXTURES "maze.map", "{\"moves\":8,\"walls\":[\"91117b\",\"8002d2\",\"80003e\",\"c44447\"],"
                          "\"terrain\":[\"11#111\",\"1##111\",\"111111\",\"#11111\"]}"},
};

static void assert_reads_as(const void *bytes, size_t size, const char *meaning) {
    maze *actual = maze_from_bytes(bytes, size), *expected = maze_from_text(meaning);
    assert_same_maze(actual, expected);
    maze_release(actual);
    maze_release(expected);
}

typedef struct {
    const char *before, *line_end, *after;
    enum { BYTES, LOWER_CASE, UTF_16_LE, UTF_16_BE } spelling;
} habit;

static const habit habits[] = {
    {"", "\n", "\n", BYTES},
    {"", "\n", "", BYTES},
    {"", "\r\n", "\r\n\x1a", BYTES},
    {"", "\r", "\r", BYTES},
    {"", "\r\r\n", "\r\r\n", BYTES},
    {"\xef\xbb\xbf", "\n", "\n", BYTES},
    {"\n\n", " \t \n", "\n\n\n", BYTES},
    {"   ", "\n   ", "\n", BYTES},
    {"Week 3: my maze\n\n", "\n", "\n", BYTES},
    {"Labyrinthe d'\xe9t\xe9\n==========\n", "\n", "\n", BYTES},
    {"#\n# A maze, 7 by 6\n#\n", "\n", "\n", BYTES},
    {"############\n# My  maze #\n############\n\n", "\n", "\n", BYTES},
    {"// level 2\n", "\n", "\n\nDrawn for the club\n", BYTES},
    {"[Level 1]\n7 6\n", "\n", "\n", BYTES},
    {"```text\n", "\n", "\n```\n", BYTES},
    {"", "\n", "\n", LOWER_CASE},
    {"\xff\xfe", "\r\n", "\r\n", UTF_16_LE},
    {"\xfe\xff", "\r\n", "", UTF_16_BE},
    {"", "\n", "\n", UTF_16_LE},
};

static void add_spelled(buffer *out, const char *text, size_t size, const habit *how) {
    for (const char *at = text; at < text + size; at++) {
        bool lower = how->spelling == LOWER_CASE && *at >= 'A' && *at <= 'Z';
        if (how->spelling == UTF_16_BE) buffer_add_char(out, 0);
        buffer_add_char(out, (char)(lower ? *at - 'A' + 'a' : *at));
        if (how->spelling == UTF_16_LE) buffer_add_char(out, 0);
    }
}

static buffer saved_with(const habit *how, const char *path) {
    buffer clean = file_contents(path), saved = {0};
    buffer_add_text(&saved, how->before);
    for (size_t i = 0; i < clean.size; i++) {
        const char *end = i + 1 == clean.size ? how->after : how->line_end;
        if (clean.data[i] == '\n')
            add_spelled(&saved, end, strlen(end), how);
        else
            add_spelled(&saved, clean.data + i, 1, how);
    }
    buffer_free(&clean);
    return saved;
}

static void every_format_reads_the_same_however_it_was_saved(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        for (size_t j = 0; j < COUNT_OF(habits); j++) {
            buffer saved = saved_with(&habits[j], samples[i].path);
            assert_reads_as(saved.data, saved.size, samples[i].meaning);
            buffer_free(&saved);
        }
    }
}

static void other_spellings_read_as_meant(void **state) {
    (void)state;
    static const char corner[] = "{\"terrain\":[\"1#1\",\"111\",\"##1\"]}";
    static const char *const cases[][2] = {
        {"0;1;0\n0;0;0\n1;1;0\n", corner},
        {"sep=;\n0,0;1,0;0,0;\n;;;\n0,0;0,0;0,0;\n1,0;1,0;0,0;\n", corner},
        {"\"0\",\"1\",\"0\"\n\"0\",\"0\",\"0\"\n\"1\",\"1\",\"0\"\n", corner},
        {",0,1,2\n0,0,1,0\n1,0,0,0\n2,1,1,0\n", corner},
        {"0.0e+00 1.0e+00 0.0e+00\n0 0 0\n1  1  0\n", corner},
        {"010\n000\n110", corner},
        {"###\n\n#A#\n\n#B#\n\n###\n", "###\n#A#\n#B#\n###\n"},
        {"3 3\nS#.\n...\n##G\nEnd\n", corner},
        {"# Easy\nS#...G\n", "{\"terrain\":[\"1#1111\"]}"},
        {"A.......#..........B\n", "{\"terrain\":[\"11111111#11111111111\"]}"},
        {"[[0,1,0],[0,0,0],[true,true,false]]", corner},
        {"My grid\n[\n[0,1,0],\n[0,0,0],\n[1,1,0]\n]", corner},
        {"My maze\n{\"terrain\":[\"1#1\",\"111\",\"##1\"],\"id\":\"x\",\"stats\":{}}", corner},
        {"S\u2588.\n\n\u2588\u2588E\n", corner},
        {"S\xdb\n.\n\xdb\xdb"
         "G\n",
         corner},
        {"0 0 0 0 1 1\n0 0 1 0 0 1\n", "{\"terrain\":[\"1111##\",\"11#11#\"]}"},
        {"+--+--+\n|S  G |\n+--+--+\n", "{\"walls\":[\"d7\"]}"},
        {"o---o   o\n\no   o---o\n", "{\"walls\":[\"d7\"],\"goals\":[[0,0],[1,0]]}"},
        {"{\"walls\":[\"00\"]}", "{\"walls\":[\"D7\"]}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_reads_as(cases[i][0], strlen(cases[i][0]), cases[i][1]);
}

static void broken_files_are_refused_by_place_and_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {" \n", "the file is empty"},
        {"Dear diary\n", "line 1, column 1: \"Dear diary\" does not begin a maze"},
        {"\xff\xd8\xff\xe0", "JPEG"},
        {"#A#\n#\x01#", "line 2, column 2: this is not text"},
        {"#####\n#A  #\nhello\n#  B#\n#####\n",
         "line 3, column 1: \"hello\" stands between two rows"},
        {"\u2588\u2588\u2588\u2588\n\u2588SS\u2588\n", "line 2, column 3: a second start"},
        {"%%%%%%\n%   Px\n% %% %\n%.   %\n%%%%%%\n", "line 2, column 6: unexpected \"x\""},
        {"######A  ##  B######", "--data-binary"},
        {"o---o---o| S   G |o---o---o", "--data-binary"},
        {"type octileheight 2width 2map....", "--data-binary"},
        {"#####\n#A\tB#\n#####\n", "line 2, column 3: a tab"},
        {"%%%%\n%P.%\n%%%\n", "line 3, column 4: this row has 3 cells"},
        {"#N/A,1,0\n0,1,0\n0,0,0\n", "line 1, column 1: unexpected \"#N/A\""},
        {"0,1,0\n0,0,0\nNaN,NaN,NaN\n", "line 3, column 1: unexpected \"NaN\""},
        {"o---o\n|   |\no---o\n\no---o\n|   |\no---o\n",
         "line 5, column 1: expected a line of cells"},
        {"0,1,0\n0,,0\n", "line 2, column 3: a value is missing"},
        {"0,1,0\n0,1\n", "line 2, column 4: this row has 2 cells"},
        {"[[0,1],[0]]", "this row has 1 cells"},
        {"[[0,1],\n[0,", "cut short"},
        {"type hex\nheight 1\nwidth 1\nmap\n.\n", "line 1, column 6: the type is \"hex\""},
        {"type octile\nheight 2\nwidth 2\nmap\n..\n", "ends after 1 rows, but the height is 2"},
        {"type octile\nheight 1\nwidth 2\nmap\n..\n..\n", "line 6, column 1: there are more rows"},
        {"type octile\nheight 1\nwidth 2\nmap\n.?\n", "line 5, column 2: unexpected \"?\""},
        {"type octile\nheight 60000\nwidth 60000\nmap\n", "60000"},
        {"o---o---o\n| S     |\no-- o---o\n", "line 3, column 4: expected a whole wall"},
        {"o---o---o\n| S  |  |\no---o---o\n", "line 2, column 6: expected S, G or a space"},
        {"o---o\n|   |\no   o\n|   |\n", "line 4, column 6: the file is cut short"},
        {"o---o---o---o\n|           |\no   o   o   o\n", "looks cut short"},
        {"0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 0\n1 1 1 1 0 0\n",
         "line 1, column 1: this cell has a wall to the east"},
        {"0 0 0 0 1 1\n0 1 1 0 0 1\n1 0 0 1 1 0\n", "no line gives cell 1 1"},
        {"{\"walls\":[\"f7\"]}", "cell 0,0 has a wall to the east, but cell 1,0 has none"},
        {"{\"walls\":[\"d7\"],\"wals\":1}", "unknown maze member \"wals\""},
        {"{\"walls\":[\"d7\",\"f\"]}", "walls[1] must be a string of 2 characters"},
        {"{\"terrain\":[\"10\"]}", "terrain[0] has \"0\" for cell 1,0"},
        {"{\"terrain\":[\"1#\"],\"loot\":[{\"at\":[1,0]}]}", "loot[0]: cell 1,0 is blocked"},
        {"{\"terrain\":[\"11\"],\"rooms\":[{\"x\":1,\"y\":0,\"width\":2,\"height\":1}]}",
         "rooms[0]: width must be"},
        {"{\"layers\":[],\"width\":1,\"height\":1,\"tilewidth\":8,\"tileheight\":8}", "orthogonal"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_file_refused(cases[i][0], strlen(cases[i][0]), cases[i][1]);
}

static void missing_ends_are_assumed_and_said_to_be(void **state) {
    (void)state;
    maze *grid = maze_from_text("#A.\n..#\n");
    assert_false(grid->start_assumed);
    assert_true(grid->goals_assumed);
    buffer document = maze_exported(grid, "{}");
    assert_non_null(strstr(buffer_text(&document), "\"assumed\":[\"goals\"]"));
    buffer_free(&document);
    maze_release(grid);
}

static void input_format_settles_a_doubt(void **state) {
    (void)state;
    static const char both[] = "0 0 0 1 1 1\n0 1 1 1 0 1\n";
    problem error;
    maze *cells = format_read(both, strlen(both), "num", &allowed, &error);
    maze *bits = format_read(both, strlen(both), "grid", &allowed, &error);
    assert_int_equal(cells->width, 1);
    assert_int_equal(bits->width, 6);
    assert_null(format_read(both, strlen(both), "svg", &allowed, &error));
    assert_non_null(strstr(error.detail, "micromouse"));
    maze_release(cells);
    maze_release(bits);
}

static void maz_counts_columns_from_the_bottom_left(void **state) {
    (void)state;
    uint8_t bytes[256] = {[0] = 0x0e, [16] = 0x0c};
    maze *grid = maze_from_bytes(bytes, sizeof bytes);
    assert_int_equal(grid->start, maze_cell(grid, 0, 15));
    assert_int_equal(maze_exits(grid, grid->start), 1 << NORTH);
    assert_int_equal(grid->goal_count, 4);
    assert_int_equal(maze_best_cost(grid), 14);
    maze_release(grid);
    assert_file_refused(bytes, 200, "has 200 bytes");
    bytes[16] = 0x04;
    assert_file_refused(bytes, sizeof bytes, "byte 0 has a wall to the east");
}

static void json_depth_is_limited_at_its_edge(void **state) {
    (void)state;
    limits shallow = {.json_depth = 2};
    problem error;
    json_t *document = text_parse_json("[[\"[\\\"[\"]]", 10, &shallow, &error);
    assert_non_null(document);
    json_decref(document);
    assert_null(text_parse_json("[[[]]]", 6, &shallow, &error));
    assert_non_null(strstr(error.detail, "line 1, column 3"));
}

static void assert_scenario(const void *bytes, size_t size, uint32_t map_width) {
    scenario queries;
    problem error;
    if (!scenario_read(bytes, size, &queries, &error)) fail_msg("%s", error.detail);
    assert_int_equal(queries.count, 2);
    assert_int_equal(queries.rows[1].bucket, 1);
    assert_int_equal(queries.rows[1].map_width, map_width);
    assert_int_equal(queries.rows[1].start.y, 2);
    assert_int_equal(queries.rows[1].goal.x, 2);
    assert_true(scenario_row_matches(&queries.rows[1], COST_DIAGONAL));
    assert_false(scenario_row_matches(&queries.rows[1], COST_STRAIGHT));
    scenario_free(&queries);
}

static void scenarios_read_in_every_form(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        buffer saved = saved_with(&habits[i], FIXTURES "maze.scen");
        assert_scenario(saved.data, saved.size, 6);
        buffer_free(&saved);
    }
    static const char old[] = "0 my maps/a.map 0 0 0 0 0\n\n1 my maps/a.map 1 2 2 3 1.41\n";
    assert_scenario(old, strlen(old), 0);

    static const char broken[] = "version 1\n0\ta.map\t6\t4\t0\tx\t3\t0\t7\n";
    scenario queries;
    problem error;
    assert_false(scenario_read(broken, strlen(broken), &queries, &error));
    assert_non_null(strstr(error.detail, "line 2, column 15: start y"));
    scenario_free(&queries);

    maze *map = maze_from_file(FIXTURES "maze.map");
    assert_null(scenario_row_maze(&(scenario_row){.start = {2, 0}}, map, &error));
    assert_null(scenario_row_maze(&(scenario_row){.map_width = 9, .map_height = 4}, map, &error));
    assert_non_null(strstr(error.detail, "9x4"));
    maze_release(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_reads_the_same_however_it_was_saved),
        cmocka_unit_test(other_spellings_read_as_meant),
        cmocka_unit_test(broken_files_are_refused_by_place_and_cause),
        cmocka_unit_test(missing_ends_are_assumed_and_said_to_be),
        cmocka_unit_test(input_format_settles_a_doubt),
        cmocka_unit_test(maz_counts_columns_from_the_bottom_left),
        cmocka_unit_test(json_depth_is_limited_at_its_edge),
        cmocka_unit_test(scenarios_read_in_every_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
