#include "server/work/job.h"

const char *const LANE_NAMES[] = {"quick", "bulk", "search"};
const char *const PHASE_NAMES[] = {"queue", "decode", "solve", "encode"};

enum { TRIAL_WORK = 1000000 };
#define QUICK_WORK (5 * MILLISECOND)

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
    return job->exchange.body.size > JOB_SMALL_BODY ? LANE_BULK : LANE_QUICK;
}

/* A job that starts in the last quarter of the time cap could not promise to end within it. */
static bool waited_too_long(const struct job *job, const struct settings *settings) {
    int64_t allowed = settings->max_time_ms * MILLISECOND / 4 * 3;
    int64_t waited = job->lap - job->received;
    return waited > allowed && waited > 100 * MILLISECOND;
}

/* The margin is for the scheduler's delays on the way out. */
static int64_t end_of_search(const struct job *job) {
    int64_t limit = exchange_plan(&job->exchange).time_limit_ms * MILLISECOND;
    int64_t margin = limit / 25 < 120 * MILLISECOND ? limit / 25 : 120 * MILLISECOND;
    return job->received + limit - margin - 2 * MILLISECOND - job->wrap_up;
}

static bool has_answer(const struct job *job) {
    return exchange_stage(&job->exchange) > EXCHANGE_DECODED;
}

bool job_open(struct job *job, const struct settings *settings) {
    struct exchange *exchange = &job->exchange;
    lap(job, PHASE_QUEUE);
    if (has_answer(job)) {
        return true; /* hurried out of the search lane */
    }
    job_claim(job, settings, job->lane == LANE_QUICK ? CLAIM_SMALL : CLAIM_LARGE);
    if (waited_too_long(job, settings)) {
        return error_set(&exchange->error, ERROR_OVERLOADED,
                         "No worker was free in time to answer within %d ms. Try again shortly.",
                         settings->max_time_ms);
    }
    if (exchange_stage(exchange) == EXCHANGE_DECODED) {
        return true; /* passed on by the quick lane */
    }
    bool decoded = exchange_decode(exchange);
    lap(job, PHASE_DECODE);
    if (decoded) {
        job->wrap_up = exchange_plan(exchange).reply_ns;
        job->stop_at = end_of_search(job);
    }
    return decoded;
}

bool job_is_bulky(const struct job *job) {
    struct exchange_plan plan = exchange_plan(&job->exchange);
    return plan.first_answer_ns + plan.reply_ns > QUICK_WORK;
}

static bool run(struct job *job, struct runner *runner) {
    const struct context context = {
        .budget = &job->budget, .level = cpu_best_level(), .runner = runner};
    bool ran = exchange_run(&job->exchange, context);
    lap(job, PHASE_SOLVE);
    return ran;
}

bool job_try(struct job *job) {
    if (has_answer(job)) {
        return true;
    }
    budget_start(&job->budget, BUDGET_NO_DEADLINE, TRIAL_WORK);
    return run(job, NULL);
}

/* A search starts afresh, so it needs longer than the trial took to get any further. */
static bool has_time_to_search(const struct job *job, int64_t now) {
    return job->stop_at - now > job->spent[PHASE_SOLVE];
}

bool job_wants_search(const struct job *job, int64_t now) {
    return exchange_stage(&job->exchange) == EXCHANGE_IMPROVABLE && has_time_to_search(job, now);
}

bool job_search(struct job *job, const struct settings *settings, struct runner *runner) {
    lap(job, PHASE_QUEUE);
    if (has_answer(job) && !(job_wants_search(job, job->lap) && job->budget.deadline > job->lap)) {
        return true;
    }
    size_t ceiling = job->exchange.heap.ceiling;
    job_claim(job, settings, CLAIM_LARGE);
    bool ran = run(job, runner);
    job->exchange.heap.ceiling = ceiling;
    return ran;
}

/* It is the load's doing if the job lost over a tenth of its time to others: by waiting for them,
 * or by ending early for them. */
static enum stop_reason interruption(const struct job *job) {
    if (job->hurried_for == STOP_SHUTDOWN) {
        return STOP_SHUTDOWN;
    }
    int64_t unused =
        has_time_to_search(job, job->lap) || job->lane == LANE_SEARCH ? job->stop_at - job->lap : 0;
    int64_t lost = job->spent[PHASE_QUEUE] + (unused > 0 ? unused : 0);
    int64_t limit = exchange_plan(&job->exchange).time_limit_ms * MILLISECOND;
    return lost > limit / 10 && job->stop_at > job->received ? STOP_LOAD : STOP_TIME;
}

void job_encode(struct job *job) {
    exchange_encode(&job->exchange, interruption(job));
    lap(job, PHASE_ENCODE);
}
