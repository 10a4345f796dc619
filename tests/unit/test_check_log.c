/* Logs as people print and save them all read alike, and what cannot be read names its line. */
#include "common/base/memory.h"
#include "common/logs/log.h"
#include "tests/support/unit.h"

#include <math.h>
#include <string.h>

static search_log *read_as(const char *text, bool strict, problem *error) {
    const limits allowed = LIMITS_DEFAULT;
    json_t *request = json_pack("{ss ss sb}", "algorithm", "astar", "log", text, "strict", strict);
    fields from = fields_of(request, "field", error);
    search_log *log = search_log_read(&from, &allowed);
    json_decref(request);
    return log;
}

static search_log *read_text(const char *text, problem *error) {
    return read_as(text, false, error);
}

static search_log *must_read(const char *text) {
    problem error = {0};
    search_log *log = read_text(text, &error);
    if (!log) fail_msg("%s\n%s", error.detail, text);
    return log;
}

static bool is_at(spot at, int x, int y) {
    return at.x == x && at.y == y;
}

static bool has_both_cells(const search_log *log) {
    return log->count == 2 && is_at(log->entries[0].at, 1, 2) && is_at(log->entries[1].at, 13, 4);
}

static void cells_are_read_in_every_notation(void **unused) {
    (void)unused;
    static const char *const texts[] = {
        "1,2\n13,4",
        "\ufeff1,2 \r\n\r\n13,4\r\n",
        "1 2\n13\t4\n",
        "1;2;\n\"13\";\"4\"\n",
        "(1, 2)\n[13, 4]\n",
        "1.0,2.0\n13.0,4.0\n",
        "1,2 13,4\n",
        "['1,2', '13,4']\n",
        "{\"expanded\": [\"1,2\", \"13,4\"]}",
        "[(1, 2), (13, 4)]\n",
        "[(1, 2),\n (13, 4)]\n",
        "[\n  [1, 2],\n  [13, 4]\n]\n",
        "# 9,9\n// 9,9\n1,2 # 8,8\n13,4\n",
        "Shortest path search, 2024-05-01 10:30\n1,2\n13,4\nTook 0.3 s\nPath length: 12\n",
        "Start: (1, 2)\nGoal: (13, 4)\npop (1, 2)\npush (2, 2)\npop (13, 4)\nFound at (13, 4)\n",
        "Step 0: expanding (1,2)\nStep 1: expanding (13,4)\n",
        "Expansion #1: (1, 2)\nExpansion #2: (13, 4)\n",
        "#1 1,2\n#2 13,4\n#5,5\n",
        "(1, 2) 0 8\n(13, 4) 1.5 7 8.5\n",
        "pop (8, 0, (1, 2))\npop (9, 1, (13, 4))\n",
        "Enter the file's name: (1, 2)\n(13, 4)\n",
        "Solving...\n{\n  \"visited\": [\n    [1, 2],\n    [13, 4]\n  ]\n}\nDone\n",
        "0: 1,2\n1: 13,4\n",
        "0. (1,2)\n1. (13,4)\n",
        "dequeue r=1 c=2 (queue size 0)\ndequeue r=13 c=4 (queue size 1)\n",
        "i: 1, j: 2\ni: 13, j: 4\n",
        "i=0 at [1][2]\ni=1 at [13][4]\n",
        "x=1 y=2\ny=4 x=13\n",
        "curr_x = 1, curr_y = 2\ncurr_x = 13, curr_y = 4\n",
        "row 1, col 2\ncol 4, row 13\n",
        "row,col\n1,2\n13,4\n",
        "(x, y) = (1, 2)\n(x, y) = (13, 4)\n",
        "(row, col) = (1, 2)\n(row, col) = (13, 4)\n",
        "(y, x) = (2, 1)\n(y, x) = (4, 13)\n",
        "java.awt.Point[x=1,y=2]\njava.awt.Point[x=13,y=4]\n",
        "(np.int64(1), np.int64(2))\n(np.int64(13), np.int64(4))\n",
        "{ x: 1, y: 2 }\n{ x: 13, y: 4 }\n",
        "x,y\n1,2\n13,4\n",
        "step;Y;X\n0;2;1\n;;\n1;4;13\n",
        ",x,y\n0,1,2\n1,13,4\n",
        "expanded: [(1, 2), (13, 4)]\n",
        "{\"expanded\": [[1, 2], {\"x\": 13, \"y\": 4}]}",
        ("{\"type\":\"expand\",\"x\":1,\"y\":2}\n{\"x\":2,\"y\":2,\"type\":\"generate\"}\n"
         "{\"type\":\"close\",\"x\":1,\"y\":2}\n{\"type\":\"expand\",\"x\":13,\"y\":4}\n"),
        ("{\"events\":[{\"type\":\"close\",\"x\":1,\"y\":2},{\"type\":\"generate\",\"id\":\"b\","
         "\"x\":13,\"y\":4},{\"type\":\"close\",\"id\":\"b\"}]}"),
        "events: [{type: expand, x: 1, y: 2}, {type: expand, x: 13, 'y': 4}]",
        ("---\r\nevents: # A*\r\n- {type: close, x: 9, y: 9}\r\n- {type: expand, x: 1, y: 2}\r\n"
         "- {type: generate, id: b, x: 13, y: 4}\r\n- {type: expand, id: b}\r\nversion: 1.4.0\r\n"),
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        search_log *log = must_read(texts[i]);
        if (!has_both_cells(log) || log->has_path) fail_msg("misread: %s", texts[i]);
        search_log_free(log);
    }
}

