/* How long a request lay in its socket, unread.
 *
 * A client's clock starts when it has written its last byte. The kernels at both ends hold
 * megabytes, so in a burst that can be a second before we read it. The time in which we kept bytes
 * waiting is therefore counted as part of the request's.
 */
#ifndef GRIDSOLVE_SERVER_NET_BACKLOG_H
#define GRIDSOLVE_SERVER_NET_BACKLOG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts as {.read_at = now}, when nothing is waiting. */
struct backlog {
    int64_t read_at;
    int64_t waited;
    bool has_more; /* the last read left bytes behind */
};

/* For a socket that has just been accepted. */
struct backlog backlog_start(int socket, int64_t now);

/* After a request's headers, with a size of 0, and after each piece of its body. */
void backlog_note_read(struct backlog *backlog, int socket, size_t bytes, int64_t now);

/* When the client is likely to have finished sending a body of this size, which is now read. */
int64_t backlog_sent_at(const struct backlog *backlog, size_t bytes, int64_t now);

#endif
