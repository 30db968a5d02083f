#include "server/net/shortage.h"

#include <sys/eventfd.h>
#include <unistd.h>

struct shortage_plea {
    const struct heap_owner *owner;
    size_t bytes;
    bool is_answered;
    bool has_room;
    struct shortage_plea *next;
};

bool shortage_start(struct shortage *shortage, struct connections *connections) {
    *shortage = (struct shortage){
        .connections = connections,
        .io_thread = pthread_self(),
        .event = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
    };
    pthread_mutex_init(&shortage->lock, NULL);
    pthread_cond_init(&shortage->has_answer, NULL);
    return shortage->event >= 0;
}

void shortage_stop(struct shortage *shortage) {
    close(shortage->event);
}

/* Room that is made for one may be enough for the next, so all who asked then try again. */
void shortage_relieve(struct shortage *shortage) {
    eventfd_t ignored = 0;
    eventfd_read(shortage->event, &ignored);
    pthread_mutex_lock(&shortage->lock);
    bool has_room = false;
    for (struct shortage_plea *plea = shortage->pleas; plea; plea = plea->next) {
        has_room = has_room || connections_free_memory(shortage->connections, plea->owner,
                                                       plea->bytes, budget_now());
        plea->has_room = has_room;
        plea->is_answered = true;
    }
    shortage->pleas = NULL;
    pthread_cond_broadcast(&shortage->has_answer);
    pthread_mutex_unlock(&shortage->lock);
}

bool shortage_make_room(const struct heap_owner *owner, size_t bytes) {
    struct shortage *shortage = owner->context;
    if (pthread_equal(pthread_self(), shortage->io_thread)) {
        return connections_free_memory(shortage->connections, owner, bytes, budget_now());
    }
    pthread_mutex_lock(&shortage->lock);
    struct shortage_plea plea = {.owner = owner, .bytes = bytes, .next = shortage->pleas};
    shortage->pleas = &plea;
    eventfd_write(shortage->event, 1);
    while (!plea.is_answered) {
        pthread_cond_wait(&shortage->has_answer, &shortage->lock);
    }
    pthread_mutex_unlock(&shortage->lock);
    return plea.has_room;
}
