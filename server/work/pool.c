/* One lock guards every list and count here, and the fields of a job that job.h names. The rest
 * of a job belongs to the one worker that has taken it.
 */
#include "server/work/pool.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "server/work/crew.h"
#include "server/work/share.h"

/* jansson's deepest nesting needs a quarter of this. */
#define STACK_BYTES (2 * MIB)

/* Most quick jobs cost less than waking a thread, so one worker takes them all until it falls this
 * far behind. */
#define QUICK_BACKLOG (MILLISECOND / 2)

/* Linked by `next`. `end` is the link that holds NULL. */
struct job_list {
    struct job *first;
    struct job **end;
    int count;
};

struct lane_state {
    struct pool *pool;
    pthread_cond_t has_work;
    struct job_list waiting;
    struct job_list running;
};

struct pool {
    const struct settings *settings;
    pthread_mutex_t lock;
    struct lane_state lanes[LANE_COUNT];
    struct job_list done;
    int done_event;
    struct crew *crew;
    bool stopping;
    int thread_count;
    pthread_t threads[LANE_COUNT * SETTINGS_MOST_WORKERS];
};

static void list_reset(struct job_list *list) {
    *list = (struct job_list){.end = &list->first};
}

static void list_insert(struct job_list *list, struct job **link, struct job *job) {
    job->next = *link;
    *link = job;
    list->end = job->next ? list->end : &job->next;
    list->count++;
}

static bool list_remove(struct job_list *list, const struct job *job) {
    for (struct job **link = &list->first; *link; link = &(*link)->next) {
        if (*link == job) {
            *link = job->next;
            list->end = job->next ? list->end : link;
            list->count--;
            return true;
        }
    }
    return false;
}

/* From here to run_step, the caller holds the lock. */

static void share_searches(struct pool *pool) {
    struct lane_state *search = &pool->lanes[LANE_SEARCH];
    share_time(search->running.first, search->waiting.first, pool->settings->workers);
}

/* Searches may borrow the cores that no job is using or waiting for. */
static void lend_idle_cores(const struct pool *pool) {
    int idle = pool->settings->workers;
    for (const struct lane_state *lane = pool->lanes; lane < pool->lanes + LANE_COUNT; lane++) {
        idle -= lane->running.count + lane->waiting.count;
    }
    crew_lend(pool->crew, pool->lanes[LANE_SEARCH].running.count > 0 ? idle : 0);
}

static bool has_room(const struct pool *pool, enum lane lane, int may_wait) {
    const struct lane_state *state = &pool->lanes[lane];
    return state->running.count + state->waiting.count < pool->settings->workers + may_wait;
}

static bool search_can_take(const struct pool *pool, const struct job *job, int may_wait) {
    const struct lane_state *search = &pool->lanes[LANE_SEARCH];
    return has_room(pool, LANE_SEARCH, 0) ||
           (has_room(pool, LANE_SEARCH, may_wait) &&
            share_has_time(search->running.first, search->waiting.first, job,
                           pool->settings->workers, budget_now()));
}

static bool needs_another_worker(const struct lane_state *lane) {
    const struct job *next = lane->waiting.first;
    return next && (next->lane != LANE_QUICK || lane->running.count == 0 ||
                    budget_now() - next->received > QUICK_BACKLOG);
}

static void enqueue(struct pool *pool, struct job *job, enum lane lane) {
    struct job_list *waiting = &pool->lanes[lane].waiting;
    job->lane = lane;
    if (lane != LANE_SEARCH) {
        list_insert(waiting, waiting->end, job);
        return;
    }
    struct job **link = &waiting->first;
    while (*link && (*link)->stop_at <= job->stop_at) {
        link = &(*link)->next;
    }
    list_insert(waiting, link, job);
    share_searches(pool);
}

