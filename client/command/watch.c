#include "client/command/command.h"
#include "client/command/files.h"
#include "client/command/screen.h"
#include "client/command/snapshot.h"
#include "common/base/memory.h"
#include "common/events/state.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

#define FRAME_SECONDS (1.0 / 30)

enum { DEFAULT_RETRY_SECONDS = 60, IDLE_MS = 200, FRAME_WAIT_MS = 10 };

typedef struct {
    invocation *call;
    mazecast_client *client;
    bool live, stay, prints_state, draws;
    double speed; /* of a clock of our own, or 0 */
    bool rewinding;
    bool has_printed, has_warned;
    screen view;
    bool stale;
    double frame_due;
} watcher;

static bool is_finished(const watcher *self) {
    const mazecast_state *run = mazecast_get_state(self->client);
    bool awaits_own_clock = self->speed > 0 && (self->rewinding || !(run && run->own_clock));
    return self->live && !self->stay && !awaits_own_clock && run && run->ready &&
           run->position == run->step_count;
}

/* Plays only once it is back at the start, or a finished run would look replayed already. */
static void replay_alone(watcher *self, mazecast_event what) {
    const mazecast_state *run = mazecast_get_state(self->client);
    if (what == MAZECAST_HELLO) {
        self->rewinding = true;
        mazecast_set_playback(self->client, 0, self->speed, true);
    } else if (self->rewinding && run->own_clock && run->ready && run->position == 0) {
        self->rewinding = false;
        mazecast_set_playback(self->client, -1, 0, false);
    }
}

/* Steps are arrays. With --live, objects tell what happens between them. */
static void print_event(watcher *self, mazecast_event what) {
    bool is_news = what == MAZECAST_HELLO || what == MAZECAST_PLAYBACK;
    if (what == MAZECAST_STEP || (self->live && is_news)) {
        const char *line = mazecast_json(self->client);
        puts(line ? line : "null");
        self->has_printed = true;
    } else if (self->live && what == MAZECAST_SNAPSHOT) {
        print_json(snapshot_of(self->client));
    }
}

static void draw(watcher *self, bool last) {
    const mazecast_state *run = mazecast_get_state(self->client);
    double now = seconds_now();
    if (!run || !run->ready || (!last && now < self->frame_due)) return;
    if (self->stale || screen_was_resized(&self->view))
        screen_redraw(&self->view, self->client, run->connected || last ? "" : "reconnecting");
    self->stale = false;
    /* A large maze or a slow terminal gets fewer frames, so that we keep up with the stream. */
    double drawn = seconds_now();
    self->frame_due = drawn + GREATER(FRAME_SECONDS, 3 * (drawn - now));
}

/* Without this, `watch | head` would outlive its reader for as long as the run is paused. */
static void notice_closed_pipe(void) {
    struct pollfd output = {.fd = STDOUT_FILENO};
    if (poll(&output, 1, 0) > 0 && output.revents & (POLLERR | POLLHUP)) raise(SIGPIPE);
}

static mazecast_event next_event(watcher *self) {
    mazecast_event what = mazecast_next(self->client, 0);
    if (what != MAZECAST_TIMEOUT) return what;
    fflush(stdout);
    notice_closed_pipe();
    return mazecast_next(self->client, self->draws && self->stale ? FRAME_WAIT_MS : IDLE_MS);
}

static void warn(watcher *self, mazecast_event what) {
    bool has_frame = self->draws && self->view.drawn.rows;
    if (what == MAZECAST_RECONNECTING && !self->has_warned && !has_frame)
        fprintf(stderr, "mazecast: %s; reconnecting\n", mazecast_error(self->client));
    if (what != MAZECAST_TIMEOUT) self->has_warned = what == MAZECAST_RECONNECTING;
}

static exit_code unavailable(watcher *self, const char *why) {
    refuse(self->call, "%s", why);
    return EXIT_UNAVAILABLE;
}