static void debugging_between_the_expansions_is_skipped(void **unused) {
    (void)unused;
    static const char *const texts[] = {
        "1,2\n3\n0.5 1.25\n7 8 9\n13,4\n",
        "(1, 2)\n[(2, 2)]\n(13, 4)\n[(1, 2), (3, 4)]\n",
        "(1, 2)\ndeque([(2, 2), (1, 3)])\n(5, (2, 2))\n(13, 4)\n",
        "at (1, 2) neighbours [(2, 2), (1, 3)]\nat (13, 4) goal (9, 9)\n",
        "1,2\nvisiting (13, 4) next\n13,4\nvisiting (5, 5) next\n",
        "1,2\n{(1, 2): None}\n{\"g\": 3}\n13,4\n",
        "blocked at 0,2\nblocked at 1,1\ntry 1,2\nwall at 2,2\ntry 13,4\n",
        "take 1,2\nlook 3,4\nlook 5,6\ntake 13,4\n",
        ("Solving from (1, 2) to (13, 4)\nwidth 20 height 5\nat (1, 2)\nchecking (2, 2)\nat (13, "
         "4)\n"),
        "[DEBUG] pop (1, 2)\n[DEBUG] push (2, 2)\n[DEBUG] pop (13, 4)\n",
        "INFO:root:queue size 1, expanding (1, 2)\nINFO:root:queue size 3, expanding (13, 4)\n",
        ("(1, 2)\nvisited: {(1, 2)}\nvisiting neighbour (2, 2)\n(13, 4)\nvisited: {(1, 2), (13, "
         "4)}\n"),
        "(1, 2)\nfound a better path to (2, 2)\nupdating path\n(13, 4)\n",
        "pop (1, 2)\npath so far: [(1, 2), (2, 2)]\npop (13, 4)\n",
        "pop (1, 2) path=[]\npop (13, 4) path=[(1, 2), (2, 2)]\n",
        "\033[32m(1, 2)\033[0m\nstuck :(\n\033[32m(13, 4)\033[0m\n",
        "20 5\n(1, 2)\n(13, 4)\n",
        "pop (1, 2) via (1, 2)\npop (13, 4) via (1, 2)\n",
        "pop (1, 2) -> [(2, 2)]\npop (13, 4), open list: [(2, 2), (3, 3)]\n",
        "pop (1, 2) (g, h) = (0, 8)\npop (13, 4) (g, h) = (1, 7)\n",
        "Finding the shortest path from (1, 2) to (13, 4)\n(1, 2)\n(13, 4)\n",
        "Solving the path from (1, 2) to (13, 4):\n(1, 2)\n(13, 4)\n",
        "Path finding with A*\n(1, 2)\n(13, 4)\nPath to (2, 2) is not better\n",
        "0 1 0 0\n0 0 0 1\n(1, 2)\nx = 3\n(13, 4)\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        search_log *log = must_read(texts[i]);
        if (!has_both_cells(log) || log->has_path) fail_msg("misread: %s", texts[i]);
        search_log_free(log);
    }
}

