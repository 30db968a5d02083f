/* A plain cell is a whole number in range, written without leading zeros: up to five digits, or a
 * minus and one digit. A block of 32 bytes is read without a branch on its content.
 *
 * Values. Every byte acts as if a number ended just before it, and adds up the digits behind it
 * from loads at earlier addresses. Two ends are never adjacent, so each 16-bit lane holds at most
 * one value, and a shuffle packs the lanes that do.
 *
 * Syntax. Each class of byte is a bit mask. Adding the ends to the blanks carries every end to
 * the next byte that is not blank, which is the only place for a delimiter.
 *
 * Whatever is not plain raises a flag before the next cell starts, and the run ends at the last
 * start before the first flag. So each cell that it keeps was seen whole, with the gap after it.
 */
#include "api/read/run.h"

#include "api/read/number.h"

#if CPU_X86
#include <immintrin.h>

#define KERNEL CPU_TARGET_AVX2 __attribute__((always_inline)) static inline

enum { BLOCK = 32, LOOK_BACK = 6 };

/* For each set of eight lanes, the shuffle that moves them to the front. */
static _Alignas(16) uint16_t packings[256][8];

__attribute__((constructor)) static void fill_packings(void) {
    for (int lanes = 0; lanes < 256; lanes++) {
        for (int lane = 0, packed = 0; lane < 8; lane++) {
            if (lanes >> lane & 1) {
                packings[lanes][packed++] = 0x0100 + 0x0202 * lane;
            }
        }
    }
}

KERNEL __m256i load(const char *at) {
    return _mm256_loadu_si256((const __m256i *)at);
}

KERNEL uint32_t bits(__m256i mask) {
    return (uint32_t)_mm256_movemask_epi8(mask);
}

KERNEL __m256i equal(__m256i bytes, char byte) {
    return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte));
}

KERNEL uint32_t bits_in(__m256i bytes, __m256i set) {
    return bits(_mm256_cmpeq_epi8(bytes, _mm256_shuffle_epi8(set, bytes)));
}

KERNEL __m256i load_set(const char set[16]) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)set));
}

/* A digit becomes its value, any other ASCII more than 9, and the rest negative. */
KERNEL __m256i load_digits(const char *at) {
    return load(at) ^ _mm256_set1_epi8('0');
}

KERNEL __m256i at_most(__m256i digits, char most) {
    return _mm256_cmpgt_epi8(_mm256_set1_epi8(most + 1), digits);
}

/* Narrows `within` to the numbers that have a digit at `at`, and gives that digit's worth. */
KERNEL __m256i weigh(const char *at, __m256i *within, char weight) {
    __m256i digits = load_digits(at);
    *within &= at_most(digits, 9);
    return _mm256_maddubs_epi16(digits & *within, _mm256_set1_epi8(weight));
}

/* The value of each number that ends before a byte in `ends`. Past 32767 it is 32767. */
KERNEL __m256i long_values(const char *at, __m256i ends) {
    __m256i within = ends;
    __m256i low = weigh(at - 1, &within, 1);
    low = _mm256_add_epi16(low, weigh(at - 2, &within, 10));
    low = _mm256_add_epi16(low, weigh(at - 3, &within, 100));
    __m256i high = weigh(at - 4, &within, 10);
    high = _mm256_add_epi16(high, weigh(at - 5, &within, 100));
    high = _mm256_min_epi16(high, _mm256_set1_epi16(INT16_MAX / 100));
    __m256i values = _mm256_adds_epi16(low, _mm256_mullo_epi16(high, _mm256_set1_epi16(100)));
    __m256i positive = _mm256_cmpeq_epi16(ends & equal(load(at - 2), '-'), _mm256_setzero_si256());
    return _mm256_sub_epi16(positive, values ^ positive);
}

KERNEL int16_t *pack_half(int16_t *out, __m128i values, uint8_t lanes) {
    __m128i packed = _mm_shuffle_epi8(values, _mm_load_si128((const __m128i *)packings[lanes]));
    _mm_storeu_si128((__m128i *)out, packed);
    return out + __builtin_popcount(lanes);
}

KERNEL int16_t *pack(int16_t *out, __m256i values, __m256i ends) {
    uint32_t lanes = bits(_mm256_packs_epi16(_mm256_slli_epi16(ends, 8) | ends, ends));
    out = pack_half(out, _mm256_castsi256_si128(values), (uint8_t)lanes);
    return pack_half(out, _mm256_extracti128_si256(values, 1), (uint8_t)(lanes >> 16));
}

