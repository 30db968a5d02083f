/* What the kernel knows of a connection's traffic. Each gives 0 if it cannot tell. */
#ifndef GRIDSOLVE_SERVER_NET_TCP_H
#define GRIDSOLVE_SERVER_NET_TCP_H

#include <stddef.h>
#include <stdint.h>

/* The bytes that have arrived and not been read. */
size_t tcp_unread(int socket);

/* The nanoseconds since data last arrived, to within TCP_TICK. */
int64_t tcp_quiet_for(int socket);
#define TCP_TICK INT64_C(10000000)

/* All the bytes that the other end has acknowledged. */
uint64_t tcp_delivered(int socket);

#endif
