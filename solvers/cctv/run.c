#include "solvers/cctv/run.h"

#include "solvers/core/tasks.h"

enum { TASK_CHUNK_BYTES = 256 << 10 };

struct batch {
    const struct cctv_run *run;
    cctv_task_fn *task;
    void *data;
    uint64_t seed;
    atomic_bool out_of_memory;
};

static void run_task(void *data, int index, const struct context *context) {
    struct batch *batch = data;
    struct cctv_run run = {
        .budget = context->budget,
        .arena = {.heap = context->heap,
                  .chunk_bytes = batch->run->arena.chunk_bytes ? TASK_CHUNK_BYTES : 0},
        .limits = batch->run->limits,
        .rng = {batch->seed + (uint64_t)index},
    };
    if (batch->out_of_memory || cctv_halted(&run)) {
        return;
    }
    batch->task(&run, batch->data, index);
    arena_release(&run.arena, (struct arena_mark){0});
    if (run.arena.out_of_memory) {
        batch->out_of_memory = true;
    }
}

bool cctv_run_tasks(struct cctv_run *run, int count, uint64_t work_each, cctv_task_fn *task,
                    void *data) {
    if (cctv_halted(run)) {
        return false;
    }
    if (count == 1) {
        /* In the caller's arena, so that a small plan allocates nothing. */
        struct arena_mark mark = run->arena.top;
        task(run, data, 0);
        arena_release(&run->arena, mark);
        return !cctv_halted(run);
    }
    struct batch batch = {run, task, data, rng_next(&run->rng), false};
    bool lend = work_each >= CCTV_LEAST_TASK_WORK && work_each <= CCTV_MOST_TASK_WORK;
    const struct context context = {
        .budget = run->budget, .heap = run->arena.heap, .runner = lend ? run->runner : NULL};
    tasks_run(&context, count, run_task, &batch);
    run->arena.out_of_memory = batch.out_of_memory;
    return !cctv_halted(run);
}
