/* The kernel for lanes of LANE_BITS bits, at the vector level that walsh_kernels.c has set up.
 * Lanes are unsigned, so that sums may wrap on their way to a result that fits.
 */
#if LANE_BITS == 32
#define SUM int32_t
#define ABS ABS_32
#else
#define SUM int16_t
#define ABS ABS_16
#endif
#define VECTOR NAME(vector)
#define SUMS NAME(sums)
#define PER_ROW (WALSH_ROW_BYTES / BYTES)
#define BLOCK (WALSH_BLOCK * PER_ROW)

typedef JOIN(uint, LANE_BITS, _t) VECTOR __attribute__((vector_size(BYTES), may_alias));
typedef SUM SUMS __attribute__((vector_size(BYTES)));
typedef uint16_t NAME(pairs) __attribute__((vector_size(BYTES)));
typedef uint32_t NAME(words) __attribute__((vector_size(BYTES)));

/* The transform across `count` parts of `size` vectors each. */
TARGET static INLINE void NAME(pass)(VECTOR *parts, size_t size, int count) {
    for (VECTOR *at = parts; at < parts + size; at++) {
        VECTOR v[WALSH_RADIX];
        UNROLL for (int j = 0; j < count; j++) {
            v[j] = at[j * size];
        }
        BUTTERFLIES(v, count, PLUS, MINUS);
        UNROLL for (int j = 0; j < count; j++) {
            at[j * size] = v[j];
        }
    }
}

TARGET static void NAME(flip)(const struct walsh_table *table, int bit) {
    uint32_t *restrict offsets = table->offsets;
    const uint32_t *restrict outers = table->outers;
    for (int i = 0, count = table->count; i < count; i++) {
        offsets[i] ^= ((outers[i] >> bit) & 1) << WALSH_NEGATE_BIT;
    }
}

/* Sums the terms of each row, and transforms the three bits above those of a block while the sums
 * are in registers. */
TARGET static NOINLINE void NAME(gather)(const struct walsh_table *table, size_t first_row) {
    const struct walsh_slot *slot = table->slots + first_row;
    const uint32_t *offsets = table->offsets;
    const uint32_t *doubles = table->doubles;
    const char *patterns = table->patterns;
    VECTOR *rows = (VECTOR *)table->rows + first_row * PER_ROW;
    size_t term = first_row ? slot[-1].end : 0;
    for (VECTOR *at = rows; at < rows + BLOCK; at += PER_ROW) {
        VECTOR v[PER_ROW][WALSH_RADIX];
        UNROLL for (int j = 0; j < WALSH_RADIX; j++, slot++) {
            VECTOR sum[PER_ROW];
            UNROLL for (int part = 0; part < PER_ROW; part++) {
                sum[part] = (VECTOR)((NAME(words)){0} + slot->sum);
            }
            for (size_t end = slot->end; term < end; term++) {
                VECTOR doubled = (VECTOR)((NAME(words)){0} + doubles[term]);
                const VECTOR *pattern = (const VECTOR *)(patterns + offsets[term]);
                UNROLL for (int part = 0; part < PER_ROW; part++) {
                    sum[part] -= doubled & pattern[part];
                }
            }
            UNROLL for (int part = 0; part < PER_ROW; part++) {
                v[part][j] = sum[part];
            }
        }
        UNROLL for (int part = 0; part < PER_ROW; part++) {
            BUTTERFLIES(v[part], WALSH_RADIX, PLUS, MINUS);
            UNROLL for (int j = 0; j < WALSH_RADIX; j++) {
                at[j * BLOCK + part] = v[part][j];
            }
        }
    }
}

/* Transforms the bits from those of a block up to `bits`, depth first to stay in the cache. */
TARGET static void NAME(fill_part)(const struct walsh_table *table, size_t first_row, int bits) {
    int left = bits - WALSH_BLOCK_BITS - WALSH_RADIX_BITS;
    if (left == 0) {
        NAME(gather)(table, first_row);
        return;
    }
    int now = left < WALSH_RADIX_BITS ? left : WALSH_RADIX_BITS;
    size_t part_rows = (size_t)1 << (bits - now);
    for (int part = 0; part < 1 << now; part++) {
        NAME(fill_part)(table, first_row + part * part_rows, bits - now);
    }
    VECTOR *rows = (VECTOR *)table->rows + first_row * PER_ROW;
    if (now == 1) {
        NAME(pass)(rows, part_rows * PER_ROW, 2);
    } else if (now == 2) {
        NAME(pass)(rows, part_rows * PER_ROW, 4);
    } else {
        NAME(pass)(rows, part_rows * PER_ROW, WALSH_RADIX);
    }
}

