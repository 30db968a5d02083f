#include "api/problems/placement.h"

#include <inttypes.h>

const char *const PLACEMENT_SITE_NAMES[] = {
    [PLACEMENT_SITES_ANY] = "any", [PLACEMENT_SITES_WALLS] = "walls", NULL};

const struct cell_rules PLACEMENT_SITE_CELLS = {
    .max = 1, .bulbs = true, .meaning = "1 (a device may stand there) or 0", .pixels = PIXELS_MASK};

const struct cell_rules PLACEMENT_WEIGHT_CELLS = {
    .max = 1000, .meaning = "a weight from 0 to 1000", .pixels = PIXELS_GREY};

bool placement_validate(const struct placement *placement, const struct list_form *form, int wall,
                        const struct options *given, struct error *error) {
    if (options_given(given, "count") && options_given(given, "percent")) {
        return error_set(
            error, ERROR_INVALID_OPTION,
            "The options count and percent exclude each other. Give count for the most "
            "cover from so many devices, or percent for the fewest devices.");
    }
    const struct list *installed = &placement->installed;
    for (size_t i = 0; i < installed->count; i++) {
        if (placement->grid.cells[installed->entries[i].index] == wall) {
            return list_refuse(form, &placement->grid, installed, i,
                               "That is a wall. A device stands on an open cell, such as the one "
                               "in front of it.",
                               error);
        }
    }
    return true;
}

struct terms placement_terms(const struct placement *placement, const struct list_form *form,
                             const char *device, const char *devices) {
    if (placement->count < 0) {
        return (struct terms){form, NULL, device, devices};
    }
    if (placement->weights) {
        return (struct terms){form, NULL, "unit of weight uncovered", "units of weight uncovered"};
    }
    return (struct terms){form, NULL, "cell uncovered", "cells uncovered"};
}

static int16_t coverage_of(int result, int notes) {
    if (result < 0) {
        return COVERAGE_WALL;
    }
    if (notes & PLACEMENT_UNREACHABLE) {
        return COVERAGE_UNREACHABLE;
    }
    return notes & PLACEMENT_UNCOVERED ? COVERAGE_UNCOVERED : COVERAGE_COVERED;
}

bool placement_add_coverage(const struct grid *grid, struct heap *heap, struct verdict *verdict) {
    int16_t *coverage = heap_alloc(heap, grid_size(grid), sizeof *coverage);
    for (size_t i = 0; coverage && i < grid_size(grid); i++) {
        coverage[i] = coverage_of(verdict->layer[i], verdict->notes[i]);
    }
    extras_add(&verdict->extras, (struct extra){.name = "coverage", .layer = coverage});
    return coverage != NULL;
}

const struct list *placement_installed(const void *instance) {
    const struct placement *placement = instance;
    return &placement->installed;
}

void placement_caption(const struct scene *scene, struct buffer *out) {
    enum { TOTAL, UNCOVERED, UNREACHABLE };
    const struct extra *extras = scene->verdict->extras.items;
    buffer_printf(out, "Covered: %" PRId64 " of %" PRId64 ". Unreachable: %" PRId64 ".\n",
                  extras[TOTAL].number - extras[UNCOVERED].number, extras[TOTAL].number,
                  extras[UNREACHABLE].number);
}
