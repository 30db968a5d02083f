#include "server/net/linger.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

bool linger_start(struct lingering *linger) {
    linger->count = 0;
    linger->epoll = epoll_create1(EPOLL_CLOEXEC);
    return linger->epoll >= 0;
}

static void let_go(struct lingering *linger, int socket) {
    int i = 0;
    while (linger->held[i].socket != socket) {
        i++;
    }
    linger->count--;
    memmove(&linger->held[i], &linger->held[i + 1], (linger->count - i) * sizeof *linger->held);
    epoll_ctl(linger->epoll, EPOLL_CTL_DEL, socket, NULL);
    close(socket);
}

void linger_add(struct lingering *linger, int socket, int64_t deadline) {
    if (linger->count == LINGER_MOST) {
        let_go(linger, linger->held[0].socket);
    }
    int copy = fcntl(socket, F_DUPFD_CLOEXEC, 0);
    if (copy >= 0) {
        linger->held[linger->count].socket = copy;
        linger->held[linger->count++].deadline = deadline;
        epoll_ctl(linger->epoll, EPOLL_CTL_ADD, copy,
                  &(struct epoll_event){.events = EPOLLIN, .data.fd = copy});
    }
}

void linger_drain(struct lingering *linger) {
    struct epoll_event ready[LINGER_MOST];
    char ignored[64 << 10];
    for (int i = epoll_wait(linger->epoll, ready, LINGER_MOST, 0); i-- > 0;) {
        ssize_t size = recv(ready[i].data.fd, ignored, sizeof ignored, MSG_DONTWAIT | MSG_TRUNC);
        if (size == 0 || (size < 0 && errno != EAGAIN)) {
            let_go(linger, ready[i].data.fd);
        }
    }
}

void linger_expire(struct lingering *linger, int64_t now) {
    while (linger->count > 0 && linger->held[0].deadline <= now) {
        let_go(linger, linger->held[0].socket);
    }
}

void linger_stop(struct lingering *linger) {
    linger_expire(linger, INT64_MAX);
    close(linger->epoll);
}
