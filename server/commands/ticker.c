#include "server/commands/ticker.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"
enum { NO_ANSWER = -1, TICK_NS = 250000000, SECOND_NS = 1000000000 };

/* Returns false once the ticker is stopped. */
static bool await_tick(struct ticker *ticker) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += TICK_NS;
    until.tv_sec += until.tv_nsec / SECOND_NS;
    until.tv_nsec %= SECOND_NS;
    return sem_timedwait(&ticker->stop, &until) != 0;
}

static void *tick(void *argument) {
    struct ticker *ticker = argument;
    int64_t start = budget_now();
    bool has_shown = false;
    while (await_tick(ticker)) {
        int64_t answer = ticker->progress.answer;
        if (answer != NO_ANSWER) {
            fprintf(stderr, CLEAR_LINE "%.0f s: answer %" PRId64 ", lower bound %" PRId64,
                    (double)(budget_now() - start) / SECOND_NS, answer,
                    (int64_t)ticker->progress.lower_bound);
            has_shown = true;
        }
    }
    fputs(has_shown ? CLEAR_LINE : "", stderr);
    return NULL;
}

struct progress *ticker_start(struct ticker *ticker) {
    *ticker = (struct ticker){.progress.answer = NO_ANSWER};
    ticker->is_running = isatty(STDERR_FILENO) && sem_init(&ticker->stop, 0, 0) == 0 &&
                         pthread_create(&ticker->thread, NULL, tick, ticker) == 0;
    return ticker->is_running ? &ticker->progress : NULL;
}

void ticker_stop(struct ticker *ticker) {
    if (ticker->is_running) {
        sem_post(&ticker->stop);
        pthread_join(ticker->thread, NULL);
        sem_destroy(&ticker->stop);
    }
}