static void g_h_and_parents_are_read(void **unused) {
    (void)unused;
    static const char *const texts[] = {
        "1,2\n13,4 g=1.5 h=7 parent=1,2\n",
        "(1, 2) from None\n(13, 4) from (1, 2), f: 8.5, g: 1.5, h: 7\n",
        "{\"at\":[1,2],\"parent\":null}\n{\"parent\":[1,2],\"g\":1.5,\"h\":7,\"at\":[13,4]}\n",
        "{'parent': None, 'cell': (1, 2)}\n{'cell': (13, 4), 'g': 15e-1, 'h': 7, 'parent': (1, 2)}",
        "Node(x=1, y=2)\nNode(x=13, y=4, g=1.5, h=7, parent=Node(x=1, y=2, g=0, h=9))\n",
        "x,y,g,h,parent_x,parent_y\n1,2,0,8,,\n13,4,1.5,7,1,2\n",
        "x,y,parent,g,h\n1,2,,0,8\n13,4,\"(1, 2)\",1.5,7\n",
        "x;y;g;h;px;py\n1;2;0;8;;\n13;4;1,5;7;1;2\n",
        ("{\"version\":\"1.4.0\",\"events\":[{\"type\":\"expanding\",\"id\":5,\"pId\":0,\"x\":1,"
         "\"y\":2},{\"type\":\"expanding\",\"id\":6,\"pId\":5,\"x\":13,\"y\":4,\"g\":1.5,"
         "\"f\":8.5}]}"),
        ("version: 1.4.0\nviews:\n  main: &drawn\n    - $: rect\n      x: ${{ $.x }}\n"
         "  events: *drawn\nevents:\n  - type: expanding\n    id: 5\n    pId:\n    x: 1\n    y: 2\n"
         "  - {type: expanding, id: 6, pId: 5, note: {x: 0}, x: 13, y: 4, g: 15e-1, f: 8.5}\n"),
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        search_log *log = must_read(texts[i]);
        const log_entry *last = &log->entries[log->count - 1];
        if (!has_both_cells(log) || log->entries[0].has_parent || last->g != 1.5 || last->h != 7 ||
            !last->has_parent || !is_at(last->parent, 1, 2))
            fail_msg("misread: %s", texts[i]);
        search_log_free(log);
    }
}

static void a_path_is_read_after_its_heading(void **unused) {
    (void)unused;
    static const char *const texts[] = {
        "1,2\n13,4\npath: 5,6 7,8\n",
        "1,2\n13,4\nPath found: (5, 6) -> (7, 8)\n",
        "1,2\n13,4\nFound a path of cost 3: [(5, 6), (7, 8)]\n",
        "1,2\n13,4\npath [(5, 6),\n (7, 8)]\n",
        "1,2\n13,4\nPATH\n5,6\n7,8\nGoal: 7,8\n",
        "1,2\n13,4\n# path\n5,6\n7,8\n",
        "1,2\n13,4\nPath (2 cells):\n5,6\n7,8\n",
        "1,2\n13,4\npath 5 6 7 8\n",
        "1,2\n13,4\npath 5,6\npath 7,8\n",
        "x,y\n1,2\n13,4\npath: 5,6 7,8\n",
        "1,2\npath: [(5, 6), (5, 7)]\n13,4\npath: [(5, 6), (6, 6)]\npath: [(5, 6), (7, 8)]\n",
        "1,2\n13,4\nPath from (5, 6) to (7, 8): [(5, 6), (7, 8)]\n",
        "1,2\n13,4\nPath from (5, 6) to (7, 8):\n(5, 6)\n(7, 8)\n",
        "1,2\n13,4\npath: [\n  [5, 6],\n  [7, 8]\n]\n",
        "1,2\n13,4\nThe shortest path from (5, 6) to (7, 8) is [(5, 6), (7, 8)]\n",
        "1,2\n13,4\nGoal (7, 8) reached! Path: [(5, 6), (7, 8)]\n",
        "1,2\n13,4\nfinal_path = [(5, 6), (7, 8)]\n",
        "1,2\n13,4\nPath:\n(5, 6)\n(7, 8)\nReached (7, 8)\n2 2\n",
        "(1, 2) (13, 4) Path: (5, 6) (7, 8)\n",
        "Path:\n5,6\n7,8\nOrder:\n1,2\n13,4\n",
        "{'expanded': [(1, 2),\n              (13, 4)],\n 'path': [(5, 6),\n          (7, 8)]}\n",
        "path:\n5,6\n7,8\nexpanded:\n1,2\n13,4\n",
        "{\"at\":[1,2]}\n{\"at\":[13,4]}\n{\"path\":[[5,6],[7,8]]}\n",
        "{\"expanded\":[[1,2],[13,4]],\"path\":[[5,6],[7,8]]}",
        "{'expanded': [(1, 2), (13, 4)], 'path': [(5, 6), (7, 8)]}",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        search_log *log = must_read(texts[i]);
        if (!has_both_cells(log) || log->path_length != 2 || !is_at(log->path[0], 5, 6) ||
            !is_at(log->path[1], 7, 8))
            fail_msg("misread: %s", texts[i]);
        search_log_free(log);
    }
}

