// Set up as a careful user would: only open cells are vertices, and all maps are made once.
#include "tests/bench/boost_peer.h"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include <cmath>
#include <vector>

namespace {
struct move {
    double length;
};
using graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, move,
                                                 boost::no_property, uint32_t, uint32_t>;
struct place {
    int x, y;
};
struct arrived {};

struct octile : boost::astar_heuristic<graph, double> {
    const place *places;
    place goal;
    double operator()(uint32_t vertex) const {
        int dx = std::abs(places[vertex].x - goal.x), dy = std::abs(places[vertex].y - goal.y);
        return std::max(dx, dy) + (M_SQRT2 - 1) * std::min(dx, dy);
    }
};

struct stop_at_goal : boost::default_astar_visitor {
    uint32_t goal;
    void examine_vertex(uint32_t vertex, const graph &) const {
        if (vertex == goal) throw arrived();
    }
};
} // namespace

struct boost_peer {
    graph moves;
    std::vector<place> places;
    std::vector<uint32_t> vertex_of, parent;
    std::vector<double> distance, rank;
    std::vector<boost::default_color_type> colour;
};

boost_peer *boost_peer_new(const uint8_t *open, int width, int height) {
    auto peer = new boost_peer;
    auto is_open = [&](int x, int y) {
        return x >= 0 && y >= 0 && x < width && y < height && open[y * width + x];
    };
    for (int at = 0; at < width * height; at++) {
        peer->vertex_of.push_back(peer->places.size());
        if (open[at]) peer->places.push_back({at % width, at / width});
    }
    std::vector<std::pair<uint32_t, uint32_t>> edges;
    std::vector<move> lengths;
    for (auto [x, y] : peer->places) {
        for (int way = 0; way < 9; way++) {
            int dx = way % 3 - 1, dy = way / 3 - 1;
            if (way == 4 || !is_open(x + dx, y + dy) || !is_open(x + dx, y) || !is_open(x, y + dy))
                continue;
            edges.emplace_back(peer->vertex_of[y * width + x],
                               peer->vertex_of[(y + dy) * width + x + dx]);
            lengths.push_back({dx && dy ? M_SQRT2 : 1});
        }
    }
    size_t count = peer->places.size();
    peer->moves =
        graph(boost::edges_are_sorted, edges.begin(), edges.end(), lengths.begin(), count);
    peer->parent.resize(count);
    peer->distance.resize(count);
    peer->rank.resize(count);
    peer->colour.resize(count);
    return peer;
}

void boost_peer_free(boost_peer *peer) {
    delete peer;
}

double boost_peer_search(boost_peer *peer, uint32_t start, uint32_t goal) {
    uint32_t target = peer->vertex_of[goal];
    try {
        boost::astar_search(peer->moves, peer->vertex_of[start],
                            octile{{}, peer->places.data(), peer->places[target]},
                            boost::visitor(stop_at_goal{{}, target})
                                .weight_map(get(&move::length, peer->moves))
                                .predecessor_map(peer->parent.data())
                                .distance_map(peer->distance.data())
                                .rank_map(peer->rank.data())
                                .color_map(peer->colour.data()));
    } catch (const arrived &) {
        return peer->distance[target];
    }
    return -1;
}
