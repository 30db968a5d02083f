#include "solvers/toggle/toggle.h"

#include <stdio.h>

#include "api/endpoint.h"

static void explain(const struct grid *grid, const struct result *result,
                    char reason[REASON_SIZE]) {
    int on = 0;
    for (size_t i = 0; i < grid_size(grid); i++) {
        on += (result->marks[i] != 0) & (grid->cells[i] == TOGGLE_ON);
    }
    snprintf(reason, REASON_SIZE,
             "Every press flips an even number of the %zu conflict cells, but an odd number of "
             "them (%d) is on.",
             cells_count_marked(grid, result->marks), on);
}

static struct look look(int cell, int mark, int shade, bool infeasible) {
    (void)shade;
    bool on = cell == TOGGLE_ON;
    uint32_t fill = on ? 0xFFC24B : 0x232D4B;
    if (!mark) {
        return (struct look){.glyph = on ? "O" : ".", .fill = fill};
    }
    uint32_t speck = on ? COLOUR_WHITE : 0x3D8BFF;
    if (infeasible) {
        return (struct look){on ? "X" : "x", fill, SHAPE_CROSS, COLOUR_CONFLICT, speck};
    }
    return (struct look){on ? "@" : "+", fill, SHAPE_RING, COLOUR_WHITE, speck};
}

static const struct picture_style PICTURE = {
    .look = look,
    .legend = "O on   . off   @ press (on)   + press (off)",
    .conflict_legend = "O on   . off   X conflict (on)   x conflict (off)",
};

static const struct option_rule GENERATOR_RULES[] = {
    [TOGGLE_RANDOM_PRESSES] = {"presses", OPTION_NUMBER, 0, 1, 0.5, NULL},
    {0},
};

const struct endpoint TOGGLE_ENDPOINT = {
    .name = "toggle",
    .cells = {TOGGLE_OFF, TOGGLE_ON, true, "1 (on) or 0 (off)"},
    .solve = toggle_solve,
    .solution_member = "presses",
    .unit = "press",
    .units = "presses",
    .has_nullity = true,
    .explain = explain,
    .picture = &PICTURE,
    .generate = toggle_random,
    .generator_rules = GENERATOR_RULES,
};