static void reads_that_there_is_no_path(void **unused) {
    (void)unused;
    static const char *const texts[] = {"1,2\nNo path\n", "1,2\npath: None\n", "1,2\npath: []\n",
                                        "1,2\nno path to (4, 4)\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        search_log *log = must_read(texts[i]);
        if (log->count != 1 || !log->has_path || log->path_length)
            fail_msg("misread: %s", texts[i]);
        search_log_free(log);
    }
}

static void a_sum_of_g_and_h_is_not_taken_for_h(void **unused) {
    (void)unused;
    search_log *log = must_read("(1, 2) f = g + h = 3 + 4\n(13, 4) g=3 h=4 g+h=7\n");
    assert_true(has_both_cells(log) && isnan(log->entries[0].h) && log->entries[1].h == 4);
    search_log_free(log);
}

static void under_strict_what_comes_last_is_the_answer(void **unused) {
    (void)unused;
    static const struct {
        const char *text;
        uint32_t length;
    } cases[] = {
        {"1,2\n13,4\nResult: [(1, 2), (2, 2), (13, 4)]\n", 3},
        {"1,2\n13,4\n([(1, 2), (2, 2), (13, 4)], 7)\nErrors: 0\n", 3},
        {"1,2\n13,4\n[(1, 2), (2, 2), (13, 4)]\nErrors: none\n", 3},
        {"1,2\n13,4\nFound a path of length 3\n1,2\n2,2\n13,4\n", 3},
        {"pop 1,2\npop 13,4\nPath length: 3\n1,2\n2,2\n13,4\n", 3},
        {"1,2\n13,4\nPath:\n(1, 2) -> (2, 2)\n(2, 2) -> (13, 4)\n", 3},
        {"[(1, 2), (13, 4)]\n[(1, 2), (2, 2), (13, 4)]\n", 3},
        {"1,2\n13,4\nActions: ['North', 'East']\n", 3},
        {"1,2\n13,4\nSolution:\nup\nleft\nTook 3 ms\n", 3},
        {"1,2\n13,4\nThe goal cannot be reached\nExpanded: 2\n", 0},
        {"1,2\n13,4\nClosed: [(1, 2), (13, 4)]\nCouldn't find a way\n", 0},
        {"1,2\nNo path from (2, 2)\n13,4\n(1, 2) -> (2, 2) -> (13, 4)\n", 3},
        {"try 1,2\ntry 13,4\nremoved 13,4\nremoved 1,2\nThe maze cannot be solved\n", 0},
        {"1,2\n13,4\nMaze solved: [(1, 2), (2, 2), (13, 4)]\n", 3},
        {"1,2\n13,4\nTotal steps: -1\n", 0},
        {"1,2\n13,4\n(None, inf)\n", 0},
        {"1,2\n13,4\npath:\n", 0},
        {"{\"explored\": [[1, 2], [13, 4]], \"path\": null}", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        problem error = {0};
        search_log *log = read_as(cases[i].text, true, &error);
        if (!log || !has_both_cells(log) || !log->has_path || log->path_length != cases[i].length)
            fail_msg("misread: %s", cases[i].text);
        search_log_free(log);
    }
    problem error = {0};
    search_log *log =
        read_as("1,2\na better path\n13,4\nQueue: [(1, 2), (2, 2)]\nDone\n", true, &error);
    assert_true(has_both_cells(log) && !log->has_path);
    search_log_free(log);
}

static void refuses_what_is_unclear(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"", "log"},
        {"hello\n", "names no cell"},
        {"1,2\n\n3,4,5\n", "line 3"},
        {"1,2\n3.5,4\n", "whole numbers"},
        {"1,2\n1e99,4\n", "whole numbers"},
        {"x=3\n", "names no cell"},
        {"pop (1, 2)\npop (3.5, 4)\n", "line 2"},
        {"1,2\n3,?\n", "line 2"},
        {"NaN,2\n", "line 1"},
        {"#REF!,2\n", "line 1"},
        {"{\"at\":[null,2]}\n", "line 1"},
        {"1,2\n3,a\n4,5\n", "line 2"},
        {"{\"at\":[1,2]}\n{\"at\":[3,", "line 2"},
        {"{\"at\":[1,2]}\n{\"g\":3}\n", "line 2"},
        {"{\n\"events\": [\n{\"type\": }", "line 3"},
        {"{\"events\":[{\"type\":\"expand\",\"id\":1}]}", "events[0]"},
        {"version: 1.4.0\nevents:\n  - type: expand\n", "line 3, column 5: events[0] needs x"},
        {"events:\n- {type: expand, x: 1, y: 2\n", "line 3"},
        {"events:\n1,2\n3,4\n", "line 3"},
        {"events:\n  x: 1\n", "must be a list"},
        {"events:\n- {type: expand, x: 1, x: 2, y: 2}\n", "twice"},
        {"events:\n- {type: expand, x: &a 1, y: *a}\n", "aliases"},
        {"events:\n- &a {type: expand, x: 1, y: 2}\n- {<<: *a}\n", "merge keys"},
        {"events: []\n---\nevents: []\n", "second search"},
        {"views: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[\nevents:\n", "too deep"},
        {"%TAG ! a\n---\nevents:\n", "%TAG"},
        {"  events:\n  - {type: expand, x: 1, y: 2}\n", "must begin its line"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        problem error = {0};
        if (read_text(cases[i][0], &error) || !strstr(error.detail, cases[i][1]))
            fail_msg("%s gave: %s", cases[i][0], error.detail);
    }
}

