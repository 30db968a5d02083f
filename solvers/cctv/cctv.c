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
    uint8_t *marks = heap_alloc(run->arena.heap, grid_size(grid), sizeof *marks);
    struct cctv_plan plan;
    struct cctv_model model;
    if (!marks || !cctv_plan_read(run, grid, marks, &plan)) {
        return false;
    }
    struct arena_mark mark = run->arena.top;
    if (!cctv_build(run, &plan, &model)) {
        return false;
    }
    cctv_drop_dominated(run, &model, marks); /* for a fair answer even if the budget has ended */
    int bound = cctv_presolve(run, &model, marks)
                    ? cctv_schedule(run, &model, marks, grid_size(grid))
                    : model.base;
    arena_release(&run->arena, mark);
    int answer = cctv_plan_blind(run, &plan, marks);
    arena_release(&run->arena, (struct arena_mark){0});
    *result = (struct result){.answer = answer, .lower_bound = bound, .marks = marks};
    return !run->arena.out_of_memory;
}

bool cctv_solve(const struct grid *grid, struct budget *budget, struct heap *heap,
                struct result *result) {
    /* Enough for a judge's plan. Asking glibc for a block of 1 KiB or more makes it merge the small
     * free blocks that other threads were about to reuse, which costs more than such a solve. */
    _Alignas(ARENA_ALIGNMENT) char room[32 << 10];
    struct cctv_run run = {
        .budget = budget,
        .arena = {.heap = heap,
                  .chunk_bytes = 32 << 10,
                  .buffer = room,
                  .buffer_bytes = sizeof room},
        .limits = {.table_bits = 12, .iterations = 40, .patience = 100},
    };
    return cctv_solve_in(&run, grid, result);
}
