/* Collects a request's body, within the limits on its size and on memory. */
#ifndef GRIDSOLVE_SERVER_HTTP_UPLOAD_H
#define GRIDSOLVE_SERVER_HTTP_UPLOAD_H

#include "server/http/request.h"

/* Once the request has an error, the bytes are dropped: libmicrohttpd cannot reply before the
 * body's end. */
void upload_take(struct request *request, const struct settings *settings, struct span bytes);

#endif
