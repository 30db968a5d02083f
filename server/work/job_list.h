/* Jobs linked by `next`. */
#ifndef GRIDSOLVE_SERVER_WORK_JOB_LIST_H
#define GRIDSOLVE_SERVER_WORK_JOB_LIST_H

#include "server/work/job.h"

/* Starts zeroed. */
struct job_list {
    struct job *first;
    struct job *last;
    int count;
};

/* `before` is NULL for the front. */
static inline void job_list_insert(struct job_list *list, struct job *before, struct job *job) {
    struct job **link = before ? &before->next : &list->first;
    job->next = *link;
    *link = job;
    list->last = job->next ? list->last : job;
    list->count++;
}

static inline void job_list_append(struct job_list *list, struct job *job) {
    job_list_insert(list, list->last, job);
}

/* Behind all of the same rank or a lower one. */
static inline void job_list_rank(struct job_list *list, struct job *job) {
    struct job *before = list->last;
    if (before && before->rank > job->rank) {
        before = NULL;
        for (struct job *next = list->first; next->rank <= job->rank; next = next->next) {
            before = next;
        }
    }
    job_list_insert(list, before, job);
}

/* Returns false if it was not there. */
static inline bool job_list_remove(struct job_list *list, const struct job *job) {
    struct job *before = NULL;
    for (struct job **link = &list->first; *link; before = *link, link = &before->next) {
        if (*link == job) {
            *link = job->next;
            list->last = job->next ? list->last : before;
            list->count--;
            return true;
        }
    }
    return false;
}

#endif
