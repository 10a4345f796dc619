#include "common/formats/foreign.h"

#include "common/base/memory.h"

#include <ctype.h>
#include <stdbool.h>

#define PICTURE(name) "this is a " name " image: save it as PNG, or drop it on the page"
#define NETPBM(name) "this is a " name " image (Netpbm): convert it to PNG, as pnmtopng does"
#define SCENARIO "this is a scenario file: give its map, or both to `mazecast scen`"

/* In a signature ? is any byte, ~ a zero and _ white space. */
static const struct {
    const char *signature, *advice;
} known[] = {
    {"\xff\xd8\xff", PICTURE("JPEG")},
    {"GIF8", PICTURE("GIF")},
    {"BM???~", PICTURE("BMP")},
    {"RIFF????WEBP", PICTURE("WebP")},
    {"~~~?ftypavi", PICTURE("AVIF")},
    {"~~~?ftyp", "this is a HEIC image or a video: save the picture as PNG"},
    {"II*~", "this is a TIFF image: save it as PNG"},
    {"MM~*", "this is a TIFF image: save it as PNG"},
    {"P1_", NETPBM("PBM")},
    {"P4_", NETPBM("PBM")},
    {"P2_", NETPBM("PGM")},
    {"P5_", NETPBM("PGM")},
    {"P3_", NETPBM("PPM")},
    {"P6_", NETPBM("PPM")},
    {"%PDF-", "this is a PDF document: save the maze as PNG"},
    {"PK\x03\x04", "this is a ZIP archive or a spreadsheet: unpack it, or save it as CSV"},
    {"\x1f\x8b", "this file is compressed with gzip: unpack it"},
    {"\x93NUMPY", "this is a NumPy array: save it with numpy.savetxt"},
    {"<svg", "this is an SVG drawing: save it as PNG"},
    {"<?xml", "this is XML: save a Tiled map as JSON, or a drawing as PNG"},
    {"version 1_", SCENARIO},
    {"version 1.0_", SCENARIO},
};

static bool matches(char wanted, unsigned char byte) {
    if (wanted == '~') return !byte;
    return wanted == '_' ? isspace(byte) : wanted == '?' || wanted == (char)byte;
}

const char *foreign_advice(const void *bytes, size_t size) {
    const unsigned char *first = bytes;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        const char *signature = known[i].signature;
        size_t length = 0;
        while (length < size && signature[length] && matches(signature[length], first[length]))
            length++;
        if (!signature[length]) return known[i].advice;
    }
    return NULL;
}
