/* Improves an order by trial. Two kinds of change are tried, wherever they would join a stop to one
 * of its nearest:
 *
 *     2-opt     a [b c d] e    >    a [d c b] e       turn a stretch round
 *     Or-opt    a [b] c d e    >    a c d [b] e       move up to three stops elsewhere
 *
 * When neither helps anywhere the tour is only the best of its neighbours. So swap two stretches at
 * random, improve again, and keep the result unless it is worse. The number of such kicks is fixed,
 * so the same maze always gives the same tour. */
#include "common/solvers/tour_order.h"

#include <string.h>

enum { NEAREST = 8, LONGEST_MOVED = 3, LONGEST_KICKED = 30, KICKS_PER_PLACE = 20 };
enum { EVENTS_PER_KICK = 400 };

typedef struct {
    const mileage *table;
    uint32_t *order, *position; /* each the inverse of the other */
    uint32_t (*nearest)[NEAREST];
    uint32_t *unsettled, unsettled_count; /* places beside a change, to be looked at again */
    bool *is_unsettled;
    int64_t saved; /* since the last kick */
} trial;

/* Between the places at two positions of the order. */
static inline int64_t gap(const trial *tour, uint32_t i, uint32_t j) {
    return (int64_t)*leg(tour->table, tour->order[i], tour->order[j]);
}

static void unsettle(trial *tour, uint32_t place) {
    if (!tour->is_unsettled[place]) tour->unsettled[tour->unsettled_count++] = place;
    tour->is_unsettled[place] = true;
}

static inline int64_t saving_by_turning(const trial *tour, uint32_t first, uint32_t last) {
    return gap(tour, first - 1, first) + gap(tour, last, last + 1) - gap(tour, first - 1, last) -
           gap(tour, first, last + 1);
}

static void turn_round(trial *tour, uint32_t first, uint32_t last) {
    uint32_t *order = tour->order;
    tour->saved += saving_by_turning(tour, first, last);
    unsettle(tour, order[first - 1]);
    unsettle(tour, order[first]);
    unsettle(tour, order[last]);
    unsettle(tour, order[last + 1]);
    for (; first < last; first++, last--) {
        uint32_t swapped = order[first];
        tour->position[order[first] = order[last]] = first;
        tour->position[order[last] = swapped] = last;
    }
}

/* Puts the stretch from `first` to `last` behind the position `after`, which lies outside it. */
static void move_stretch(trial *tour, uint32_t first, uint32_t last, uint32_t after, bool turned) {
    if (!turned) turn_round(tour, first, last);
    if (after > last) {
        turn_round(tour, last + 1, after);
        turn_round(tour, first, after);
    } else {
        turn_round(tour, after + 1, first - 1);
        turn_round(tour, after + 1, last);
    }
}

static bool is_stretch(const trial *tour, uint32_t first, uint32_t last) {
    return first >= 1 && first <= last && last + 1 < tour->table->places;
}

static bool try_turning(trial *tour, uint32_t first, uint32_t last) {
    if (!is_stretch(tour, first, last) || saving_by_turning(tour, first, last) <= 0) return false;
    turn_round(tour, first, last);
    return true;
}

static bool try_moving(trial *tour, uint32_t first, uint32_t last, uint32_t after) {
    bool is_elsewhere = after < tour->table->places - 1 && (after + 1 < first || after > last);
    if (!is_stretch(tour, first, last) || !is_elsewhere) return false;
    int64_t freed = gap(tour, first - 1, first) + gap(tour, last, last + 1) -
                    gap(tour, first - 1, last + 1) + gap(tour, after, after + 1);
    int64_t as_it_is = gap(tour, first, after) + gap(tour, last, after + 1);
    int64_t turned = gap(tour, last, after) + gap(tour, first, after + 1);
    if (LESSER(as_it_is, turned) >= freed) return false;
    move_stretch(tour, first, last, after, turned < as_it_is);
    return true;
}

/* Makes the first change that puts these two positions side by side and saves something. */
static bool try_joining(trial *tour, uint32_t here, uint32_t there) {
    uint32_t early = LESSER(here, there), late = GREATER(here, there);
    if (try_turning(tour, early + 1, late) || try_turning(tour, early, late - 1)) return true;
    for (uint32_t more = 0; more < LONGEST_MOVED; more++)
        if (try_moving(tour, here, here + more, there) ||
            try_moving(tour, here - more, here, there - 1))
            return true;
    return false;
}

static void settle(trial *tour) {
    while (tour->unsettled_count) {
        uint32_t place = tour->unsettled[--tour->unsettled_count];
        tour->is_unsettled[place] = false;
        for (int i = 0; i < NEAREST; i++)
            if (try_joining(tour, tour->position[place], tour->position[tour->nearest[place][i]]))
                break;
    }
}

static void kick(trial *tour, dice *random) {
    uint32_t stops = tour->table->places - 2, longest = LESSER(LONGEST_KICKED, stops / 2);
    uint32_t moved = 1 + dice_below(random, longest), passed = 1 + dice_below(random, longest);
    uint32_t first = 1 + dice_below(random, stops - moved - passed + 1), last = first + moved - 1;
    tour->saved = 0;
    move_stretch(tour, first, last, last + passed, false);
}

static void adopt(trial *tour, const uint32_t *order) {
    for (uint32_t i = 0; i < tour->table->places; i++)
        if (tour->order[i] != order[i]) tour->position[tour->order[i] = order[i]] = i;
}

static void list_nearest(const mileage *table, uint32_t place, uint32_t nearest[NEAREST]) {
    const cost *away = leg(table, place, 0);
    for (uint32_t other = 0, count = 0; other < table->places; other++) {
        if (other == place || (count == NEAREST && away[other] >= away[nearest[count - 1]]))
            continue;
        uint32_t hole = count < NEAREST ? count++ : count - 1;
        for (; hole && away[other] < away[nearest[hole - 1]]; hole--)
            nearest[hole] = nearest[hole - 1];
        nearest[hole] = other;
    }
}

bool order_by_trial(search *run, const mileage *table, uint32_t *order) {
    uint32_t places = table->places, kicks = KICKS_PER_PLACE * places;
    if (!search_spend(run, (uint64_t)kicks * EVENTS_PER_KICK)) return false;
    trial tour = {.table = table};
    tour.order = memcpy(search_array(run, places, sizeof *order), order, places * sizeof *order);
    tour.position = search_array(run, places, sizeof *tour.position);
    tour.nearest = search_array(run, places, sizeof *tour.nearest);
    tour.unsettled = search_array(run, places, sizeof *tour.unsettled);
    tour.is_unsettled = memset(search_array(run, places, 1), false, places);
    for (uint32_t i = 0; i < places; i++) {
        tour.position[order[i]] = i;
        list_nearest(table, i, tour.nearest[i]);
        unsettle(&tour, i);
    }
    for (dice random = {1}; kicks--; kick(&tour, &random)) {
        settle(&tour);
        if (tour.saved >= 0)
            memcpy(order, tour.order, places * sizeof *order);
        else
            adopt(&tour, order);
    }
    return true;
}
