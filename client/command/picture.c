#include "client/command/picture.h"

#include "common/base/memory.h"

#include <string.h>

/* Where cells share a dot, the later shade wins. */
typedef enum {
    WALL,
    FLOOR,
    ROOM,
    MUD,
    DEEP_MUD,
    SCANNED,
    DROPPED,
    CANDIDATE,
    ACTIVE,
    EXPLORED,
    FRONTIER,
    LOOT,
    PATH,
    HEAD,
    START,
    GOAL,
    OUTSIDE,
} shade;

/* The colours are xterm's 256. */
static const struct {
    char letter;
    uint8_t colour;
} looks[] = {
    [WALL] = {'#', 236},     [FLOOR] = {' ', 255},     [ROOM] = {' ', 230},
    [MUD] = {'~', 180},      [DEEP_MUD] = {'%', 137},  [SCANNED] = {',', 224},
    [DROPPED] = {'x', 246},  [CANDIDATE] = {'o', 151}, [ACTIVE] = {'+', 222},
    [EXPLORED] = {'.', 210}, [FRONTIER] = {'o', 35},   [LOOT] = {'$', 200},
    [PATH] = {'*', 27},      [HEAD] = {'@', 208},      [START] = {'S', 44},
    [GOAL] = {'G', 93},
};

static uint32_t dots_along(uint32_t cells, scale size) {
    return size.walls ? 2 * cells + 1 : (cells + size.shrink - 1) / size.shrink;
}

uint32_t picture_columns(const mazecast_state *run, scale size, ink pen) {
    return dots_along(run->width, size) * size.zoom * (pen == INK_COLOUR ? 2 : 1);
}

uint32_t picture_rows(const mazecast_state *run, scale size, ink pen) {
    uint32_t dots = dots_along(run->height, size) * size.zoom;
    return pen == INK_HALF_BLOCKS ? (dots + 1) / 2 : dots;
}

/* The shade that spreads into a cell's doorways. */
static shade ground_of(const mazecast_cell *spot) {
    static const shade searched[] = {
        [MAZECAST_SEEN_SCANNED] = SCANNED,
        [MAZECAST_SEEN_FRONTIER] = FRONTIER,
        [MAZECAST_SEEN_EXPLORED] = EXPLORED,
        [MAZECAST_SEEN_DROPPED] = DROPPED,
    };
    if (!spot->terrain) return WALL;
    if (spot->seen >= MAZECAST_SEEN_SCANNED) return searched[spot->seen];
    if (spot->mark) return spot->mark == MAZECAST_MARK_ACTIVE ? ACTIVE : CANDIDATE;
    if (spot->terrain > 1) return spot->terrain > 4 ? DEEP_MUD : MUD;
    return spot->in_room ? ROOM : FLOOR;
}

static uint8_t *dot_of(const picture *image, scale size, mazecast_point at) {
    uint32_t x = (uint32_t)at.x, y = (uint32_t)at.y;
    if (size.walls) return &image->dots[(size_t)(2 * y + 1) * image->width + 2 * x + 1];
    return &image->dots[(size_t)(y / size.shrink) * image->width + x / size.shrink];
}

static void cover(uint8_t *dot, shade colour) {
    *dot = GREATER(*dot, colour);
}

/* Opens the doorways to the north and the west, whose cells are painted already. */
static void paint_doorways(uint8_t *dot, ptrdiff_t row, mazecast_point at, uint32_t walls) {
    bool north = at.y > 0 && !(walls & MAZECAST_NORTH), west = at.x > 0 && !(walls & MAZECAST_WEST);
    if (north) dot[-row] = LESSER(dot[0], dot[-2 * row]);
    if (west) dot[-1] = LESSER(dot[0], dot[-2]);
    if (north && west)
        dot[-row - 1] =
            LESSER(LESSER(dot[-row], dot[-1]), LESSER(dot[-row - 2], dot[-2 * row - 1]));
}

static void paint_ground(const picture *image, scale size, mazecast_point at,
                         const mazecast_cell *spot) {
    uint8_t *dot = dot_of(image, size, at);
    shade ground = ground_of(spot);
    bool is_rock = spot->walls == 15 && ground == FLOOR; /* not carved yet */
    if (!is_rock) cover(dot, ground);
    if (size.walls) paint_doorways(dot, image->width, at, spot->walls);
}

static void paint_things(const picture *image, scale size, mazecast_point at,
                         const mazecast_cell *spot) {
    uint8_t *dot = dot_of(image, size, at);
    if (spot->has_loot) cover(dot, LOOT);
    if (spot->on_path) cover(dot, PATH);
    if (size.walls && spot->next.x >= 0)
        cover(dot + (dot_of(image, size, spot->next) - dot) / 2, PATH);
}

picture picture_paint(mazecast_client *client, uint32_t lane, scale size) {
    const mazecast_state *run = mazecast_get_state(client);
    picture image = {dots_along(run->width, size), dots_along(run->height, size), NULL};
    image.dots = xcalloc(image.width, image.height);
    for (int pass = 0; pass < 2; pass++)
        for (mazecast_point at = {0, 0}; at.y < (int32_t)run->height; at.y++)
            for (at.x = 0; at.x < (int32_t)run->width; at.x++)
                (pass ? paint_things : paint_ground)(&image, size, at,
                                                     mazecast_get_cell(client, lane, at.x, at.y));

    const mazecast_lane *shown_lane = mazecast_get_lane(client, lane);
    if (run->head.x >= 0) cover(dot_of(&image, size, run->head), HEAD);
    if (shown_lane && shown_lane->head.x >= 0 && strcmp(shown_lane->status, "running") == 0)
        cover(dot_of(&image, size, shown_lane->head), HEAD);
    cover(dot_of(&image, size, run->start), START);
    for (uint32_t i = 0; i < run->goal_count; i++)
        cover(dot_of(&image, size, run->goals[i]), GOAL);
    return image;
}

static shade shade_at(const picture *image, uint32_t x, uint32_t y) {
    return y < image->height ? image->dots[(size_t)y * image->width + x] : OUTSIDE;
}

void picture_add_row(const picture *image, uint32_t row, uint32_t zoom, ink pen, buffer *out) {
    bool halves = pen == INK_HALF_BLOCKS;
    uint32_t upper_y = (halves ? 2 * row : row) / zoom,
             lower_y = (halves ? 2 * row + 1 : row) / zoom;
    shade foreground = OUTSIDE, background = OUTSIDE;
    for (uint32_t x = 0; x < image->width * zoom; x++) {
        shade upper = shade_at(image, x / zoom, upper_y),
              lower = shade_at(image, x / zoom, lower_y);
        if (pen == INK_PLAIN) {
            buffer_add_char(out, looks[upper].letter);
            continue;
        }
        if (lower != background) buffer_printf(out, "\033[48;5;%dm", looks[lower].colour);
        background = lower;
        if (upper == lower) {
            buffer_add_text(out, halves ? " " : "  ");
            continue;
        }
        if (upper != foreground) buffer_printf(out, "\033[38;5;%dm", looks[upper].colour);
        foreground = upper;
        buffer_add_text(out, "▀");
    }
    if (pen != INK_PLAIN) buffer_add_text(out, "\033[m");
}
