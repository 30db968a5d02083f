/* The elimination's work follows from four numbers: the elements of the equations, the width of the
 * front, the seeds, and how much of the front an update changes. The first three are counted or
 * bounded here. For the last, a pivot under a shape is young and has spread to few rows, whereas
 * listed moves may lie anywhere. The prices are measured: see docs/games.md.
 */
#include "solvers/toggle/rules/cost.h"

#include <math.h>
#include <stdlib.h>

#include "solvers/toggle/rules/equations.h"

/* In nanoseconds. */
static const double CELL_NS = 100;
static const double ELEMENT_NS = 35;
static const double BINARY_WORD_NS = 0.4;
static const double WORD_NS = 0.7;
static const double ROW_NS = 2.5;         /* to look at a row of the front in an update */
static const double FACTOR_ADDITIONS = 4; /* to add a multiple other than 1 or -1 */
static const double SHAPE_DENSITY = 0.06; /* the share of the front that a young pivot changes */
static const double SURPLUS_UPDATES = 2;  /* to retire a seed that no condition takes away */

struct load {
    double cells;
    double elements;
    double additions; /* of rows, for each element */
    double front;
    double seeds;
    double wide_updates; /* of the seeds, those that may change the whole front */
};

static double load_ns(const struct load *load, int states) {
    struct ring ring;
    ring_start(&ring, states, CPU_PORTABLE);
    double words = 1 + fmin(load->seeds, load->front) / ring.packing.lanes;
    double row_ns = words * (states == 2 ? BINARY_WORD_NS : WORD_NS);
    double changes = load->wide_updates / 2 + SHAPE_DENSITY * load->seeds;
    return load->cells * CELL_NS + load->elements * (ELEMENT_NS + load->additions * row_ns) +
           load->front * (load->seeds * ROW_NS + changes * row_ns);
}

/* What a board of presses has at any size. */
struct pattern {
    int reach;   /* the lines that a press spans, less one */
    int breadth; /* the same across them */
    int offsets;
    double pressed; /* the share of the cells that can be pressed */
    double seeded;  /* and the updates for each cell, away from the edges */
};

/* A press is defined by the first cell that it reaches, and is a seed if that has no target. */
static struct pattern pattern_of(const struct toggle_instance *instance) {
    const struct grid *grid = &instance->grid;
    struct toggle_moves moves;
    toggle_moves_start(&moves, instance);
    struct pattern pattern = {.offsets = moves.offset_count};
    struct toggle_offset first = moves.offsets[0];
    bool turned = toggle_sweeps_columns(grid);
    for (int i = 0; i < moves.offset_count; i++) {
        first = turned && moves.offsets[i].right < first.right ? moves.offsets[i] : first;
        for (int j = 0; j < i; j++) {
            int down = abs(moves.offsets[i].down - moves.offsets[j].down);
            int right = abs(moves.offsets[i].right - moves.offsets[j].right);
            pattern.reach = (int)fmax(pattern.reach, turned ? right : down);
            pattern.breadth = (int)fmax(pattern.breadth, turned ? down : right);
        }
    }
    int size = (int)grid_size(grid);
    int shift = first.down * grid->cols + first.right;
    int pressed = 0;
    int seeded = 0;
    int counted = 0;
    for (int cell = 0; cell < size; cell++) {
        bool allowed = toggle_allows(instance, cell);
        bool inside = cell + shift >= 0 && cell + shift < size;
        pressed += allowed;
        counted += toggle_target(instance, cell) != TOGGLE_ANY;
        seeded += allowed & (inside && toggle_target(instance, cell + shift) == TOGGLE_ANY);
    }
    pattern.pressed = (double)pressed / size;
    pattern.seeded = (seeded + SURPLUS_UPDATES * fmax(pressed - counted, 0)) / size;
    return pattern;
}

static double presses_ns(const struct toggle_instance *instance, const struct pattern *pattern,
                         double lines, double width) {
    struct load load = {.cells = lines * width, .additions = 1};
    double edge_seeds = 0;
    if (instance->lines) {
        load.elements = 2 * load.cells;
    } else if (toggle_is_cross(instance)) {
        load.elements = (3 + 4 * pattern->pressed) * load.cells;
        load.front = 3 * width;
        edge_seeds = width + lines;
    } else {
        load.elements = pattern->offsets * pattern->pressed * load.cells;
        load.front = (pattern->reach * width + pattern->breadth) * (instance->wrap ? 2 : 1);
        edge_seeds = load.front / 2 + pattern->breadth * lines / 2;
    }
    load.seeds = edge_seeds + pattern->seeded * load.cells;
    load.wide_updates = edge_seeds;
    return load_ns(&load, instance->states);
}

/* A move is on the front from the first line that it reaches to the last. */
static int listed_front(const struct toggle_instance *instance) {
    const struct toggle_move_list *list = &instance->listed;
    const struct grid *grid = &instance->grid;
    int changes[GRID_MAX_SIDE + 1] = {0};
    for (int move = 0; move < list->count; move++) {
        int first = GRID_MAX_SIDE;
        int end = 0;
        for (uint32_t at = list->starts[move]; at < list->starts[move + 1]; at++) {
            int cell = list->steps[at].index;
            int line = toggle_sweeps_columns(grid) ? cell % grid->cols : cell / grid->cols;
            first = line < first ? line : first;
            end = line >= end ? line + 1 : end;
        }
        changes[first] += end > 0;
        changes[end] -= end > 0;
    }
    int most = 0;
    for (int line = 0, count = 0; line < GRID_MAX_SIDE; line++) {
        count += changes[line];
        most = count > most ? count : most;
    }
    return most;
}

static double listed_ns(const struct toggle_instance *instance, double moves, double front) {
    const struct toggle_move_list *list = &instance->listed;
    double cells = (double)grid_size(&instance->grid);
    const struct load load = {
        .cells = cells + moves,
        .elements = moves * list->starts[list->count] / fmax(list->count, 1),
        .additions = instance->states > 3 ? FACTOR_ADDITIONS : 1,
        .front = front,
        .seeds = moves,
        .wide_updates = fmin(moves, cells),
    };
    return load_ns(&load, instance->states);
}

int64_t toggle_first_answer_ns(const struct toggle_instance *instance) {
    const struct grid *grid = &instance->grid;
    if (instance->goal == TOGGLE_EXACT && toggle_is_classic(instance)) {
        return 0;
    }
    if (instance->listed.starts) {
        return (int64_t)fmin(listed_ns(instance, instance->listed.count, listed_front(instance)),
                             1e18);
    }
    const struct pattern pattern = pattern_of(instance);
    return (int64_t)presses_ns(instance, &pattern, fmax(grid->rows, grid->cols),
                               fmin(grid->rows, grid->cols));
}

/* A twentieth is kept in hand, since a part of a board does not have quite the whole's shares. */
int toggle_largest_side(const struct toggle_instance *instance, int64_t ns) {
    const struct pattern pattern = pattern_of(instance);
    int side = 0;
    while (side < GRID_MAX_SIDE &&
           presses_ns(instance, &pattern, side + 1, side + 1) <= 0.95 * (double)ns) {
        side++;
    }
    return side;
}

int toggle_most_moves(const struct toggle_instance *instance, int64_t ns) {
    enum { STEP = 100 };
    int moves = 0;
    while (moves < instance->listed.count &&
           listed_ns(instance, moves + STEP, moves + STEP) <= (double)ns) {
        moves += STEP;
    }
    return moves;
}
