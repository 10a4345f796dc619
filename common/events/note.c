#include "common/events/note.h"
#include "common/base/digits.h"

/* `value` has the walls, the colour and two characters; `g` and `h` have four characters each. */
enum { COLOR_SHIFT = 4, TEXT_SHIFT = 8, IN_VALUE = 2, IN_G = 4, IN_H = 4 };

static uint32_t pack(const char *text, int length) {
    uint32_t word = 0;
    while (length--)
        word = word << 8 | (uint8_t)text[length];
    return word;
}

static void unpack(uint32_t word, char *text, int length) {
    for (int i = 0; i < length; i++)
        text[i] = (char)(word >> 8 * i & 0x7f);
}

event note_to_event(cell at, note drawn) {
    event happened = event_of(OP_NOTE, at,
                              drawn.walls | drawn.color << COLOR_SHIFT |
                                  pack(drawn.text, IN_VALUE) << TEXT_SHIFT);
    happened.g = pack(drawn.text + IN_VALUE, IN_G);
    happened.h = pack(drawn.text + IN_VALUE + IN_G, IN_H);
    return happened;
}

note note_of_event(event happened) {
    note drawn = {.walls = happened.value & ALL_SIDES, .color = happened.value >> COLOR_SHIFT & 15};
    unpack(happened.value >> TEXT_SHIFT, drawn.text, IN_VALUE);
    unpack(happened.g, drawn.text + IN_VALUE, IN_G);
    unpack(happened.h, drawn.text + IN_VALUE + IN_G, IN_H);
    return drawn;
}

char *put_pose(char *out, uint32_t pose) {
    out = put_number(PUT_LITERAL(out, ",\"heading\":"), pose & POSE_HEADING);
    if (pose & POSE_ON_SOUTH_SIDE) out = PUT_LITERAL(out, ",\"side\":\"s\"");
    if (pose & POSE_ON_WEST_SIDE) out = PUT_LITERAL(out, ",\"side\":\"w\"");
    return pose & POSE_CRASHED ? PUT_LITERAL(out, ",\"crashed\":true") : out;
}

char *put_note_text(char *out, note drawn) {
    *out++ = '"';
    for (int i = 0; i < NOTE_TEXT_LENGTH && drawn.text[i]; i++) {
        if (drawn.text[i] == '"' || drawn.text[i] == '\\') *out++ = '\\';
        *out++ = drawn.text[i];
    }
    return PUT_LITERAL(out, "\"");
}

char *put_note(char *out, note drawn) {
    out = put_number(PUT_LITERAL(out, ",\"walls\":"), drawn.walls);
    if (drawn.color) {
        out = PUT_LITERAL(out, ",\"color\":\"");
        *out++ = NOTE_COLORS[drawn.color];
        *out++ = '"';
    }
    return *drawn.text ? put_note_text(PUT_LITERAL(out, ",\"text\":"), drawn) : out;
}
