/* Makes a PNG of any kind from the bytes, with sound checksums so that libpng goes on. */
#include "tests/fuzz/fuzz.h"

#include <libdeflate.h>

enum { MOST = 8192 };

static uint8_t *put_number(uint8_t *out, uint32_t number) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        *out++ = (uint8_t)(number >> shift);
    }
    return out;
}

static uint8_t *put_chunk(uint8_t *out, const char *kind, const uint8_t *data, size_t size) {
    uint8_t *summed = put_number(out, (uint32_t)size);
    out = mempcpy(mempcpy(summed, kind, 4), data, size);
    return put_number(out, libdeflate_crc32(0, summed, (size_t)(out - summed)));
}

/* The first bytes give the header and the sizes of a palette and its alphas. The rest is the rows.
 */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { WIDTH, HEIGHT, DEPTH, COLOUR, INTERLACED, COLOURS, ALPHAS, PLANNED };
    static uint8_t png[2 * MOST];
    static uint8_t packed[MOST];
    static struct libdeflate_compressor *compressor;
    if (size < PLANNED || size > MOST / 2) {
        return 0;
    }
    const uint8_t *rows = data + PLANNED;
    size -= PLANNED;
    compressor = compressor ? compressor : libdeflate_alloc_compressor(0);
    uint8_t header[13] = {
        [8] = (uint8_t)(1 << data[DEPTH] % 5), data[COLOUR] % 8, [12] = data[INTERLACED] % 2};
    put_number(put_number(header, data[WIDTH] < 250 ? data[WIDTH] : data[WIDTH] * 4), data[HEIGHT]);
    uint8_t *out = put_chunk(mempcpy(png, "\x89PNG\r\n\x1A\n", 8), "IHDR", header, sizeof header);
    if (data[COLOURS] > 0 && data[COLOURS] <= size) {
        out = put_chunk(out, "PLTE", rows, data[COLOURS]);
    }
    if (data[ALPHAS] > 0 && data[ALPHAS] <= size) {
        out = put_chunk(out, "tRNS", rows, data[ALPHAS]);
    }
    out = put_chunk(out, "IDAT", packed,
                    libdeflate_zlib_compress(compressor, rows, size, packed, MOST));
    for (int puzzle = 0; puzzle < READ_PUZZLES; puzzle++) {
        struct span body = {(const char *)png, (size_t)(out - png)};
        struct reading reading = read_checked(body, &READ_RULES[puzzle]);
        read_release(&reading);
    }
    return 0;
}
