#include "common/formats/raster.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

const colour ink_colours[INK_COUNT] = {
    [INK_WALL] = {0, 0, 0},       [INK_FLOOR] = {255, 255, 255}, [INK_PATH] = {121, 181, 253},
    [INK_START] = {83, 217, 131}, [INK_GOAL] = {193, 139, 251},  [INK_LOOT] = {254, 151, 199},
};

enum { RGBA = 4 };

/* libpng unpacks all the data that follow the last row, which may be a thousand times their size.
 * So it is fed little at a time, and stopped if they go on. */
enum { FEED_BYTES = 256 };

typedef struct {
    const uint8_t *at, *end;
    const limits *allowed;
    raster *image;
    uint64_t pixels_left;
    size_t surplus;
    int pass;
    bool interlaced, marks_clear;
    uint32_t y; /* in the pass */
    problem *error;
} decoding;

static void take_bytes(png_structp png, png_bytep bytes, size_t size) {
    decoding *from = png_get_io_ptr(png);
    if (size > (size_t)(from->end - from->at)) png_error(png, "the file is cut short");
    if (from->image->pixels && !from->pixels_left && (from->surplus += size) > FEED_BYTES)
        png_longjmp(png, 1);
    memcpy(bytes, from->at, size);
    from->at += size;
}

static void fail(png_structp png, png_const_charp message) {
    problem_set(png_get_error_ptr(png), PROBLEM_MALFORMED, "the image is damaged: %s", message);
    png_longjmp(png, 1);
}

static void ignore(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

/* Transparent pixels show white paper. */
static uint8_t shade_of(const uint8_t pixel[RGBA]) {
    enum { TINTED = 40, PLAIN = 120 };
    int red = pixel[0], green = pixel[1], blue = pixel[2];
    int spread = GREATER(red, GREATER(green, blue)) - LESSER(red, LESSER(green, blue));
    if (spread >= TINTED) {
        for (ink marker = INK_START; marker < INK_COUNT; marker++) {
            colour exact = ink_colours[marker];
            if (red == exact.red && green == exact.green && blue == exact.blue)
                return EXACT_INK + marker;
        }
        if (pixel[3] > 127 && green - GREATER(red, blue) >= PLAIN * 3 / 4)
            return PLAIN_HUE + HUE_GREEN;
        if (pixel[3] > 127 && red - GREATER(green, blue) >= PLAIN) return PLAIN_HUE + HUE_RED;
        if (pixel[3] > 127 && blue - GREATER(red, green) >= PLAIN) return PLAIN_HUE + HUE_BLUE;
    }
    unsigned luma = (77U * pixel[0] + 150U * pixel[1] + 29U * pixel[2]) >> 8;
    unsigned shade = WHITE - (255 - luma) * pixel[3] * WHITE / (255 * 255);
    return (uint8_t)((shade & ~1U) | (spread >= TINTED && pixel[3] && shade < WHITE - 1));
}

/* Interlaced passes are placed here, since libpng would need the whole image in colour. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the type is libpng's */
static void take_row(png_structp png, png_row_infop row, png_bytep colours) {
    decoding *from = png_get_io_ptr(png);
    raster *image = from->image;
    size_t line = from->interlaced ? PNG_ROW_FROM_PASS_ROW(from->y, from->pass) : from->y;
    for (size_t x = 0; x < row->width; x++) {
        size_t column = from->interlaced ? PNG_COL_FROM_PASS_COL(x, from->pass) : x;
        const uint8_t *colour_at = colours + x * RGBA;
        bool is_clear = from->marks_clear && colour_at[3] < 128;
        image->pixels[line * image->width + column] = is_clear ? CLEAR_PIXEL : shade_of(colour_at);
    }
    from->pixels_left -= row->width;
}

static void read_pass(png_structp png, decoding *from) {
    const raster *image = from->image;
    uint32_t columns = from->interlaced ? PNG_PASS_COLS(image->width, from->pass) : image->width;
    uint32_t rows = from->interlaced ? PNG_PASS_ROWS(image->height, from->pass) : image->height;
    for (from->y = 0; columns && from->y < rows; from->y++)
        png_read_row(png, NULL, NULL);
}

/* From the header's own bytes, so that nothing is allocated for an image that is refused. */
static bool check_size(const decoding *from) {
    enum { WIDTH_AT = 16, HEIGHT_AT = 20, HEADER_SIZE = 24, MAX_SIDE = 1000000 };
    if (from->end - from->at < HEADER_SIZE || memcmp(from->at + WIDTH_AT - 4, "IHDR", 4) != 0)
        return problem_set(from->error, PROBLEM_MALFORMED, "the file has no whole PNG header");
    uint32_t width = png_get_uint_32(from->at + WIDTH_AT);
    uint32_t height = png_get_uint_32(from->at + HEIGHT_AT);
    if ((uint64_t)width * height <= from->allowed->pixels && GREATER(width, height) <= MAX_SIDE)
        return true;
    return problem_coded(from->error, CODE_OVER_LIMIT,
                         "the image is %ux%u; the limit is %llu pixels, and %d a side", width,
                         height, (unsigned long long)from->allowed->pixels, MAX_SIDE);
}

static bool read_shades(png_structp png, png_infop info, decoding *from) {
    if (setjmp(png_jmpbuf(png))) return from->surplus > FEED_BYTES;
    png_set_read_fn(png, from, take_bytes);
    /* Text and colour profiles may be compressed, and would be unpacked for nothing. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    png_set_read_user_transform_fn(png, take_row);
    png_set_compression_buffer_size(png, FEED_BYTES);
    png_read_update_info(png, info);

    raster *image = from->image;
    image->width = png_get_image_width(png, info);
    image->height = png_get_image_height(png, info);
    image->pixels = xcalloc(image->width, image->height);
    from->pixels_left = (uint64_t)image->width * image->height;
    from->interlaced = png_get_interlace_type(png, info) == PNG_INTERLACE_ADAM7;
    for (; from->pass < (from->interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); from->pass++)
        read_pass(png, from);
    return true;
}

bool raster_decode(const uint8_t *bytes, size_t size, bool marks_clear, const limits *allowed,
                   raster *image, problem *error) {
    *image = (raster){0};
    decoding from = {bytes, size ? bytes + size : bytes, allowed,
                     image, .marks_clear = marks_clear,  .error = error};
    if (!check_size(&from)) return false;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, fail, ignore);
    png_infop info = png_create_info_struct(png);
    if (!info) abort();
    bool read = read_shades(png, info, &from);
    png_destroy_read_struct(&png, &info, NULL);
    return read;
}
