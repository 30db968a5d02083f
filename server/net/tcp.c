#include "server/net/tcp.h"

#include <netinet/in.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

/* glibc's struct tcp_info ends before the counts of bytes. */
#ifdef __GLIBC__
#include <linux/tcp.h>
#else
#include <netinet/tcp.h>
#endif

static struct tcp_info info_of(int socket) {
    struct tcp_info info = {0};
    getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return info;
}

size_t tcp_unread(int socket) {
    int unread = 0;
    ioctl(socket, FIONREAD, &unread);
    return (size_t)unread;
}

int64_t tcp_quiet_for(int socket) {
    return info_of(socket).tcpi_last_data_recv * INT64_C(1000000);
}

uint64_t tcp_delivered(int socket) {
    return info_of(socket).tcpi_bytes_acked;
}
