/* Local search: turning one camera at a time. */
#ifndef GRIDSOLVE_SOLVERS_CCTV_IMPROVE_ANNEAL_H
#define GRIDSOLVE_SOLVERS_CCTV_IMPROVE_ANNEAL_H

#include "solvers/cctv/model/model.h"

struct cctv_annealer {
    const struct cctv_model *model;
    uint8_t *facings; /* by id; borrowed */
    int cost;
    int *lights;             /* by stretch: the rays that light it */
    int *exposures;          /* by stretch: what it costs to leave it dark, all else unchanged */
    struct groups crossings; /* by stretch: the other stretch and the load of each */
};

bool cctv_anneal_start(struct cctv_run *run, const struct cctv_model *model, uint8_t *facings,
                       struct cctv_annealer *annealer);

/* Takes the facings as they are now, cools from a temperature, in cells, over so many sweeps of the
 * cameras, and then turns cameras while that lowers the cost. `cost` is right even after a halt.
 * Returns false if the run halted while cooling: those facings may be better than the ones that a
 * longer run would end with, so using them would let more time give a worse answer. */
bool cctv_anneal(struct cctv_run *run, struct cctv_annealer *annealer, float temperature,
                 int sweeps);

#endif