static void writes_back_what_it_read(void **unused) {
    (void)unused;
    const limits allowed = LIMITS_DEFAULT;
    json_t *request = json_loads("{\"algorithm\":\"astar\",\"heuristic\":\"zero\",\"weight\":1.5,"
                                 "\"title\":\"Mine\",\"path\":[],\"expanded\":[[0,0],"
                                 "{\"at\":[-1,0],\"g\":1.25,\"h\":2,\"parent\":[0,0]}]}",
                                 0, NULL);
    problem error;
    fields from = fields_of(request, "field", &error);
    search_log *log = search_log_read(&from, &allowed);
    assert_true(fields_finish(&from));
    json_t *written = search_log_to_json(log, true);
    assert_true(json_equal(request, written));
    json_decref(written);
    json_decref(request);
    search_log_free(log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_are_read_in_every_notation),
        cmocka_unit_test(debugging_between_the_expansions_is_skipped),
        cmocka_unit_test(g_h_and_parents_are_read),
        cmocka_unit_test(a_path_is_read_after_its_heading),
        cmocka_unit_test(reads_that_there_is_no_path),
        cmocka_unit_test(a_sum_of_g_and_h_is_not_taken_for_h),
        cmocka_unit_test(under_strict_what_comes_last_is_the_answer),
        cmocka_unit_test(refuses_what_is_unclear),
        cmocka_unit_test(writes_back_what_it_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
