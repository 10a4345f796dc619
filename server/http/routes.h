/* The table of routes, and their stages; stages.h says where those run. */
#ifndef SERVER_HTTP_ROUTES_H
#define SERVER_HTTP_ROUTES_H

#include "server/http/stages.h"

extern const route routes[];
extern const size_t route_count;

/* Sets the exchange's route and argument. */
bool route_find(exchange *call, const char *method);

/* Its place in the table, or route_count for NULL and what is not in it. */
size_t route_number(const route *found);

/* route_pages.c, route_openapi.c, metrics.c */
acting get_page, get_static, get_metrics;
computing write_openapi;

/* route_about.c */
acting get_health, check_serving, get_server, get_algorithms;
storing ping_store;
computing draw_qr;

/* route_solve.c */
computing read_search, solve, compare, read_check, judge_log;

/* route_book.c */
computing read_book, write_book;

/* route_mazes.c */
condition makes_blocks, exports_lane, exports_maze;
acting name_tileset, name_maze, find_cached_maze, check_size, read_maze_format, read_any_format;
storing load_maze_if_small, store_new_maze;
computing read_new_maze, describe_new_maze, write_export, draw_tileset;

/* route_runs.c */
condition swaps, brings_maze, needs_old_trace;
acting check_host, check_expected_trace, send_spec;
storing load_run, store_new_run, obey_command, delete_run;
computing describe_run, read_new_run, prepare_content, read_command, read_commanded_spec;
/* Keeps viewers from running past a pause while it is being stored. */
void announce_command(http_server *server, const char *run_id);

/* route_rounds.c, route_talks.c */
acting pause_for_round, read_round_format;
storing load_latest_round, store_new_round, load_round, close_round, store_talk, load_talk;
computing read_question, pose_question, read_closing, describe_round, read_talk;

/* route_streams.c */
acting read_step_range, send_steps, read_stream_options, read_own_clock, lend_trace, accept_upgrade;
storing find_streamed_run;
/* The connection's thread: gives an `upgrading` exchange's socket to the stream server. */
bool hand_over(exchange *call);

#endif
