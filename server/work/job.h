/* An exchange on its way through the pool.
 *
 * Size does not tell an easy request from a hard one, so each gets a trial: a solve with about a
 * millisecond of work. Most are proven there and never meet a long search. The others wait for a
 * search worker, with the trial's answer in hand in case their time runs out first.
 */
#ifndef GRIDSOLVE_SERVER_WORK_JOB_H
#define GRIDSOLVE_SERVER_WORK_JOB_H

#include "api/exchange.h"
#include "server/settings.h"

/* Each lane has threads of its own, so that none waits behind the slower work of a later one. */
enum lane {
    LANE_QUICK,  /* small bodies: decode, trial, encode */
    LANE_BULK,   /* the same for large bodies, and for small ones that take long all the same */
    LANE_SEARCH, /* full searches */
    LANE_COUNT,
    LANE_DONE = LANE_COUNT,
};

enum phase { PHASE_QUEUE, PHASE_DECODE, PHASE_SOLVE, PHASE_ENCODE, PHASE_COUNT };

extern const char *const LANE_NAMES[LANE_COUNT];
extern const char *const PHASE_NAMES[PHASE_COUNT];

enum { JOB_SMALL_BODY = 16 << 10 };

/* Times are on the clock of budget_now. */
struct job {
    struct exchange exchange;

    int64_t received; /* the body's last byte */
    int64_t stop_at;  /* the latest end of a search, once decoded */
    int64_t wrap_up;  /* the time needed between the end of its search and its finished reply */
    int64_t lap;      /* when the last phase ended; time since then is not yet in `spent` */
    int64_t spent[PHASE_COUNT];
    struct budget budget;
    void *owner; /* for whoever submits it */

    /* Guarded by the pool's lock. */
    bool hurried;
    _Atomic enum stop_reason hurried_for; /* also read without the lock */
    enum lane lane;
    struct job *next;
    int64_t started; /* its search */
};

/* A job's allocations fail once the service holds a certain share of its memory cap. The share
 * grows from each of these kinds to the next, so that uploads leave memory for solves, large solves
 * leave some for small ones, and all of them leave some for probes. */
enum claim { CLAIM_UPLOAD, CLAIM_LARGE, CLAIM_SMALL, CLAIM_STATUS };
void job_claim(struct job *job, const struct settings *settings, enum claim claim);

/* Starts the job's clock and returns its first lane. */
enum lane job_begin(struct job *job);

/* The steps. Those that return false have ended the job, with a reply or an error. */

/* Refuses a job that waited too long, or decodes. */
bool job_open(struct job *job, const struct settings *settings);
bool job_try(struct job *job);
/* The caller has started the budget, and may move its deadline. */
bool job_search(struct job *job, const struct settings *settings, struct runner *runner);
void job_encode(struct job *job);

/* Whether a decoded job takes too long for the quick lane even without a search. */
bool job_is_bulky(const struct job *job);

/* Whether a search could still better the trial's result in the time left. */
bool job_wants_search(const struct job *job, int64_t now);

#endif
