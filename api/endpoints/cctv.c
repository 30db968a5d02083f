#include "solvers/cctv/cctv.h"

#include "api/endpoint.h"

/* The letters come in the order of the direction bits: NESW. */
static char *write_facing(char *out, int cell, int facing) {
    (void)cell;
    *out++ = ',';
    *out++ = '"';
    for (int bit = 0; bit < 4; bit++) {
        *out = "NESW"[bit];
        out += (facing >> bit) & 1;
    }
    *out++ = '"';
    return out;
}

/* One pass in reading order, or against it, that carries two directions of sight along. */
static void sweep(const struct grid *grid, const uint8_t *facings, int step, int across, int down,
                  uint8_t *sight) {
    uint8_t in_column[GRID_MAX_SIDE] = {0};
    int cell = step > 0 ? 0 : (int)grid_size(grid) - 1;
    for (int r = 0; r < grid->rows; r++) {
        int in_row = 0;
        for (int c = 0; c < grid->cols; c++, cell += step) {
            int passing =
                grid->cells[cell] == CCTV_WALL ? 0 : in_row | in_column[c] | facings[cell];
            in_row = passing & across;
            in_column[c] = passing & down;
            sight[cell] |= in_row | in_column[c];
        }
    }
}

/* A cell's shade is the set of directions in which cameras look through it. */
static void shade(const struct grid *grid, const struct result *result, uint8_t *shades) {
    sweep(grid, result->marks, 1, CCTV_EAST, CCTV_SOUTH, shades);
    sweep(grid, result->marks, -1, CCTV_WEST, CCTV_NORTH, shades);
}

_Static_assert((int)SHAPE_ARROW_NORTH == CCTV_NORTH && (int)SHAPE_ARROW_EAST == CCTV_EAST &&
                   (int)SHAPE_ARROW_SOUTH == CCTV_SOUTH && (int)SHAPE_ARROW_WEST == CCTV_WEST,
               "a facing is drawn as the arrows with the same bits");

static struct look look(int cell, int facing, int sight, bool infeasible) {
    (void)infeasible;
    static const char *const ARMS[] = {"",  "↑", "→", "┗", "↓", "┃", "┏", "┣",
                                       "←", "┛", "━", "┻", "┓", "┫", "┳", "╋"};
    if (cell == CCTV_WALL) {
        return look_of_wall();
    }
    if (facing) {
        return (struct look){ARMS[facing], COLOUR_NIGHT, SHAPE_DOT | facing, COLOUR_WHITE,
                             COLOUR_WHITE};
    }
    if (!sight) {
        return (struct look){.glyph = "x", .fill = 0xFFA43B};
    }
    unsigned lines = (sight & (CCTV_EAST | CCTV_WEST) ? SHAPE_LINE_ACROSS : 0) |
                     (sight & (CCTV_NORTH | CCTV_SOUTH) ? SHAPE_LINE_DOWN : 0);
    return (struct look){.glyph = ".", .fill = 0x1C4577, .shapes = lines, .ink = 0x5BA4E6};
}

static const struct picture_style PICTURE = {
    .shade = shade,
    .look = look,
    .legend = "↑ ┃ ┗ ┣ ╋ camera, pointing the ways it sees   # wall   . seen   x blind",
};

static const struct option_rule GENERATOR_RULES[] = {
    [CCTV_RANDOM_WALLS] = {"walls", OPTION_NUMBER, 0, 1, 0.1, NULL},
    [CCTV_RANDOM_CAMERAS] = {"cameras", OPTION_NUMBER, 0, 1, 0.05, NULL},
    {0},
};

const struct endpoint CCTV_ENDPOINT = {
    .name = "cctv",
    .cells = {CCTV_EMPTY, CCTV_WALL, false, "0 (empty), 6 (wall) or a camera of type 1 to 5"},
    .solve = cctv_solve,
    .solution_member = "cameras",
    .solution_detail = write_facing,
    .unit = "blind cell",
    .units = "blind cells",
    .picture = &PICTURE,
    .generate = cctv_random,
    .generator_rules = GENERATOR_RULES,
};
