/* A part of the plan that is solved on its own, and how far that has come. */
#ifndef GRIDSOLVE_SOLVERS_CCTV_PART_H
#define GRIDSOLVE_SOLVERS_CCTV_PART_H

#include "solvers/cctv/model/model.h"

struct cctv_part {
    const struct cctv_model *model; /* compact, with a base of 0 */
    uint8_t *facings;               /* the best so far, by id; shared with other parts */
    uint8_t *trial;                 /* room for others; shared too */
    int cost;                       /* of the best, or INT_MAX until they have been counted */
    int bound;
    struct progress *progress; /* the totals of all parts; may be NULL */
};

static inline bool cctv_part_is_open(const struct cctv_part *part) {
    return part->bound < part->cost;
}

/* Keeps the trial facings if their cost is the lowest so far. */
static inline void cctv_part_offer(struct cctv_part *part, int cost) {
    if (cost < part->cost) {
        if (part->progress) {
            part->progress->answer -= part->cost - cost;
        }
        part->cost = cost;
        cctv_copy_facings(part->model, part->trial, part->facings);
    }
}

static inline void cctv_part_raise(struct cctv_part *part, int bound) {
    if (bound > part->bound) {
        if (part->progress) {
            part->progress->lower_bound += bound - part->bound;
        }
        part->bound = bound;
    }
}

#endif
