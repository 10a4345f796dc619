/* Checksums stop almost every changed image at the door, so the input is also drawn as one. */
#include "common/base/memory.h"
#include "common/formats/raster.h"
#include "tests/fuzz/reader.h"

static void fuzz_as_pixels(const uint8_t *data, size_t size) {
    enum { HEADER = 2 };
    uint32_t width = size > HEADER ? 1 + data[0] % 24 : 0;
    if (!width || size - HEADER < width) return;
    uint32_t colours = data[1] & 0x80 ? INK_COUNT : 2;
    uint8_t *pixels = xmalloc(size, 1);
    for (size_t i = HEADER; i < size; i++)
        pixels[i - HEADER] = data[i] % colours;
    palette_image image = {width, (size - HEADER) / width, pixels, ink_colours, INK_COUNT};
    buffer file = {0};
    palette_image_write(&image, 1 + data[1] % 3, &file);
    fuzz_reader("png", (const uint8_t *)file.data, file.size);
    buffer_free(&file);
    free(pixels);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_as_pixels(data, size);
    return fuzz_reader("png", data, size);
}
