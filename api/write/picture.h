/* How a solved grid looks, for format=text and format=png alike.
 *
 * Colours differ in lightness, and marks in shape, so that nothing rests on telling red from green.
 */
#ifndef GRIDSOLVE_API_WRITE_PICTURE_H
#define GRIDSOLVE_API_WRITE_PICTURE_H

#include "solvers/core/result.h"

/* A set of these is drawn as one figure. */
enum shape {
    SHAPE_ARROW_NORTH = 1 << 0,
    SHAPE_ARROW_EAST = 1 << 1,
    SHAPE_ARROW_SOUTH = 1 << 2,
    SHAPE_ARROW_WEST = 1 << 3,
    SHAPE_DOT = 1 << 4,
    SHAPE_RING = 1 << 5,
    SHAPE_CROSS = 1 << 6,
    SHAPE_STAR = 1 << 7,
    SHAPE_LINE_ACROSS = 1 << 8,
    SHAPE_LINE_DOWN = 1 << 9,
    SHAPE_BRICKS = 1 << 10,
};
enum { SHAPE_COUNT = 11 };

/* Colours are 0xRRGGBB. */
struct look {
    const char *glyph; /* one column of a terminal, in at most LOOK_GLYPH_BYTES of UTF-8 */
    uint32_t fill;
    unsigned shapes;
    uint32_t ink;   /* of the shapes */
    uint32_t speck; /* of a marked cell that is too small for its shapes */
};
enum { LOOK_GLYPH_BYTES = 3 };

/* The same as in the playground. */
enum {
    COLOUR_NIGHT = 0x0B1020,
    COLOUR_FLOOR = 0x182038,
    COLOUR_WHITE = 0xFFFFFF,
    COLOUR_CONFLICT = 0x4FD8FF,
    COLOUR_SEEN = 0x1C4577,
    COLOUR_SIGHT = 0x5BA4E6,
    COLOUR_BLIND = 0xFFA43B,
};

static inline struct look look_of_wall(void) {
    return (struct look){.glyph = "#", .fill = 0x6B7690, .shapes = SHAPE_BRICKS, .ink = 0x4C566E};
}

enum { SCENE_NO_MARK = -1 };

/* What a picture shows. */
struct scene {
    const void *instance;
    const struct grid *grid;
    const struct list *solution;   /* or the conflict */
    const struct verdict *verdict; /* NULL for a conflict */
    const int16_t *marks;          /* for each cell, the value of its entry, or SCENE_NO_MARK */
    size_t mark_count;
    const uint8_t *shades;
};

static inline bool scene_is_marked(const struct scene *scene, int cell) {
    return scene->marks[cell] != SCENE_NO_MARK;
}

struct picture_style {
    /* Works out what a cell's look needs from other cells, into a zeroed byte for each. NULL if
     * it needs nothing. */
    void (*shade)(const struct scene *scene, uint8_t *shades);
    struct look (*look)(const struct scene *scene, int cell);
    const char *(*legend)(const struct scene *scene); /* of the glyphs */
};

/* The colour that lies `share` 255ths of the way from one to the other. */
static inline uint32_t colour_between(uint32_t from, uint32_t to, unsigned share) {
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t sum = ((from >> shift) & 255) * (255 - share) + ((to >> shift) & 255) * share;
        mixed |= (sum / 255) << shift;
    }
    return mixed;
}

#endif