/* A class of bytes in this block (high half) and the one before (low half). */
KERNEL uint64_t slide(uint64_t history, uint32_t block) {
    return history >> BLOCK | (uint64_t)block << BLOCK;
}

/* Flags a misplaced minus, a second digit after a minus or a leading zero, and a sixth digit. */
KERNEL uint32_t misspelled(uint64_t digit, uint64_t zero, uint64_t minus) {
    uint64_t second = digit & digit << 1;
    uint64_t flags = (minus & digit << 1) | (minus << 1 & ~digit) | (second & minus << 2) |
                     (digit & (zero & ~second) << 1) | (second & second << 2 & second << 4);
    return (uint32_t)(flags >> BLOCK);
}

/* Unless `wide`, a plain cell is one digit, which spares most of the work. */
KERNEL void read_blocks(struct reader *reader, const struct run_gap *gap, bool wide) {
    const __m256i blanks = load_set(gap->blanks);
    const __m256i delimiters = load_set(gap->delimiters);
    const __m256i min = _mm256_set1_epi16((int16_t)reader->rules->min);
    const __m256i max = _mm256_set1_epi16((int16_t)reader->rules->max);
    const uint32_t needed = gap->needs_delimiter ? UINT32_MAX : 0;
    const size_t room = reader->limit - reader->count;
    const char *last_block = reader->end - BLOCK;
    const char *last_start = reader->at;
    int16_t *out = reader->grid.cells + reader->count;
    size_t started = 0;
    uint64_t digit = 0;
    uint64_t zero = 0;
    uint64_t minus = 0;
    uint64_t carried = 0;

    for (const char *at = reader->at; at <= last_block; at += BLOCK) {
        __m256i bytes = load(at);
        __m256i is_digit = at_most(load_digits(at), 9);
        __m256i ends = ~is_digit & at_most(load_digits(at - 1), 9);
        __m256i values =
            wide ? long_values(at, ends)
                 : _mm256_maddubs_epi16(load_digits(at - 1) & ends, _mm256_set1_epi8(1));
        out = pack(out, values, ends);
        uint32_t flags =
            bits(_mm256_cmpgt_epi16(values, max) | _mm256_cmpgt_epi16(min, values) | bytes);

        digit = slide(digit, bits(is_digit));
        if (wide) {
            zero = slide(zero, bits(equal(bytes, '0')));
            minus = slide(minus, bits(equal(bytes, '-')));
            flags |= misspelled(digit, zero, minus);
        } else {
            flags |= (digit & digit << 1) >> BLOCK;
        }

        uint64_t number = digit | minus;
        uint32_t blank = bits_in(bytes, blanks);
        uint32_t delimiter = bits_in(bytes, delimiters);
        carried = (carried >> BLOCK) + bits(ends) + blank;
        uint32_t after_cell = (uint32_t)carried & ~blank;
        flags |= (delimiter ^ after_cell) & (delimiter | needed);
        flags |= ~((uint32_t)(number >> BLOCK) | blank | delimiter);

        uint32_t starts = (uint32_t)((number & ~(number << 1)) >> BLOCK) & (flags - 1) & ~flags;
        if (started + (size_t)__builtin_popcount(starts) > room) {
            break;
        }
        started += (size_t)__builtin_popcount(starts);
        last_start = starts ? at + (BLOCK - 1 - __builtin_clz(starts)) : last_start;
        if (flags) {
            break;
        }
    }
    reader->at = last_start;
    reader->count += started - (started > 0);
}

CPU_TARGET_AVX2 static void read_avx2(struct reader *reader, const struct run_gap *gap) {
    if (reader->rules->min < 0 || reader->rules->max > 9) {
        read_blocks(reader, gap, true);
    } else {
        read_blocks(reader, gap, false);
    }
}

void run_read(struct reader *reader, const struct run_gap *gap) {
    /* The byte before must be ASCII, or at_most would take it for a digit. */
    if (reader->level >= CPU_AVX2 && reader->at - reader->start >= LOOK_BACK &&
        reader->end - reader->at >= BLOCK && !(reader->at[-1] & 0x80) &&
        (number_is_digit(*reader->at) || *reader->at == '-')) {
        read_avx2(reader, gap);
    }
}

#else

void run_read(struct reader *reader, const struct run_gap *gap) {
    (void)reader, (void)gap;
}

#endif