static exit_code follow(watcher *self) {
    for (bool greeted = false; !is_finished(self) && !ferror(stdout);) {
        mazecast_event what = next_event(self);
        if (what == MAZECAST_END) break;
        if (what == MAZECAST_FAILED) return unavailable(self, mazecast_error(self->client));
        if (what == MAZECAST_WARNING && self->speed > 0)
            return unavailable(self, mazecast_error(self->client));
        if (what == MAZECAST_HELLO && !self->live && self->has_printed)
            return unavailable(self, "the host changed the maze before all its steps had arrived");
        if (what == MAZECAST_HELLO) {
            uint32_t lanes = mazecast_get_state(self->client)->lane_count;
            if (!greeted && self->view.lane != EVERY_LANE && self->view.lane >= lanes)
                return refuse(self->call, "lane must be below %u, the number in this run", lanes);
            greeted = true;
        }
        if (self->speed > 0) replay_alone(self, what);
        warn(self, what);
        if (self->call->json) print_event(self, what);
        self->stale |= what != MAZECAST_TIMEOUT;
        if (self->draws) draw(self, false);
    }
    if (self->prints_state)
        print_json(snapshot_of(self->client));
    else if (self->draws)
        draw(self, true);
    else if (!self->call->json)
        screen_print(&self->view, self->client);
    return EXIT_OK;
}

static exit_code watch(invocation *call) {
    watcher self = {.call = call, .view.lane = EVERY_LANE};
    mazecast_options options = {.size = sizeof options};
    double retry_seconds = DEFAULT_RETRY_SECONDS;
    fields_bool(&call->query, "live", &self.live);
    fields_bool(&call->query, "stay", &self.stay);
    fields_bool(&call->query, "state", &self.prints_state);
    fields_count(&call->query, "lane", 0, MAX_LANES - 1, &self.view.lane);
    fields_number(&call->query, "speed", 0.1, 1e7, &self.speed);
    fields_number(&call->query, "retry", 0, 1e9, &retry_seconds);
    fields_text(&call->query, "ca_file", &options.ca_file);
    if (!fields_finish(&call->query)) return EXIT_BAD_INPUT;

    self.draws = !call->json && !self.prints_state && terminal_is_smart(stdout);
    if (self.stay && !self.draws && !call->json)
        return refuse(call,
                      "--stay needs a terminal or --json, since nothing is printed until the end");
    self.live |= self.draws || self.stay || self.speed > 0;
    options.flags = self.live ? 0 : MAZECAST_ALL_STEPS;
    options.give_up_ms = GREATER((uint64_t)(retry_seconds * 1000), 1);
    self.client = mazecast_open(call->operands[0], &options);
    const char *complaint = mazecast_error(self.client);
    exit_code code = *complaint ? refuse(call, "%s", complaint) : follow(&self);
    mazecast_close(self.client);
    return code;
}

const command watch_command = {
    .name = "watch",
    .operands = "URL",
    .summary = "Draw a live run in the terminal, or print its steps",
    .help = "URL is a run's link, or a stream's ws:// or wss:// address. It ends at the last\n"
            "step. Into a pipe or a file it prints just the last frame, as plain text.\n\n"
            "Options:\n"
            "  --json                  every step from the first, as a line of JSON\n"
            "  --state                 print the last state as a line of JSON\n"
            "  --live                  follow the run's clock, as the drawing always does\n"
            "  --stay                  go on after the last step, for the host's next maze\n"
            "  --speed N               replay from the start, alone, at N steps a second\n"
            "  --lane N                draw just this solver, counted from 0\n"
            "  --retry SECONDS         how long to try to reconnect; 60 by default\n"
            "  --ca-file FILE          trust these certificates for https and wss\n\n"
            "Explored cells are red (.), the frontier green (o), the path blue (*) and the\n"
            "goal purple (G). NO_COLOR gives the letters.\n",
    .examples = "  mazecast watch http://127.0.0.1:8080/r/ID\n"
                "  mazecast watch http://127.0.0.1:8080/r/ID --json | jq -c '.[] | select(.op == "
                "\"done\")'\n",
    .run = watch,
    .min_operands = 1,
    .max_operands = 1,
    .uses_server = true,
};
