/* The steps of a solve: build the model, reduce it, search it, and count the blind cells.
 *
 * `marks` holds a valid facing for every camera from the start, and each step only replaces some
 * with better ones. The answer is counted from those marks by the rules alone, apart from the model
 * that gave the bound. docs/cctv.md has the overview.
 */
#include "solvers/cctv/cctv.h"

#include "solvers/cctv/model/build.h"
#include "solvers/cctv/presolve/dominance.h"
#include "solvers/cctv/schedule.h"
#include "solvers/cctv/solve.h"

bool cctv_solve_in(struct cctv_run *run, const struct grid *grid, struct result *result) {
    uint8_t *marks = heap_alloc(run->heap, grid_size(grid), sizeof *marks);
    struct cctv_plan plan;
    struct cctv_model model;
    if (!marks || !cctv_plan_read(run, grid, marks, &plan)) {
        return false;
    }
    struct cctv_mark mark = run->top;
    if (!cctv_build(run, &plan, &model)) {
        return false;
    }
    cctv_prune(run, &model, marks); /* for a fair answer even if the budget has ended */
    int bound = cctv_reduce(run, &model, marks) ? cctv_search(run, &model, marks, grid_size(grid))
                                                : model.base;
    cctv_release(run, mark);
    int answer = cctv_plan_blind(run, &plan, marks);
    cctv_release(run, (struct cctv_mark){0});
    *result = (struct result){.answer = answer, .lower_bound = bound, .marks = marks};
    return !run->out_of_memory;
}

bool cctv_solve(const struct grid *grid, struct budget *budget, struct heap *heap,
                struct result *result) {
    /* Enough for a judge's plan. Asking glibc for a block of 1 KiB or more makes it merge the small
     * free blocks that other threads were about to reuse, which costs more than such a solve. */
    _Alignas(CCTV_ALIGNMENT) char room[32 << 10];
    struct cctv_run run = {
        .budget = budget,
        .heap = heap,
        .floor = room,
        .floor_bytes = sizeof room,
        .limits = {.chunk_bytes = 32 << 10, .table_bits = 12, .iterations = 40, .patience = 100},
    };
    return cctv_solve_in(&run, grid, result);
}
