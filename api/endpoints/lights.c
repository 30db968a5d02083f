#include "solvers/lights/lights.h"

#include <stdio.h>

#include "api/endpoint.h"

static void explain(const struct grid *grid, const struct result *result,
                    char reason[REASON_SIZE]) {
    int a = 0;
    while (!result->marks[a]) {
        a++;
    }
    int b = result->marks[a + 1] ? a + 1 : a + grid->cols;
    snprintf(reason, REASON_SIZE,
             "The open neighbours [%d, %d] and [%d, %d] show %d and %d, but light fades by only 1 "
             "a step.",
             a / grid->cols, a % grid->cols, b / grid->cols, b % grid->cols, grid->cells[a],
             grid->cells[b]);
}

/* A shade has a digit from 1 to 9 in it, with finer steps for the heat map. */
enum {
    SHADES_PER_DIGIT = 25,
    DIMMEST_SHADE = SHADES_PER_DIGIT,
    SHADE_RANGE = 8 * SHADES_PER_DIGIT
};

/* Stretches the lit cells over the shades. A map within 1 to 9 keeps its own digits. */
static void shade(const struct grid *grid, const struct result *result, uint8_t *shades) {
    (void)result;
    int least = LIGHTS_MAX_BRIGHTNESS;
    int most = 0;
    for (size_t i = 0; i < grid_size(grid); i++) {
        int cell = grid->cells[i];
        least = cell > 0 && cell < least ? cell : least;
        most = cell > most ? cell : most;
    }
    if (most <= 9 || least == most) {
        least = 1;
        most = most > 9 ? most : 9;
    }
    for (size_t i = 0; i < grid_size(grid); i++) {
        if (grid->cells[i] > 0) {
            shades[i] = DIMMEST_SHADE + (grid->cells[i] - least) * SHADE_RANGE / (most - least);
        }
    }
}

static uint32_t heat(int level) {
    static const uint32_t RAMP[] = {0x43276F, 0x8F3277, 0xD9545A, 0xF9963F, 0xFFD670, 0xFFD670};
    int at = (level - DIMMEST_SHADE) * 4 * 255 / SHADE_RANGE;
    return colour_between(RAMP[at / 255], RAMP[at / 255 + 1], at % 255);
}

static struct look look(int cell, int mark, int level, bool infeasible) {
    static const char DIGITS[][2] = {".", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    if (cell == LIGHTS_WALL) {
        return look_of_wall();
    }
    uint32_t fill = cell > 0 ? heat(level) : COLOUR_FLOOR;
    if (!mark) {
        return (struct look){.glyph = DIGITS[level / SHADES_PER_DIGIT], .fill = fill};
    }
    if (infeasible) {
        return (struct look){"X", fill, SHAPE_CROSS, COLOUR_CONFLICT, COLOUR_CONFLICT};
    }
    return (struct look){"*", fill, SHAPE_DOT | SHAPE_STAR, COLOUR_WHITE, COLOUR_WHITE};
}

#define MAP_LEGEND "# wall   . dark   1-9 brightness (scaled if the map goes past 9)"

static const struct picture_style PICTURE = {
    .shade = shade,
    .look = look,
    .legend = "* lamp   " MAP_LEGEND,
    .conflict_legend = "X conflict   " MAP_LEGEND,
};

static const struct option_rule GENERATOR_RULES[] = {
    [LIGHTS_RANDOM_WALLS] = {"walls", OPTION_NUMBER, 0, 1, 0.1, NULL},
    [LIGHTS_RANDOM_LAMPS] = {"lamps", OPTION_NUMBER, 0, 1, 0.04, NULL},
    [LIGHTS_RANDOM_BRIGHTNESS] = {"brightness", OPTION_INTEGER, 1, LIGHTS_MAX_BRIGHTNESS, 9, NULL},
    {0},
};

const struct endpoint LIGHTS_ENDPOINT = {
    .name = "lights",
    .cells = {LIGHTS_WALL, LIGHTS_MAX_BRIGHTNESS, false,
              "-1 (wall) or a brightness from 0 to 10000"},
    .solve = lights_solve,
    .solution_member = "lamps",
    .solution_detail = cells_write_value,
    .unit = "lamp",
    .units = "lamps",
    .explain = explain,
    .picture = &PICTURE,
    .generate = lights_random,
    .generator_rules = GENERATOR_RULES,
};
