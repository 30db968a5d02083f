/* The life of a request in libmicrohttpd's callbacks. */
#ifndef GRIDSOLVE_SERVER_HTTP_HTTP_H
#define GRIDSOLVE_SERVER_HTTP_HTTP_H

#include "server/service.h"

/* A daemon with no thread and no listener: the caller adds connections and calls MHD_run. */
struct MHD_Daemon *http_start(struct service *service);

/* Wakes the connections whose jobs have finished. */
void http_resume_finished(struct service *service);

#endif
