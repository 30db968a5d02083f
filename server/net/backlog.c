#include "server/net/backlog.h"

#include "server/net/tcp.h"

/* A read that leaves anything behind is larger than this. */
enum { FULL_READ = 4 << 10 };

/* About the most that the two kernels hold. */
enum { BUFFERED_BYTES = 8 << 20 };

/* Waiting for a client shows that it had not finished, and so cancels some of its wait for us. All
 * of it would be too much, since even a sender with a full buffer pauses for acknowledgements. */
enum { CANCELLED_PER_IDLE = 4 };

static int64_t surely_quiet_for(int socket) {
    int64_t quiet = tcp_quiet_for(socket);
    return quiet > TCP_TICK ? quiet : 0;
}

struct backlog backlog_start(int socket, int64_t now) {
    int64_t quiet = surely_quiet_for(socket);
    return (struct backlog){.read_at = now, .waited = quiet && tcp_unread(socket) ? quiet : 0};
}

/* A prompt small request costs no system call. */
void backlog_note_read(struct backlog *backlog, int socket, size_t bytes, int64_t now) {
    int64_t gap = now - backlog->read_at;
    int64_t ours = backlog->has_more ? gap : gap > TCP_TICK ? surely_quiet_for(socket) : 0;
    ours = ours < gap ? ours : gap;
    int64_t left = backlog->waited - CANCELLED_PER_IDLE * (gap - ours);
    *backlog = (struct backlog){
        .read_at = now,
        .waited = (left > 0 ? left : 0) + ours,
        .has_more = bytes >= FULL_READ && tcp_unread(socket) >= FULL_READ,
    };
}

int64_t backlog_sent_at(const struct backlog *backlog, size_t bytes, int64_t now) {
    double buffered = bytes > BUFFERED_BYTES ? (double)BUFFERED_BYTES / (double)bytes : 1;
    return now - (int64_t)((double)backlog->waited * buffered);
}
