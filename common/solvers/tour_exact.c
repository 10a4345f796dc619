/* The Held-Karp algorithm. Halfway through a tour, only two things matter for the rest: which stops
 * are done, and at which of them one stands. So of all the orders that agree in those, keep the
 * cheapest:
 *
 *     best({a, b, c}, at c) = the less of   best({a, b}, at a) + the leg from a to c
 *                                           best({a, b}, at b) + the leg from b to c
 *
 * For 18 stops that is 2.4 million entries, in place of 6 million billion orders. */
#include "common/solvers/tour_order.h"

enum { SUMS_PER_EVENT = 8 };

typedef struct {
    const mileage *table;
    uint32_t stops; /* stop i is place i + 1, and bit i of a set */
    cost *best;     /* by set, then by its last stop */
} subtours;

typedef struct {
    cost total;
    uint32_t last;
} approach;

/* The best way to visit the stops in `done` and then go on to a place. */
static inline approach best_approach(const subtours *known, uint32_t done, uint32_t place) {
    approach best = {done ? COST_INFINITE : *leg(known->table, 0, place), 0};
    for (uint32_t left = done; left; left &= left - 1) {
        uint32_t last = (uint32_t)__builtin_ctz(left);
        cost total =
            known->best[(size_t)done * known->stops + last] + *leg(known->table, last + 1, place);
        if (total < best.total) best = (approach){total, last};
    }
    return best;
}

bool order_exactly(search *run, const mileage *table, uint32_t *order) {
    uint32_t stops = table->places - 2, all = (1U << stops) - 1;
    if (!search_spend(run, (uint64_t)all * stops * stops / 4 / SUMS_PER_EVENT)) return false;
    subtours known = {table, stops, search_array(run, ((size_t)all + 1) * stops, sizeof(cost))};
    for (uint32_t set = 1; set <= all; set++) {
        for (uint32_t left = set; left; left &= left - 1) {
            uint32_t last = (uint32_t)__builtin_ctz(left);
            known.best[(size_t)set * stops + last] =
                best_approach(&known, set & ~(1U << last), last + 1).total;
        }
    }
    for (uint32_t done = all, i = stops; i; i--) {
        uint32_t last = best_approach(&known, done, order[i + 1]).last;
        order[i] = last + 1;
        done &= ~(1U << last);
    }
    return true;
}
