#include "client/command/screen.h"

#include "client/command/picture.h"
#include "common/base/memory.h"
#include "common/events/state.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { GAP = 2, MIN_PANE_COLUMNS = 36, MAX_ZOOM = 3 };

typedef struct {
    ink pen;
    scale size;
    uint32_t first, count; /* the lanes that have a pane */
    uint32_t across, pane_columns;
    bool animated;
} layout;

/* Whether `count` panes fit at this scale; if so, it settles them. */
static bool try_layout(layout *plan, const mazecast_state *run, terminal_size room, scale size,
                       uint32_t count) {
    uint32_t columns = picture_columns(run, size, plan->pen);
    uint32_t pane_columns = GREATER(columns, LESSER(MIN_PANE_COLUMNS, room.columns));
    uint32_t across = LESSER((room.columns + GAP) / (pane_columns + GAP), count);
    if (!across) return false;
    uint32_t down = (count + across - 1) / across;
    /* One line is the heading, and the cursor rests on another. */
    if (down * (picture_rows(run, size, plan->pen) + 1) + 2 > room.rows) return false;
    plan->size = size;
    plan->count = count;
    plan->across = (count + down - 1) / down;
    plan->pane_columns = pane_columns;
    return true;
}

static bool has_thin_walls(mazecast_client *client, const mazecast_state *run) {
    for (int32_t y = 0; y < (int32_t)run->height; y++) {
        for (int32_t x = 0; x < (int32_t)run->width; x++) {
            const mazecast_cell *spot = mazecast_get_cell(client, 0, x, y);
            if (x > 0 && spot->walls & MAZECAST_WEST) return true;
            if (y > 0 && spot->walls & MAZECAST_NORTH) return true;
        }
    }
    return false;
}

/* Seeing the walls matters more than seeing every lane, and that more than size. */
static void fit(layout *plan, const mazecast_state *run, terminal_size room) {
    uint32_t wanted = plan->count;
    for (uint32_t count = wanted; count > 0; count--)
        for (uint32_t zoom = plan->pen == INK_PLAIN ? 1 : MAX_ZOOM; zoom > 0; zoom--)
            if (try_layout(plan, run, room, (scale){plan->size.walls, 1, zoom}, count)) return;
    for (uint32_t count = LESSER(wanted, GREATER(room.columns / (MIN_PANE_COLUMNS + GAP), 1)),
                  shrink = 1;
         shrink <= GREATER(run->width, run->height); shrink++)
        if (try_layout(plan, run, room, (scale){false, shrink, 1}, count)) return;
    plan->count = 0;
}

static void end_line(const layout *plan, buffer *out) {
    buffer_add_char(out, '\n');
    if (plan->animated) buffer_add_text(out, "\033[K");
}

static void add_heading(const layout *plan, const mazecast_state *run, const char *notice,
                        buffer *out) {
    buffer_printf(out, "%ux%u  step %u/%u", run->width, run->height, run->position,
                  run->step_count);
    if (run->position == run->step_count)
        buffer_add_text(out, "  finished");
    else
        buffer_printf(out, "%s%s%s", *run->phase ? "  " : "", run->phase,
                      run->paused ? "  paused" : "");
    if (plan->animated && run->viewers) buffer_printf(out, "  %u watching", run->viewers);
    if (*notice)
        buffer_printf(out, "  %s", notice);
    else if (plan->count < run->lane_count)
        buffer_printf(out, "  (%u of %u lanes: see --lane)", plan->count, run->lane_count);
    end_line(plan, out);
}

/* Returns the columns that it takes, at most `room`. */
static uint32_t add_title(const mazecast_lane *lane, uint32_t room, buffer *out) {
    if (!lane) return 0;
    char outcome[64], title[512];
    if (!isnan(lane->cost))
        snprintf(outcome, sizeof outcome, "cost %.9g", lane->cost);
    else if (strcmp(lane->status, "running") == 0)
        snprintf(outcome, sizeof outcome, "frontier %u", lane->frontier);
    else
        snprintf(outcome, sizeof outcome, "%s", lane->status);
    snprintf(title, sizeof title, "%s  expanded %u  %s", lane->solver, lane->expanded, outcome);
    uint32_t length = LESSER((uint32_t)strlen(title), room);
    buffer_add(out, title, length);
    return length;
}