TARGET static void NAME(fill)(const struct walsh_table *table) {
    NAME(fill_part)(table, 0, table->row_bits);
}

#if LANE_BITS == 8 && defined(MM)
/* As the variant below, but in saturating bytes. A value that saturates leaves at least one result
 * of size 127, because max(|a + b|, |a - b|) >= |a|, and so its lane is a suspect too. */
TARGET static INLINE uint64_t NAME(candidates)(const VECTOR *block, int threshold) {
    NATIVE sums[WALSH_RADIX];
    NATIVE largest = {0};
    UNROLL for (int first = 0; first < WALSH_BLOCK; first += WALSH_RADIX) {
        NATIVE v[WALSH_RADIX];
        UNROLL for (int j = 0; j < WALSH_RADIX; j++) {
            v[j] = (NATIVE)block[(first + j) * PER_ROW];
        }
        BUTTERFLIES(v, WALSH_RADIX, MM(adds_epi8), MM(subs_epi8));
        UNROLL for (int j = 0; j < WALSH_RADIX; j++) {
            NATIVE size = MM(abs_epi8)(v[j]);
            sums[j] = first ? MM(adds_epu8)(sums[j], size) : size;
            largest = MM(max_epu8)(largest, size);
        }
    }
    UNROLL for (int j = 1; j < WALSH_RADIX; j++) {
        sums[0] = MM(max_epu8)(sums[0], sums[j]);
    }
    uint8_t least = threshold < UINT8_MAX ? threshold : UINT8_MAX;
    return SIGNS((VECTOR)((VECTOR)sums[0] >= least) | ((VECTOR)largest + 1));
}
#else
/* Transforms three bits of a block. For the other two, |a| + |b| + |c| + |d| bounds all four
 * outcomes. Returns a bit for the last byte of each lane that may reach the threshold. Lanes of one
 * byte are widened in two halves: the odd ones, then the even ones. */
TARGET static INLINE uint64_t NAME(candidates)(const VECTOR *block, int threshold) {
    const uint64_t last_bytes = LANE_BITS == 32 ? 0x8888888888888888U : 0xAAAAAAAAAAAAAAAAU;
    uint64_t found = 0;
    for (int half = 0; half < (LANE_BITS == 8 ? 2 : 1); half++) {
        SUMS excess[WALSH_RADIX];
        UNROLL for (int j = 0; j < WALSH_RADIX; j++) {
            excess[j] = (SUMS){0} - (SUM)threshold;
        }
        UNROLL for (int first = 0; first < WALSH_BLOCK; first += WALSH_RADIX) {
            SUMS v[WALSH_RADIX];
            UNROLL for (int j = 0; j < WALSH_RADIX; j++) {
                VECTOR lanes = block[(first + j) * PER_ROW];
                v[j] = LANE_BITS == 8 ? (SUMS)((NAME(pairs))lanes << (8 * half)) >> 8 : (SUMS)lanes;
            }
            BUTTERFLIES(v, WALSH_RADIX, PLUS, MINUS);
            UNROLL for (int j = 0; j < WALSH_RADIX; j++) {
                excess[j] += (SUMS)ABS(v[j]);
            }
        }
        UNROLL for (int j = 1; j < WALSH_RADIX; j++) {
            excess[0] &= excess[j];
        }
        found |= (SIGNS(~excess[0]) & last_bytes) >> half;
    }
    return found;
}
#endif

TARGET static uint64_t NAME(screen)(const struct walsh_table *table, int block, int threshold) {
    const VECTOR *rows = (const VECTOR *)table->rows + (size_t)block * BLOCK;
    uint64_t found = 0;
    UNROLL for (int part = 0; part < PER_ROW; part++) {
        found |= NAME(candidates)(rows + part, threshold) << (part * BYTES);
    }
    return found;
}

static const struct walsh_kernel NAME(kernel) = {NAME(flip), NAME(fill), NAME(screen)};

#undef BLOCK
#undef PER_ROW
#undef VECTOR
#undef SUMS
#undef SUM
#undef ABS
#undef LANE_BITS