static void pass_on(struct pool *pool, struct job *job, enum lane lane) {
    if (lane == LANE_DONE) {
        job->lane = LANE_DONE;
        list_insert(&pool->done, pool->done.end, job);
    } else {
        enqueue(pool, job, lane);
        pthread_cond_signal(&pool->lanes[lane].has_work);
    }
}

static struct job *take(struct pool *pool, struct lane_state *lane) {
    lend_idle_cores(pool);
    while (!lane->waiting.first && !pool->stopping) {
        pthread_cond_wait(&lane->has_work, &pool->lock);
    }
    struct job *job = lane->waiting.first;
    if (!job) {
        return NULL;
    }
    list_remove(&lane->waiting, job);
    list_insert(&lane->running, lane->running.end, job);
    if (job->lane == LANE_SEARCH) {
        job->started = budget_now();
        budget_start(&job->budget, job->stop_at, BUDGET_NO_WORK_LIMIT);
        share_searches(pool);
    }
    lend_idle_cores(pool);
    if (needs_another_worker(lane)) {
        pthread_cond_signal(&lane->has_work);
    }
    return job;
}

/* Moves a running job to the search lane if at most `may_wait` would then be waiting there, and all
 * could still reply in time. */
static bool offer_to_search(struct pool *pool, struct job *job, int may_wait) {
    pthread_mutex_lock(&pool->lock);
    bool taken = !job->hurried && search_can_take(pool, job, may_wait);
    if (taken) {
        list_remove(&pool->lanes[job->lane].running, job);
        pass_on(pool, job, LANE_SEARCH);
    }
    pthread_mutex_unlock(&pool->lock);
    return taken;
}

static bool refuse_bulk(struct job *job) {
    return error_set(&job->exchange.error, ERROR_OVERLOADED,
                     "Too many large requests are waiting. Try again shortly.");
}

/* A small body that only asks for an image may always wait. */
static bool may_turn_bulky(struct pool *pool, struct job *job) {
    pthread_mutex_lock(&pool->lock);
    bool may = exchange_plan(&job->exchange).first_answer_ns == 0 ||
               has_room(pool, LANE_BULK, pool->settings->queue);
    pthread_mutex_unlock(&pool->lock);
    return may || refuse_bulk(job);
}

enum outcome { JOB_ENDED, JOB_IS_BULKY, JOB_GIVEN_AWAY };

static enum outcome run_step(struct pool *pool, struct job *job) {
    const struct settings *settings = pool->settings;
    if (job->lane == LANE_SEARCH) {
        if (job_search(job, settings, crew_runner(pool->crew))) {
            job_encode(job);
        }
        return JOB_ENDED;
    }
    if (!job_open(job, settings)) {
        return JOB_ENDED;
    }
    if (job->lane == LANE_QUICK && job_is_bulky(job)) {
        return may_turn_bulky(pool, job) ? JOB_IS_BULKY : JOB_ENDED;
    }
    /* A large grid's trial takes long enough to be worth skipping when a search worker is idle. */
    if (job->lane == LANE_BULK && offer_to_search(pool, job, 0)) {
        return JOB_GIVEN_AWAY;
    }
    if (!job_try(job)) {
        return JOB_ENDED;
    }
    if (job_wants_search(job, job->lap) && offer_to_search(pool, job, settings->queue)) {
        return JOB_GIVEN_AWAY;
    }
    job_encode(job);
    return JOB_ENDED;
}

