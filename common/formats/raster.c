#include "common/formats/raster.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

const colour ink_colours[INK_COUNT] = {
    [INK_WALL] = {0, 0, 0},       [INK_FLOOR] = {255, 255, 255}, [INK_PATH] = {121, 181, 253},
    [INK_START] = {83, 217, 131}, [INK_GOAL] = {193, 139, 251},  [INK_LOOT] = {254, 151, 199},
};

/* While decoding, a pixel is a shade up to WHITE, or WHITE plus a marker's ink. */
enum { WHITE = 255 - INK_COUNT, LEAST_CONTRAST = 48, RGBA = 4 };

typedef struct {
    const uint8_t *at, *end;
    const limits *allowed;
    raster *image;
    uint8_t *row;
    problem *error;
} decoding;

static void take_bytes(png_structp png, png_bytep bytes, size_t size) {
    decoding *from = png_get_io_ptr(png);
    if (size > (size_t)(from->end - from->at)) png_error(png, "the file is cut short");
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
    for (ink marker = INK_START; marker < INK_COUNT; marker++) {
        colour exact = ink_colours[marker];
        if (pixel[0] == exact.red && pixel[1] == exact.green && pixel[2] == exact.blue)
            return WHITE + marker;
    }
    unsigned luma = (77U * pixel[0] + 150U * pixel[1] + 29U * pixel[2]) >> 8;
    return WHITE - (255 - luma) * pixel[3] * WHITE / (255 * 255);
}

/* Interlaced passes are placed here, since libpng would need the whole image in colour. */
static void read_pass(png_structp png, decoding *from, int pass, bool interlaced) {
    raster *image = from->image;
    uint32_t columns = interlaced ? PNG_PASS_COLS(image->width, pass) : image->width;
    uint32_t rows = interlaced ? PNG_PASS_ROWS(image->height, pass) : image->height;
    for (uint32_t y = 0; columns && y < rows; y++) {
        png_read_row(png, from->row, NULL);
        size_t line = interlaced ? PNG_ROW_FROM_PASS_ROW(y, pass) : y;
        for (size_t x = 0; x < columns; x++) {
            size_t column = interlaced ? PNG_COL_FROM_PASS_COL(x, pass) : x;
            image->pixels[line * image->width + column] = shade_of(from->row + x * RGBA);
        }
    }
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
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_read_fn(png, from, take_bytes);
    /* Text and colour profiles may be compressed, and would be unpacked for nothing. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    png_read_update_info(png, info);

    raster *image = from->image;
    image->width = png_get_image_width(png, info);
    image->height = png_get_image_height(png, info);
    image->pixels = xcalloc(image->width, image->height);
    from->row = xmalloc(png_get_rowbytes(png, info), 1);
    bool interlaced = png_get_interlace_type(png, info) == PNG_INTERLACE_ADAM7;
    for (int pass = 0; pass < (interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); pass++)
        read_pass(png, from, pass, interlaced);
    return true;
}

/* Dark and light part halfway between the image's own extremes, so that grey walls count. */
static void sort_shades(raster *image) {
    size_t count = (size_t)image->width * image->height;
    unsigned darkest = WHITE, lightest = 0;
    for (size_t i = 0; i < count; i++) {
        darkest = LESSER(darkest, image->pixels[i]);
        lightest = GREATER(lightest, image->pixels[i]);
    }
    image->has_markers = lightest > WHITE;
    bool adapts = !image->has_markers && lightest >= darkest + LEAST_CONTRAST;
    unsigned middle = adapts ? (darkest + lightest) / 2 : WHITE / 2;
    for (size_t i = 0; i < count; i++) {
        unsigned shade = image->pixels[i], plain = shade > middle ? INK_FLOOR : INK_WALL;
        image->pixels[i] = shade > WHITE ? shade - WHITE : plain;
    }
}

bool raster_decode(const uint8_t *bytes, size_t size, const limits *allowed, raster *image,
                   problem *error) {
    *image = (raster){0};
    decoding from = {bytes, size ? bytes + size : bytes, allowed, image, NULL, error};
    if (!check_size(&from)) return false;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, fail, ignore);
    png_infop info = png_create_info_struct(png);
    if (!info) abort();
    bool read = read_shades(png, info, &from);
    png_destroy_read_struct(&png, &info, NULL);
    free(from.row);
    if (read) sort_shades(image);
    return read;
}