static void add_panes(const layout *plan, mazecast_client *client, uint32_t first, uint32_t count,
                      buffer *out) {
    const mazecast_state *run = mazecast_get_state(client);
    picture images[MAX_LANES];
    uint32_t used = 0;
    for (uint32_t i = 0; i < count; i++) {
        images[i] = picture_paint(client, first + i, plan->size);
        if (i) buffer_printf(out, "%*s", (int)(plan->pane_columns + GAP - used), "");
        used = add_title(mazecast_get_lane(client, first + i),
                         i + 1 < count ? plan->pane_columns : UINT32_MAX, out);
    }
    end_line(plan, out);
    used = picture_columns(run, plan->size, plan->pen);
    for (uint32_t row = 0; row < picture_rows(run, plan->size, plan->pen); row++) {
        for (uint32_t i = 0; i < count; i++) {
            if (i) buffer_printf(out, "%*s", (int)(plan->pane_columns + GAP - used), "");
            picture_add_row(&images[i], row, plan->size.zoom, plan->pen, out);
        }
        end_line(plan, out);
    }
    for (uint32_t i = 0; i < count; i++)
        free(images[i].dots);
}

static void add_titles_alone(const layout *plan, mazecast_client *client, buffer *out) {
    const mazecast_state *run = mazecast_get_state(client);
    buffer_printf(out, "The terminal draws squares only: open the run's page to see this %s maze.",
                  run->shape);
    end_line(plan, out);
    for (uint32_t i = 0; i < LESSER(plan->count, run->lane_count); i++) {
        add_title(mazecast_get_lane(client, plan->first + i), UINT32_MAX, out);
        end_line(plan, out);
    }
}

static bool can_draw(mazecast_client *client) {
    return tiling_named(mazecast_get_state(client)->shape) == &square_tiling;
}

static void add_frame(const layout *plan, mazecast_client *client, const char *notice,
                      buffer *out) {
    add_heading(plan, mazecast_get_state(client), notice, out);
    if (!can_draw(client)) {
        add_titles_alone(plan, client, out);
        return;
    }
    for (uint32_t done = 0; done < plan->count; done += plan->across)
        add_panes(plan, client, plan->first + done, LESSER(plan->across, plan->count - done), out);
}

static layout plain_layout(const screen *view, mazecast_client *client) {
    const mazecast_state *run = mazecast_get_state(client);
    bool alone = view->lane < run->lane_count;
    return (layout){.pen = INK_PLAIN,
                    .size = {has_thin_walls(client, run), 1, 1},
                    .first = alone ? view->lane : 0,
                    .count = alone ? 1 : GREATER(run->lane_count, 1),
                    .across = 1};
}

void screen_print(const screen *view, mazecast_client *client) {
    layout plan = plain_layout(view, client);
    buffer out = {0};
    add_frame(&plan, client, "", &out);
    fputs(buffer_text(&out), stdout);
    buffer_free(&out);
}

bool screen_was_resized(const screen *view) {
    terminal_size room = terminal_size_of(stdout);
    return room.columns != view->drawn.columns || room.rows != view->drawn.rows;
}

/* Each frame puts back every mode that it changes, and no signal can cut one short. So however
 * the program ends or stops, the terminal is left as it was found. */
void screen_redraw(screen *view, mazecast_client *client, const char *notice) {
    buffer out = {0};
    if (screen_was_resized(view)) buffer_add_text(&out, "\033[2J");
    view->drawn = terminal_size_of(stdout);
    layout plan = plain_layout(view, client);
    plan.animated = true;
    if (terminal_has_colour()) plan.pen = terminal_has_unicode() ? INK_HALF_BLOCKS : INK_COLOUR;
    if (can_draw(client)) fit(&plan, mazecast_get_state(client), view->drawn);

    buffer_add_text(&out, "\033[?25l\033[?7l\033[H\033[K"); /* no cursor, no wrapping, top left */
    add_frame(&plan, client, notice, &out);
    buffer_add_text(&out, "\033[J\033[?7h\033[?25h");

    sigset_t held, before;
    sigemptyset(&held);
    sigaddset(&held, SIGINT);
    sigaddset(&held, SIGTSTP);
    sigprocmask(SIG_BLOCK, &held, &before);
    fwrite(out.data, 1, out.size, stdout);
    fflush(stdout);
    sigprocmask(SIG_SETMASK, &before, NULL);
    buffer_free(&out);
}
