/* Boost Graph's A* on a prebuilt compressed graph of an 8-move map. One thread. */
#ifndef TESTS_BENCH_BOOST_PEER_H
#define TESTS_BENCH_BOOST_PEER_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct boost_peer;

/* `open` has a byte for each cell, 0 where it is blocked. Free it with boost_peer_free. */
struct boost_peer *boost_peer_new(const uint8_t *open, int width, int height);
void boost_peer_free(struct boost_peer *peer);

/* The length of the best path between two cells, or -1. */
double boost_peer_search(struct boost_peer *peer, uint32_t start, uint32_t goal);

#ifdef __cplusplus
}
#endif

#endif
