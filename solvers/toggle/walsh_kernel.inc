/* The kernel for one lane type and one vector size. walsh_kernels.c includes it for each, with
 * NAME, LANE, BYTES, TARGET, ABS and SIGNS defined.
 */
#define VECTOR NAME(vector)
#define PER_ROW (WALSH_ROW_BYTES / BYTES)

typedef LANE VECTOR __attribute__((vector_size(BYTES), may_alias));
typedef uint32_t NAME(words) __attribute__((vector_size(BYTES)));

TARGET static INLINE void NAME(butterflies)(VECTOR *v, int count) {
    UNROLL for (int half = 1; half < count; half *= 2) {
        UNROLL for (int i = 0; i < count; i++) {
            if (!(i & half)) {
                VECTOR difference = v[i] - v[i + half];
                v[i] += v[i + half];
                v[i + half] = difference;
            }
        }
    }
}

/* Transforms `count` values that lie `stride` apart, all over the table. */
TARGET static INLINE void NAME(pass)(VECTOR *rows, size_t size, size_t stride, int count) {
    for (VECTOR *group = rows; group < rows + size; group += count * stride) {
        for (VECTOR *at = group; at < group + stride; at++) {
            VECTOR v[WALSH_RADIX];
            UNROLL for (int j = 0; j < count; j++) {
                v[j] = at[j * stride];
            }
            NAME(butterflies)(v, count);
            UNROLL for (int j = 0; j < count; j++) {
                at[j * stride] = v[j];
            }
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

/* Sums the terms of each row, and transforms the top three bits while the sums are in registers. */
TARGET static INLINE void NAME(gather)(const struct walsh_table *table, size_t eighth) {
    const uint32_t *slot_end = table->slot_ends;
    const uint32_t *offsets = table->offsets;
    const uint32_t *weights = table->weights;
    const char *patterns = table->patterns;
    VECTOR *rows = (VECTOR *)table->rows;
    size_t term = 0;
    for (VECTOR *at = rows; at < rows + eighth; at += PER_ROW) {
        VECTOR v[PER_ROW][WALSH_RADIX];
        UNROLL for (int j = 0; j < WALSH_RADIX; j++) {
            UNROLL for (int part = 0; part < PER_ROW; part++) {
                v[part][j] = (VECTOR){0};
            }
            for (size_t end = *slot_end++; term < end; term++) {
                VECTOR weight = (VECTOR)((NAME(words)){0} + weights[term]);
                const VECTOR *pattern = (const VECTOR *)(patterns + offsets[term]);
                UNROLL for (int part = 0; part < PER_ROW; part++) {
                    v[part][j] += weight * pattern[part];
                }
            }
        }
        UNROLL for (int part = 0; part < PER_ROW; part++) {
            NAME(butterflies)(v[part], WALSH_RADIX);
            UNROLL for (int j = 0; j < WALSH_RADIX; j++) {
                at[j * eighth + part] = v[part][j];
            }
        }
    }
}

TARGET static void NAME(fill)(const struct walsh_table *table) {
    VECTOR *rows = (VECTOR *)table->rows;
    size_t size = (size_t)PER_ROW << table->row_bits;
    size_t block = (size_t)PER_ROW * WALSH_BLOCK;
    size_t stride = size / WALSH_RADIX;
    NAME(gather)(table, stride);
    while (stride >= WALSH_RADIX * block) {
        stride /= WALSH_RADIX;
        NAME(pass)(rows, size, stride, WALSH_RADIX);
    }
    if (stride == 4 * block) {
        NAME(pass)(rows, size, block, 4);
    } else if (stride == 2 * block) {
        NAME(pass)(rows, size, block, 2);
    }
}

/* Transforms three bits of a block. For the other two, |a| + |b| + |c| + |d| bounds all four
 * outcomes. Returns the sign bits of the bytes, where a lane is negative if it stays below. */
TARGET static INLINE uint64_t NAME(below)(const VECTOR *block, VECTOR floor) {
    VECTOR excess[WALSH_RADIX];
    UNROLL for (int j = 0; j < WALSH_RADIX; j++) {
        excess[j] = -floor;
    }
    UNROLL for (int first = 0; first < WALSH_BLOCK; first += WALSH_RADIX) {
        VECTOR v[WALSH_RADIX];
        UNROLL for (int j = 0; j < WALSH_RADIX; j++) {
            v[j] = block[(first + j) * PER_ROW];
        }
        NAME(butterflies)(v, WALSH_RADIX);
        UNROLL for (int j = 0; j < WALSH_RADIX; j++) {
            excess[j] += (VECTOR)ABS(v[j]);
        }
    }
    UNROLL for (int j = 1; j < WALSH_RADIX; j++) {
        excess[0] &= excess[j];
    }
    return SIGNS(excess[0]);
}

TARGET static int NAME(find)(const struct walsh_table *table, int block, int floor,
                             uint64_t *suspects) {
    const uint64_t last_bytes = sizeof(LANE) == 2 ? 0xAAAAAAAAAAAAAAAAU : 0x8888888888888888U;
    VECTOR floors = (VECTOR){0} + (LANE)floor;
    for (int blocks = 1 << (table->row_bits - WALSH_BLOCK_BITS); block < blocks; block++) {
        const VECTOR *rows = (const VECTOR *)table->rows + (size_t)block * WALSH_BLOCK * PER_ROW;
        uint64_t below = 0;
        for (int part = 0; part < PER_ROW; part++) {
            below |= NAME(below)(rows + part, floors) << (part * BYTES);
        }
        if (~below & last_bytes) {
            *suspects = ~below & last_bytes;
            break;
        }
    }
    return block;
}

static const struct walsh_kernel NAME(kernel) = {NAME(flip), NAME(fill), NAME(find)};

#undef PER_ROW
#undef VECTOR
#undef NAME
#undef LANE
#undef ABS
