/* Waiting searches are dealt out to the workers in turn, the most urgent to the worker that is
 * free or has run longest. If one is n-th in line behind a running search, then n + 1 searches
 * must fit between that search's start and the waiting one's limit, and each may have an equal
 * part. Deadlines are set anew whenever a list changes, so time that a search leaves unused goes
 * to the others, and one that nobody waits for has all of its own limit.
 */
#include "server/share.h"

static const struct job *skip(const struct job *job, int count) {
    for (; job && count > 0; count--) {
        job = job->next;
    }
    return job;
}

void share_time(struct job *running, const struct job *waiting, int workers) {
    int idle = workers;
    for (const struct job *job = running; job; job = job->next) {
        idle--;
    }
    waiting = skip(waiting, idle);
    for (struct job *job = running; job; job = job->next, waiting = skip(waiting, 1)) {
        int64_t deadline = job->hurried ? 0 : job->stop_at;
        int parts = 2;
        for (const struct job *behind = waiting; behind; behind = skip(behind, workers)) {
            int64_t fair = job->started + (behind->stop_at - job->started) / parts++;
            deadline = fair < deadline ? fair : deadline;
        }
        atomic_store(&job->budget.deadline, deadline);
    }
}
