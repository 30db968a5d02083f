/* Sockets that got their last reply while their client was still sending.
 *
 * Closing a socket with unread data resets it, and the client then sees a broken pipe in place of
 * a refusal, or loses the end of a long reply. So what still arrives is thrown away until the
 * client closes or its time is up.
 */
#ifndef GRIDSOLVE_SERVER_NET_LINGER_H
#define GRIDSOLVE_SERVER_NET_LINGER_H

#include <stdbool.h>
#include <stdint.h>

enum { LINGER_MOST = 256 };

struct lingering {
    int epoll; /* readable when linger_drain has work */
    int count;
    struct {
        int socket;
        int64_t deadline;
    } held[LINGER_MOST]; /* the oldest first */
};

bool linger_start(struct lingering *linger);
void linger_stop(struct lingering *linger);

/* Holds a duplicate of the socket. When full, lets the oldest go. */
void linger_add(struct lingering *linger, int socket, int64_t deadline);

void linger_drain(struct lingering *linger);
void linger_expire(struct lingering *linger, int64_t now);

#endif