static void *work(void *argument) {
    struct lane_state *lane = argument;
    struct pool *pool = lane->pool;
    pthread_mutex_lock(&pool->lock);
    for (struct job *job = NULL; (job = take(pool, lane));) {
        pthread_mutex_unlock(&pool->lock);
        enum outcome outcome = run_step(pool, job);
        pthread_mutex_lock(&pool->lock);
        if (outcome != JOB_GIVEN_AWAY) {
            list_remove(&lane->running, job);
            pass_on(pool, job, outcome == JOB_ENDED ? LANE_DONE : LANE_BULK);
        }
        if (outcome == JOB_ENDED && pool->done.count == 1) {
            pthread_mutex_unlock(&pool->lock);
            eventfd_write(pool->done_event, 1);
            pthread_mutex_lock(&pool->lock);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static bool start_threads(struct pool *pool) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int wanted = LANE_COUNT * pool->settings->workers;
    while (pool->thread_count < wanted) {
        pthread_t *thread = &pool->threads[pool->thread_count];
        int lane = pool->thread_count % LANE_COUNT;
        if (pthread_create(thread, &attributes, work, &pool->lanes[lane]) != 0) {
            break;
        }
        pthread_setname_np(*thread, LANE_NAMES[lane]);
        pool->thread_count++;
    }
    pthread_attr_destroy(&attributes);
    return pool->thread_count == wanted;
}

struct pool *pool_start(const struct settings *settings) {
    struct pool *pool = calloc(1, sizeof *pool);
    if (!pool) {
        return NULL;
    }
    pool->settings = settings;
    pthread_mutex_init(&pool->lock, NULL);
    list_reset(&pool->done);
    for (struct lane_state *lane = pool->lanes; lane < pool->lanes + LANE_COUNT; lane++) {
        lane->pool = pool;
        pthread_cond_init(&lane->has_work, NULL);
        list_reset(&lane->waiting);
        list_reset(&lane->running);
    }
    pool->crew = crew_start(settings->workers);
    pool->done_event = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    if (pool->done_event < 0 || !start_threads(pool)) {
        pool_stop(pool);
        return NULL;
    }
    return pool;
}

void pool_stop(struct pool *pool) {
    if (!pool) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        pthread_cond_broadcast(&pool->lanes[lane].has_work);
    }
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->thread_count; i++) {
        pthread_join(pool->threads[i], NULL);
    }
    crew_stop(pool->crew);
    close(pool->done_event);
    free(pool);
}

bool pool_submit(struct pool *pool, struct job *job) {
    enum lane lane = job_begin(job);
    pthread_mutex_lock(&pool->lock);
    /* Small bodies are bounded by the number of connections. */
    bool taken = lane == LANE_QUICK || has_room(pool, lane, pool->settings->queue);
    if (taken) {
        enqueue(pool, job, lane);
    }
    pthread_mutex_unlock(&pool->lock);
    return taken || refuse_bulk(job);
}

void pool_flush(struct pool *pool) {
    bool needed[LANE_COUNT];
    pthread_mutex_lock(&pool->lock);
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        needed[lane] = needs_another_worker(&pool->lanes[lane]);
    }
    pthread_mutex_unlock(&pool->lock);
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        if (needed[lane]) {
            pthread_cond_signal(&pool->lanes[lane].has_work);
        }
    }
}

void pool_hurry(struct pool *pool, struct job *job, enum stop_reason reason) {
    pthread_mutex_lock(&pool->lock);
    job->hurried = true;
    job->hurried_for = reason;
    /* The bulk lane has no searches to wait for. */
    if (job->lane == LANE_SEARCH && list_remove(&pool->lanes[LANE_SEARCH].waiting, job)) {
        pass_on(pool, job, LANE_BULK);
    }
    share_searches(pool);
    pthread_mutex_unlock(&pool->lock);
}

int pool_descriptor(const struct pool *pool) {
    return pool->done_event;
}

struct job *pool_collect(struct pool *pool) {
    eventfd_t ignored = 0;
    eventfd_read(pool->done_event, &ignored);
    pthread_mutex_lock(&pool->lock);
    struct job *jobs = pool->done.first;
    list_reset(&pool->done);
    pthread_mutex_unlock(&pool->lock);
    return jobs;
}

struct pool_load pool_load(struct pool *pool) {
    struct pool_load load;
    pthread_mutex_lock(&pool->lock);
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        load.waiting[lane] = pool->lanes[lane].waiting.count;
        load.busy[lane] = pool->lanes[lane].running.count;
    }
    pthread_mutex_unlock(&pool->lock);
    return load;
}
