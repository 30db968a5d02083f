/* Waiting searches are dealt out to the workers in turn, the most urgent to the worker that is
 * free or has run longest. If one is n-th in line behind a running search, then n + 1 searches
 * and n replies must fit between that search's start and the waiting one's limit, and each search
 * may have an equal part of what the replies leave. Deadlines are set anew whenever a list changes,
 * so time that a search leaves unused goes to the others, and one that nobody waits for has all of
 * its own limit.
 */
#include "server/work/share.h"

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
        int64_t wrap_ups = job->wrap_up;
        int parts = 2;
        for (const struct job *behind = waiting; behind; behind = skip(behind, workers)) {
            int64_t fair = job->started + (behind->stop_at - job->started - wrap_ups) / parts++;
            deadline = fair < deadline ? fair : deadline;
            wrap_ups += behind->wrap_up;
        }
        atomic_store(&job->budget.deadline, deadline);
    }
}

bool share_has_time(const struct job *running, const struct job *waiting, const struct job *added,
                    int workers, int64_t now) {
    int64_t wrap_ups = 0;
    for (; running; running = running->next) {
        wrap_ups += running->wrap_up;
    }
    for (; waiting && waiting->stop_at <= added->stop_at; waiting = waiting->next) {
        wrap_ups += waiting->wrap_up;
    }
    bool on_time = now + wrap_ups / workers <= added->stop_at;
    for (wrap_ups += added->wrap_up; waiting && on_time; waiting = waiting->next) {
        on_time = now + wrap_ups / workers <= waiting->stop_at;
        wrap_ups += waiting->wrap_up;
    }
    return on_time;
}
