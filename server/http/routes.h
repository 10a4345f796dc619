/* The table of routes, and their handlers; exchange.h says how those run. */
#ifndef SERVER_HTTP_ROUTES_H
#define SERVER_HTTP_ROUTES_H

#include "server/http/exchange.h"

extern const route routes[];
extern const size_t route_count;

/* Sets the exchange's route and argument. */
bool route_find(exchange *call, const char *method);

/* Its place in the table, or route_count for NULL and what is not in it. */
size_t route_number(const route *found);

/* route_pages.c */
bool get_page(exchange *call);
bool get_run_page(exchange *call);
bool get_static(exchange *call);

/* route_openapi.c */
bool get_openapi(exchange *call);

/* route_about.c */
bool get_health(exchange *call);
bool get_readiness(exchange *call);
bool get_server(exchange *call);
bool get_algorithms(exchange *call);
bool get_qr(exchange *call);

/* metrics.c */
bool get_metrics(exchange *call);

/* route_solve.c */
bool solve(exchange *call);
bool get_comparison(exchange *call);
bool post_check(exchange *call);

/* route_mazes.c */
bool post_maze(exchange *call);
bool get_maze(exchange *call);
bool export_spec(exchange *call);
bool export_run(exchange *call);
bool get_tileset(exchange *call);

/* route_runs.c */
bool post_run(exchange *call);
bool get_run(exchange *call);
bool patch_run(exchange *call);

/* route_streams.c */
bool get_steps(exchange *call);
bool get_run_stream(exchange *call);
bool get_own_stream(exchange *call);
/* The connection's thread: gives an `upgrading` exchange's socket to the stream server. */
bool hand_over(exchange *call);

#endif
