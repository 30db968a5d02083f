/* The socket at --host and --port, from either side. Failures are told on standard error. */
#ifndef GRIDSOLVE_SERVER_NET_ADDRESS_H
#define GRIDSOLVE_SERVER_NET_ADDRESS_H

#include <stdbool.h>

#include "server/settings.h"

/* Returns a listening socket that does not block, or -1. */
int address_listen(const struct settings *settings);

/* Tells the user where the service is, with the port that was really bound. */
void address_announce(const struct settings *settings, int listener);

/* Whether a service there answers /healthz, for containers that have no curl. */
bool address_is_healthy(const struct settings *settings);

#endif
