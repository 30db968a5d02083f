#include "solvers/toggle/toggle.h"

#include <stdio.h>

#include "api/generators/generator.h"
#include "api/problem.h"

static bool solve(const void *instance, const struct context *context, struct result *result) {
    return toggle_solve(instance, context, result);
}

static const char *forbids(const void *instance, struct entry entry) {
    return toggle_forbids(instance, entry);
}

static bool check(const void *instance, const struct list *solution, const struct context *context,
                  struct verdict *verdict) {
    return toggle_check(instance, solution, context, verdict);
}

static struct terms terms(const void *instance) {
    (void)instance;
    static const struct list_form PRESSES = {
        .name = "presses", .entry = "[row, col]", .value = LIST_ONCE};
    return (struct terms){&PRESSES, &LIST_OF_CELLS, "press", "presses"};
}

static void explain(const void *instance, const struct list *conflict, char reason[REASON_SIZE]) {
    const struct grid *grid = instance;
    int on = 0;
    for (size_t i = 0; i < conflict->count; i++) {
        on += grid->cells[conflict->entries[i].index] == TOGGLE_ON;
    }
    snprintf(reason, REASON_SIZE,
             "Every press flips an even number of the %zu conflict cells, but an odd number of "
             "them (%d) is on.",
             conflict->count, on);
}

static struct look look(const struct scene *scene, int cell) {
    bool on = scene->grid->cells[cell] == TOGGLE_ON;
    uint32_t fill = on ? 0xFFC24B : 0x232D4B;
    if (!scene_is_marked(scene, cell)) {
        return (struct look){.glyph = on ? "O" : ".", .fill = fill};
    }
    uint32_t speck = on ? COLOUR_WHITE : 0x3D8BFF;
    if (!scene->verdict) {
        return (struct look){on ? "X" : "x", fill, SHAPE_CROSS, COLOUR_CONFLICT, speck};
    }
    return (struct look){on ? "@" : "+", fill, SHAPE_RING, COLOUR_WHITE, speck};
}

static const char *legend(const struct scene *scene) {
    return scene->verdict ? "O on   . off   @ press (on)   + press (off)"
                          : "O on   . off   X conflict (on)   x conflict (off)";
}

const struct problem TOGGLE_PROBLEM = {
    .name = "toggle",
    .summary = "the fewest presses that clear a Lights Out board",
    .cells = {.min = TOGGLE_OFF, .max = TOGGLE_ON, .bulbs = true, .meaning = "1 (on) or 0 (off)"},
    .instance_size = sizeof(struct toggle_instance),
    .solutions =
        (const struct option_rule[]){SOLUTION_MEMBER("presses", "the presses to check"), {0}},
    .solve = solve,
    .forbids = forbids,
    .check = check,
    .check_ns_per_cell = 15,
    .terms = terms,
    .explain = explain,
    .picture = &(const struct picture_style){.look = look, .legend = legend},
    .generator = &TOGGLE_GENERATOR,
};
