#include "server/work/job.h"

const char *const LANE_NAMES[] = {"quick", "bulk", "search"};
const char *const PHASE_NAMES[] = {"queue", "decode", "solve", "encode"};

enum { TRIAL_WORK = 1000000 };

/* Counts the time since the last lap toward a phase. */
static void lap(struct job *job, enum phase phase) {
    int64_t now = budget_now();
    job->spent[phase] += now - job->lap;
    job->lap = now;
}

void job_claim(struct job *job, const struct settings *settings, enum claim claim) {
    static const size_t PERCENT[] = {
        [CLAIM_UPLOAD] = 50, [CLAIM_LARGE] = 92, [CLAIM_SMALL] = 98, [CLAIM_STATUS] = 100};
    job->exchange.heap.ceiling = (size_t)settings->max_memory_mib * MIB / 100 * PERCENT[claim];
}

enum lane job_begin(struct job *job) {
    job->received = job->lap = budget_now();
    return job->generates || job->exchange.body.size > JOB_SMALL_BODY ? LANE_BULK : LANE_QUICK;
}

/* A job that starts in the last quarter of the time cap could not promise to end within it. */
static bool waited_too_long(const struct job *job, const struct settings *settings) {
    int64_t allowed = settings->max_time_ms * MILLISECOND / 4 * 3;
    int64_t waited = job->lap - job->received;
    return waited > allowed && waited > 100 * MILLISECOND;
}

/* The margin is for the scheduler's delays on the way out. */
static int64_t end_of_search(const struct job *job) {
    int64_t limit = job->exchange.time_limit_ms * MILLISECOND;
    int64_t margin = limit / 25 < 120 * MILLISECOND ? limit / 25 : 120 * MILLISECOND;
    return job->received + limit - margin - 2 * MILLISECOND - job->wrap_up;
}

bool job_open(struct job *job, const struct settings *settings) {
    struct exchange *exchange = &job->exchange;
    lap(job, PHASE_QUEUE);
    if (exchange->result.marks) {
        return true; /* hurried out of the search lane */
    }
    job_claim(job, settings, job->lane == LANE_QUICK ? CLAIM_SMALL : CLAIM_LARGE);
    if (waited_too_long(job, settings)) {
        return error_set(&exchange->error, ERROR_OVERLOADED,
                         "No worker was free in time to answer within %d ms. Try again shortly.",
                         settings->max_time_ms);
    }
    if (job->generates) {
        exchange_generate(exchange, job->default_seed);
        lap(job, PHASE_ENCODE);
        return false;
    }
    if (exchange->grid.cells) {
        return true; /* passed on by the quick lane */
    }
    bool decoded = exchange_decode(exchange, settings->max_time_ms);
    lap(job, PHASE_DECODE);
    if (decoded) {
        job->wrap_up = exchange_reserve_ns(exchange);
        job->stop_at = end_of_search(job);
    }
    return decoded;
}

static bool solve(struct job *job) {
    bool solved = exchange_solve(&job->exchange, &job->budget);
    lap(job, PHASE_SOLVE);
    return solved;
}

bool job_try(struct job *job) {
    budget_start(&job->budget, BUDGET_NO_DEADLINE, TRIAL_WORK);
    return job->exchange.result.marks || solve(job);
}

bool job_wants_search(const struct job *job, int64_t now) {
    /* A search starts afresh, so it needs longer than the trial took to get any further. */
    return result_status(&job->exchange.result) == RESULT_FEASIBLE &&
           job->stop_at - now > job->spent[PHASE_SOLVE];
}

bool job_search(struct job *job, const struct settings *settings) {
    lap(job, PHASE_QUEUE);
    if (job->exchange.result.marks &&
        !(job_wants_search(job, job->lap) && job->budget.deadline > job->lap)) {
        return true;
    }
    size_t ceiling = job->exchange.heap.ceiling;
    job_claim(job, settings, CLAIM_LARGE);
    bool solved = solve(job);
    job->exchange.heap.ceiling = ceiling;
    return solved;
}

void job_encode(struct job *job) {
    exchange_encode(&job->exchange);
    lap(job, PHASE_ENCODE);
}
